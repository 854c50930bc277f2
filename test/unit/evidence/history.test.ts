import assert from 'node:assert/strict';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DiskFolder } from '../../../src/adapters/disk/folder';
import { checkQuote } from '../../../src/domain/sources/quotes';
import { gatedWorkspace, type WorkspaceOptions } from '../../../src/evidence/workspace';
import { folderWith } from '../../support/disk';
import { repository, type Repository } from '../../support/git';
import { noise, privateKey } from '../../support/secrets';

const PASSWORD = noise('history', 20);
const lookUp = (root: string, tool: string, input: unknown, options?: WorkspaceOptions) =>
  gatedWorkspace(new DiskFolder(root), options).research(tool, input);
const prose = (subject: string) => `${subject}\n`.repeat(12);

describe("Git's history, for roles", () => {
  let repo: Repository;
  const ids: Record<string, string> = {};
  const ask = (tool: string, input: unknown, options?: WorkspaceOptions) => lookUp(repo.root, tool, input, options);
  const key = privateKey('k', 30).split('\n');

  before(() => {
    repo = repository();
    ids.first = repo.commit(`Add the sender\n\nTry password=${PASSWORD}\n\nSigned-off-by: Test <test@example.com>`, {
      'src/post.js': `const password = '${PASSWORD}';\nconst LIMIT = 3;\n${prose('send();')}`,
      'src/key.js': key.join('\n'),
      'notes.md': prose('marker: the merger'),
      'moved.md': prose('marker: the layoffs'),
      '.env': 'A=marker\n',
    });
    ids.limit = repo.commit('Raise the limit after the March outage\n\nThree tries lost orders.', {
      'src/post.js': `const LIMIT = 8;\n${prose('send();')}`,
      'src/key.js': key.with(15, key[14]).join('\n'),
    });
    ids.private = repo.commit('Plan the marker', { 'notes.md': `${prose('marker: the merger')}More.\n` });
    repo.commit('Tidy up', {
      'src/post.js': null,
      'src/send.js': `const LIMIT = 8;\n${prose('send();')}`,
      'notes.md': null,
      'plans/notes.md': `${prose('marker: the merger')}More.\n`,
      '.deliberateignore': 'plans/\n',
    });
    // Moved by hand, and not committed yet.
    mkdirSync(join(repo.root, 'plans'), { recursive: true });
    renameSync(join(repo.root, 'moved.md'), join(repo.root, 'plans/moved.md'));
  });

  it('lists the commits of a file across a rename, or those about something, and they can be quoted', async () => {
    assert.match((await ask('git_log', { path: 'src/send.js' })).text, /Tidy up[^]*Raise the limit[^]*Add the sender/);
    const { summary, excerpts } = await ask('git_log', { text: 'OUTAGE orders', path: null });
    assert.equal(summary, 'Listed commits about "OUTAGE orders": 1');
    const quote = checkQuote({ path: excerpts[0].path, line: 1, text: 'Three tries lost orders.' }, excerpts);
    assert.deepEqual(
      [quote.path, quote.origin, quote.struck],
      [`commit ${ids.limit.slice(0, 10)}`, 'commit', undefined],
    );
  });

  it("gives a commit's diff, and the commits behind some lines", async () => {
    const { text } = await ask('git_show', { commit: `commit ${ids.limit.slice(0, 10)}`, path: 'src/send.js' });
    assert.match(text, /-const LIMIT = 3;\n\+const LIMIT = 8;/);
    const blamed = await ask('git_blame', { path: 'src/send.js', from: 1, to: 99 });
    assert.match(blamed.text, /March outage/);
    assert.ok(
      blamed.text.endsWith(`Lines 1-1: commit ${ids.limit.slice(0, 10)}\nLines 2-13: commit ${ids.first.slice(0, 10)}`),
    );
  });

  it('sends no old secret, no address, and nothing of a file that is private under any of its names', async () => {
    const lookups = [
      await ask('git_log', {}),
      ...(await Promise.all(['HEAD', ...Object.values(ids)].map((commit) => ask('git_show', { commit })))),
      await ask('git_blame', { path: 'src/send.js', from: 1, to: 13 }),
    ];
    const all = JSON.stringify(lookups);
    assert.match(all, /Add the sender/);
    for (const hidden of [PASSWORD, key[14], key[15], 'example.com', 'marker', 'notes.md', 'moved.md', '.env']) {
      assert.ok(!all.includes(hidden), hidden);
    }
    for (const path of ['notes.md', 'plans/notes.md', 'plans', 'moved.md', '.env']) {
      assert.deepEqual((await ask('git_log', { path })).excerpts, [], path);
      assert.doesNotMatch((await ask('git_show', { commit: ids.first, path })).text, /marker/, path);
    }
    assert.deepEqual((await ask('git_log', { text: PASSWORD.slice(0, 6) })).excerpts, []);
  });

  it('closes the past of a file that is unticked or excluded', async () => {
    for (const options of [{ items: [{ path: 'src/send.js', included: false }] }, { exclude: ['send.*'] }]) {
      assert.doesNotMatch((await ask('git_show', { commit: ids.limit }, options)).text, /LIMIT|post\.js/);
    }
  });

  it('hides the commits of the draft under deliberation, which may tell its decision', async () => {
    assert.doesNotMatch((await ask('git_log', {}, { draft: 'src/key.js' })).text, /Raise the limit/);
  });

  it("hides the draft's commits from the log of another file that they changed", async () => {
    const { text } = await ask('git_log', { path: 'src/send.js' }, { draft: 'src/key.js' });
    assert.match(text, /Tidy up/);
    assert.doesNotMatch(text, /Raise the limit/);
  });

  it('hides the commits of a draft that lies above the workspace folder', async () => {
    const outer = repository();
    outer.commit('Add the queue', { 'api/queue.js': 'poll();\n' });
    const leaning = outer.commit('Lean to Kafka', {
      'api/queue.js': 'consume();\n',
      'docs/adr/0001-queue.md': '# 1. Queue\n\n## Status\n\nProposed\n\n## Decision\n\nKafka.\n',
    });
    const askIn = (tool: string, input: unknown, draft = '../docs/adr/0001-queue.md') =>
      lookUp(join(outer.root, 'api'), tool, input, { draft });
    assert.equal((await askIn('git_log', {})).summary, 'Listed commits: 1');
    assert.doesNotMatch((await askIn('git_show', { commit: leaning })).text, /Kafka/);
    assert.doesNotMatch((await askIn('git_blame', { path: 'queue.js', from: 1 })).text, /Kafka/);
    assert.equal((await askIn('git_log', {}, join(folderWith(), 'draft.md'))).summary, 'Listed commits: 2');
  });

  it('takes nothing for an option, and reads no commit outside the history', async () => {
    const written = join(folderWith(), 'written');
    const option = `--output=${written}`;
    const unrelated = repo.git('commit-tree', '-m', 'Elsewhere', '-p', ids.first, `${ids.limit}^{tree}`);
    for (const commit of [option, '-p', ':/password', 'HEAD:.env', unrelated, 'a\0b']) {
      assert.match((await ask('git_show', { commit })).text, /is no commit that can be read/, commit);
    }
    for (const path of [option, '--all', ':(top)*', '../..', '/etc']) {
      assert.match((await ask('git_log', { path })).text, /^No commit matches/, path);
      assert.ok((await ask('git_blame', { path, from: 1 })).isError, path);
    }
    assert.match((await ask('git_log', { text: option })).text, /^No commit matches/);
    assert.equal(existsSync(written), false);
  });

  it('says that there is no Git, that a clone is shallow, or that a file is new', async () => {
    assert.match((await lookUp(folderWith({ 'a.js': '' }), 'git_log', {})).text, /no Git history/);
    const clone = folderWith();
    repo.git('clone', '-q', '--depth=1', pathToFileURL(repo.root).href, clone);
    assert.match((await lookUp(clone, 'git_log', {})).text, /Tidy up[^]*shallow clone/);
    repo.git('-C', clone, 'read-tree', '--empty');
    assert.match((await lookUp(clone, 'git_log', { path: 'src/send.js' })).text, /Tidy up/);
    writeFileSync(join(clone, 'new.js'), 'x');
    assert.match((await lookUp(clone, 'git_blame', { path: 'new.js', from: 1 })).text, /has no history/);
  });

  it('keeps to a workspace that is a subfolder', async () => {
    const { text } = await lookUp(join(repo.root, 'src'), 'git_show', { commit: ids.first });
    assert.match(text, /Files: key\.js, post\.js\n[^]*\+const LIMIT = 3;/);
  });

  it('caps a huge commit, and says so', async () => {
    const huge = repository();
    const many = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`f${n}.js`, `line ${n}\n`.repeat(500)]));
    huge.commit('word '.repeat(10_000), { ...many, 'big.js': 'x\n'.repeat(600_000), 'a.png': '\0' });
    const { text } = await lookUp(huge.root, 'git_show', { commit: 'HEAD' });
    assert.ok(text.length < 8000, String(text.length));
    assert.match(text, /and more\n[^]*\+line 0[^]*Only part of the diff/);
    assert.match((await lookUp(huge.root, 'git_show', { commit: 'HEAD', path: 'big.js' })).text, /over 1 MB/);
  });
});
