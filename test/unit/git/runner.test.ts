import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openHistory } from '../../../src/adapters/git/history';
import { Git } from '../../../src/adapters/git/runner';
import { folderWith } from '../../support/disk';
import { repository } from '../../support/git';

describe('Git', () => {
  it("starts no program that the repository's configuration names", async () => {
    const repo = repository();
    repo.commit('One', { '.gitattributes': '*.txt filter=own diff=own\n', 'a.txt': 'one\n' });
    const marker = join(folderWith(), 'ran');
    const keys = ['core.fsmonitor', 'core.pager', 'diff.external', 'diff.own.textconv', 'filter.own.clean'];
    for (const key of keys) repo.git('config', key, `touch "${marker}"; cat`);
    repo.git('config', 'filter.own.required', 'true');
    writeFileSync(join(repo.root, 'a.txt'), 'two\n');

    const git = (await Git.find(repo.root))!;
    assert.match((await git.run('diff', ['HEAD'])).text, /-one\n\+two/);
    assert.match((await git.run('log', ['-p'])).text, /\+one/);
    assert.match((await git.run('blame', [], { paths: ['a.txt'] })).text, /two/);
    assert.equal((await git.run('ls-files', ['-m'])).text, 'a.txt\n');
    assert.equal(existsSync(marker), false);

    repo.git('diff', '--stat', 'HEAD');
    assert.equal(existsSync(marker), true, 'plain Git does start them');
  });

  it('takes no revision or path for an option, and caps its output', async () => {
    const repo = repository();
    const id = repo.commit('One', { '--all': 'x'.repeat(5000) });
    const git = (await Git.find(repo.root))!;
    assert.equal(await git.resolve('main'), id);
    for (const wrong of ['--all', '-h', '^main', 'main..main', 'nothing', 'HEAD:--all', '', 'a\0b', 'HEAD@{99}']) {
      assert.equal(await git.resolve(wrong), undefined, wrong);
    }
    const { text, cut } = await git.run('log', ['-p'], { paths: ['--all'], limit: 100 });
    assert.deepEqual([text.length, cut], [100, true]);
  });

  it("passes on Git's complaint, takes an exit code that is an answer, and ends on a signal", async () => {
    const repo = repository();
    repo.commit('One', { 'a.ts': '1' });
    const git = (await Git.find(repo.root))!;
    await assert.rejects(git.run('log', ['nothing']), { message: /^Git failed: ambiguous argument 'nothing'/ });
    assert.deepEqual(await git.run('config', ['--get', 'no.such'], { accept: [1] }), { text: '', cut: false });
    assert.deepEqual(await git.run('cat-file', ['blob', 'HEAD:a.ts'], { limit: 1 }), { text: '1', cut: false });

    const stop = new AbortController();
    const running = git.run('log', [], { signal: stop.signal });
    stop.abort(new Error('Enough.'));
    await assert.rejects(running, /Enough/);
  });

  it('gives the log of a subfolder with paths that start there', async () => {
    const repo = repository();
    repo.commit('First\n\nWith a body.', { 'app/ü b.ts': '1', 'app/c.ts': '1', 'other.ts': '1' });
    repo.commit('Elsewhere', { 'other.ts': '2' });
    repo.commit('Empty');
    repo.commit('Last', { 'app/c.ts': '2' });
    const logOf = async (root: string, paths?: string[]) =>
      (await (await openHistory(root))!.log({ paths, limit: 9 })).map((each) => [each.message, ...each.paths]);
    assert.deepEqual(await logOf(join(repo.root, 'app')), [
      ['Last', 'c.ts'],
      ['First\n\nWith a body.', 'c.ts', 'ü b.ts'],
    ]);
    assert.deepEqual((await logOf(repo.root)).slice(1, 3), [['Empty'], ['Elsewhere', 'other.ts']]);
    assert.deepEqual(await logOf(repo.root, ['*.ts']), []);
  });

  it('follows exact renames in a partial clone, which lacks the contents to tell the others by', async () => {
    const repo = repository();
    const text = 'a line that stays\n'.repeat(20);
    const first = repo.commit('One', { 'a.ts': 'same\n', 'c.ts': text });
    repo.commit('Rename', { 'a.ts': null, 'b.ts': 'same\n' });
    repo.commit('Rename and change', { 'c.ts': null, 'd.ts': `${text}one more\n` });
    repo.git('config', 'uploadpack.allowFilter', 'true');
    const clone = folderWith();
    repo.git('clone', '-q', '--filter=blob:none', pathToFileURL(repo.root).href, clone);

    const history = (await openHistory(clone))!;
    assert.deepEqual((await history.moves()).renamed, [['a.ts', 'b.ts']]);
    assert.deepEqual([...(await history.renamesSince([first]))], [['b.ts', ['a.ts']]]);
  });

  it('has no history without Git, a repository or a commit, and knows a shallow clone', async () => {
    const repo = repository();
    assert.equal(await openHistory(folderWith()), undefined);
    assert.equal(await openHistory(repo.root), undefined);
    repo.commit('One', { 'a.ts': '1' });
    repo.commit('Two', { 'a.ts': '2' });
    const clone = folderWith();
    repo.git('clone', '-q', '--depth=1', pathToFileURL(repo.root).href, clone);
    assert.deepEqual([(await openHistory(repo.root))?.shallow, (await openHistory(clone))?.shallow], [false, true]);

    const { PATH } = process.env;
    process.env.PATH = folderWith();
    try {
      assert.equal(await openHistory(repo.root), undefined);
      await assert.rejects((await Git.find(repo.root))!.resolve('HEAD'), { message: /^Git is not installed/ });
    } finally {
      process.env.PATH = PATH;
    }
  });
});
