import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import ignore from 'ignore';
import { describe, it } from 'mocha';
import { DiskFolder } from '../../../src/adapters/disk/folder';
import { Fault, InputError } from '../../../src/domain/fault';
import { FILE_BYTES } from '../../../src/domain/settings';
import type { ScanOptions } from '../../../src/engine/ports/folder';
import { compile } from '../../../src/privacy/ignore-rules';
import { folderWith } from '../../support/disk';

const git = (root: string, ...args: string[]) =>
  execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
const listed = async (root: string) => (await new DiskFolder(root).list()).toSorted();
async function search(root: string, pattern: RegExp, options?: ScanOptions) {
  const folder = new DiskFolder(root);
  return folder.scan(await folder.list(), pattern, options);
}

const TREE = {
  '.gitignore': '\uFEFF*.log\r\n!keep.log\r\n/build/\r\ncache/\r\nout\r\n',
  'a.log': '',
  'keep.log': '',
  'build/out.js': '',
  'src/build/main.js': '',
  'src/cache/.gitignore': '!*',
  'src/cache/hit.js': '',
  'src/deep/er/.gitignore': '/local.json\n!trace.log\n',
  'src/deep/er/local.json': '',
  'src/deep/er/trace.log': '',
  'src/deep/er/still/local.json': '',
  'tools/.gitignore': '!out\n',
  'tools/out/pack.js': '',
  'tools/out/steps/one.js': '',
  'tools/out/steps/one.log': '',
  'src/out/pack.js': '',
  'naïve name.md': '',
};

describe('a folder on disk', () => {
  describe('listing', () => {
    it('agrees with Git on nested rules, in a repository and outside one', async () => {
      const root = folderWith(TREE);
      const outside = await listed(root);
      git(root, 'init');
      const byGit = git(root, 'ls-files', '-z', '--others', '--exclude-standard').split('\0').filter(Boolean).sort();
      assert.deepEqual(outside, byGit);
      assert.deepEqual(await listed(root), byGit);
      for (const path of Object.keys(TREE)) {
        assert.equal(await new DiskFolder(root).isIgnored(path), !byGit.includes(path), path);
      }
    });

    it("honours the rules above a subfolder, the exclude file and the user's own", async () => {
      const root = folderWith({
        '.gitignore': 'app/a\n',
        personal: 'c\n',
        'app/a': '',
        'app/b': '',
        'app/c': '',
        'app/d': '',
      });
      git(root, 'init');
      git(root, 'config', 'core.excludesFile', join(root, 'personal'));
      fs.writeFileSync(join(root, '.git/info/exclude'), 'b\n');
      assert.deepEqual(await listed(join(root, 'app')), ['d']);
    });

    it('finds the repository of a subfolder that was opened through a link', async () => {
      const outer = folderWith({ 'repo/.gitignore': 'local.json\n', 'repo/app/local.json': '', 'repo/app/a.js': '' });
      git(join(outer, 'repo'), 'init', '--initial-branch=task-7');
      fs.symlinkSync('repo/app', join(outer, 'link'));
      const folder = new DiskFolder(join(outer, 'link'));
      assert.deepEqual([await folder.list(), await folder.branch()], [['a.js'], 'task-7']);
    });

    it("lists a folder that an outer repository ignores, under that repository's other rules", async () => {
      for (const rule of ['*', '/scratch/']) {
        const root = folderWith({
          '.gitignore': `${rule}\r\nlocal.json\r\n`,
          'scratch/app/main.js': '',
          'scratch/app/local.json': '',
        });
        git(root, 'init');
        assert.deepEqual(await listed(join(root, 'scratch/app')), ['main.js'], rule);
      }
    });

    it('gives the same list where Git is not installed', async () => {
      const root = folderWith({ ...TREE, '.git/info/exclude': '*.md\n' });
      const expected = await listed(root);
      const { PATH } = process.env;
      process.env.PATH = folderWith();
      try {
        assert.deepEqual(await listed(root), expected);
        assert.ok(!expected.includes('naïve name.md'));
        assert.equal(await new DiskFolder(root).branch(), undefined);
      } finally {
        process.env.PATH = PATH;
      }
    });

    it('takes no short cut that changes what a rule matches', () => {
      const rule = fc.array(fc.constantFrom('a', 'B', '.', '*', '**', '?', '/', '!', '[ab]', '\\', ' ', '-'), {
        maxLength: 5,
      });
      const path = fc.array(fc.stringMatching(/^[ab][ab. *-]{0,2}$/), { minLength: 1, maxLength: 3 });
      fc.assert(
        fc.property(rule, path, (pieces, names) => {
          const full = ignore().add([pieces.join('')]);
          // The walk asks only about what is in a folder that it has entered.
          fc.pre(names.length === 1 || !full.ignores(`${names.slice(0, -1).join('/')}/`));
          assert.equal(compile(pieces.join(''))(names.join('/')) ?? false, full.ignores(names.join('/')));
        }),
        { seed: 1, numRuns: 3000 },
      );
    });

    it("runs no command from the repository's own configuration", async () => {
      const root = folderWith({ '.gitattributes': '* filter=x diff=x\n', 'a.txt': 'needle' });
      git(root, 'init', '--initial-branch=task-7');
      git(root, 'add', '.');
      for (const key of ['core.fsmonitor', 'core.pager', 'pager.config', 'filter.x.clean', 'diff.x.textconv']) {
        git(root, 'config', key, `touch "${join(root, 'ran')}"; false`);
      }
      const folder = new DiskFolder(root);
      assert.equal((await search(root, /needle/g)).files.length, 1);
      assert.equal(await folder.isIgnored('a.txt'), false);
      assert.equal(await folder.branch(), 'task-7');
      assert.ok(!fs.existsSync(join(root, 'ran')));
      git(root, 'status');
      assert.ok(fs.existsSync(join(root, 'ran')), 'the trap works');
    });
  });

  describe('reading', () => {
    it('gives the exact text, or why not', async () => {
      const root = folderWith({ 'a.md': '\uFEFFone\r\ntwo', 'a.png': Buffer.from([137, 0, 1]), big: '', 'dir/x': '' });
      fs.truncateSync(join(root, 'big'), 3 * 2 ** 30);
      const folder = new DiskFolder(root);
      assert.deepEqual(await folder.read('a.md'), { text: '\uFEFFone\r\ntwo', unsaved: false });
      const problems = {
        'a.png': 'binary',
        big: 'too-large',
        dir: 'unreadable',
        none: 'missing',
        'a.md/x': 'missing',
        'a\0': 'unreadable',
      };
      for (const [path, problem] of Object.entries(problems)) assert.deepEqual(await folder.read(path), { problem });
    });

    it('follows a link inside the folder and none that leads out', async () => {
      const outer = folderWith({ 'secret.txt': 'needle', 'work/real.txt': 'here', 'work-2/a.txt': 'needle' });
      const root = join(outer, 'work');
      fs.symlinkSync('real.txt', join(root, 'alias'));
      fs.symlinkSync('../secret.txt', join(root, 'out'));
      fs.symlinkSync('..', join(root, 'up'));
      const folder = new DiskFolder(root);
      assert.equal(await folder.resolve('alias'), 'real.txt');
      for (const path of ['out', 'up/secret.txt', '../secret.txt', '../work-2/a.txt', join(outer, 'secret.txt')]) {
        assert.deepEqual(await folder.read(path), { problem: 'outside' }, path);
        assert.equal(await folder.resolve(path), undefined);
      }
      assert.deepEqual(await folder.list(), ['real.txt']);
      assert.deepEqual((await search(root, /needle/g)).files, []);
    });
  });

  describe('searching', () => {
    const files = {
      '.gitignore': 'hidden',
      hidden: 'größe',
      'a.txt': 'GRÖßE --help',
      'b.txt': 'a.*b',
      'c.txt': 'axxb',
      bin: 'größe\0',
    };

    it('counts what matches in each text file, or gives where', async () => {
      const root = folderWith({ ...files, large: 'größe'.padEnd(FILE_BYTES + 1) });
      const found = await search(root, /größe|--help/gi);
      assert.deepEqual(
        [found.files.map(({ path, words }) => [path, words.length]), found.finished],
        [[['a.txt', 2]], true],
      );
      const texts = new Map([['b.txt', 'x x\ny\nx\nx']]);
      assert.deepEqual(
        (await new DiskFolder(root).scan(['b.txt'], /x/g, { texts, offsets: 2 })).files[0].offsets,
        [0, 6],
      );
    });

    it('finds every match when the files are shared among threads', async () => {
      const many = Object.fromEntries(
        Array.from({ length: 4100 }, (_, n) => [`f${1000 + n}`, n % 3 ? 'hay' : 'needle']),
      );
      const { files: matches } = await search(folderWith(many), /needle/g);
      assert.deepEqual(
        matches.map(({ path }) => path),
        Object.keys(many).filter((path) => many[path] === 'needle'),
      );
    });

    it('says when it was stopped', async () => {
      assert.equal((await search(folderWith(files), /a/g, { signal: AbortSignal.abort() })).finished, false);
    });
  });

  describe('writing', () => {
    it('lets exactly one of two creations have a path', async () => {
      const root = folderWith();
      const made = await Promise.all(['one', 'two'].map((text) => new DiskFolder(root).create('docs/adr/1.md', text)));
      assert.deepEqual(
        made.toSorted((a, b) => Number(a) - Number(b)),
        [false, true],
      );
      assert.equal(fs.readFileSync(join(root, 'docs/adr/1.md'), 'utf8'), made[0] ? 'one' : 'two');
    });

    it('leaves no part of a file whose write failed, so the name is free for the next try', () => {
      const root = folderWith();
      const script = `new (require(process.argv[1]).DiskFolder)(process.argv[2]).create('a.md', 'x'.repeat(9000)).catch((fault) => console.log(fault.kind))`;
      const node = [
        process.execPath,
        '-r',
        'tsx/cjs',
        '-e',
        script,
        require.resolve('../../../src/adapters/disk/folder'),
        root,
      ];
      const said = execFileSync('sh', ['-c', 'ulimit -f 1 && exec "$@"', 'sh', ...node], {
        encoding: 'utf8',
        env: { ...process.env, TSX_DISABLE_CACHE: '1', NODE_V8_COVERAGE: '' },
      });
      assert.deepEqual([said, fs.readdirSync(root)], ['storage\n', []]);
    });

    it('creates nothing outside the folder, through a link or in .git', async () => {
      const outer = folderWith({ 'work/file': '' });
      const folder = new DiskFolder(join(outer, 'work'));
      fs.symlinkSync('..', join(outer, 'work/up'));
      fs.symlinkSync('../made.md', join(outer, 'work/dangling.md'));
      for (const path of ['../x.md', 'up/new/x.md', join(outer, 'x.md'), '.git/hooks/pre-commit', 'a/../../x.md']) {
        await assert.rejects(folder.create(path, 'x'), InputError, path);
      }
      assert.equal(await folder.create('dangling.md', 'x'), false);
      await assert.rejects(folder.create('file/x.md', 'x'), Fault);
      assert.deepEqual(fs.readdirSync(outer), ['work']);
    });

    it('replaces only what it was shown, keeping the mode and any link', async () => {
      const root = folderWith({ 'a.md': '\uFEFFold\r\n' });
      fs.chmodSync(join(root, 'a.md'), 0o764);
      fs.symlinkSync('a.md', join(root, 'link.md'));
      const folder = new DiskFolder(root);
      assert.equal(await folder.replace('a.md', 'old\n', 'new'), false);
      assert.equal(await folder.replace('link.md', '\uFEFFold\r\n', '\uFEFFnew\r\n'), true);
      assert.equal(fs.readFileSync(join(root, 'a.md'), 'utf8'), '\uFEFFnew\r\n');
      assert.equal(fs.statSync(join(root, 'a.md')).mode & 0o777, 0o764);
      assert.deepEqual(fs.readdirSync(root), ['a.md', 'link.md']);
    });

    it('never rewrites a file whose bytes its text does not carry', async () => {
      const latin = Buffer.from('café', 'latin1');
      const root = folderWith({ 'a.md': latin });
      const folder = new DiskFolder(root);
      const file = await folder.read('a.md');
      assert.ok('text' in file);
      assert.equal(await folder.replace('a.md', file.text, `${file.text}!`), false);
      assert.deepEqual(fs.readFileSync(join(root, 'a.md')), latin);
    });
  });
});
