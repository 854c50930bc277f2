import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { DEFAULT_SETTINGS } from '../../../src/domain/settings';
import { gatedWorkspace } from '../../../src/evidence/workspace';
import { memoryFolder } from '../../support/memory-folder';

const DRAFT = 'docs/adr/0002-queue.md';
const FILES = {
  '.gitignore': 'local/',
  '.deliberateignore': 'plans/',
  '.env': 'RETRY=marker',
  'local/notes.md': 'retry marker',
  'local/dump.bin': '\0',
  'plans/q3.md': 'retry marker',
  'src/db.js': "const password = 'swordfish';\n",
  'src/send.js': 'import x;\nconst RETRY_LIMIT = 8;\nsend(a.*b);\n',
  '.meta/debates/debate-retry.md': 'We should retry less.',
  [DRAFT]: '# 2. Queue\n\n## Status\n\nProposed\n\n## Decision\n\nI lean to pigeons.\n\n## Consequences\n\nSlower.\n',
};
const research = (tool: string, input: unknown, files: Record<string, string> = FILES) =>
  gatedWorkspace(memoryFolder(files), { draft: DRAFT }).research(tool, input);

describe('research', () => {
  it('searches no debate record in a folder that the settings name', async () => {
    const folder = memoryFolder({ 'talk/debate-retry.md': 'We should retry less.', 'a.js': 'retry();' });
    const places = { ...DEFAULT_SETTINGS, debateFolder: 'talk' };
    const { excerpts } = await gatedWorkspace(folder, { places }).research('search_files', { text: 'retry' });
    assert.deepEqual(
      excerpts.map(({ path }) => path),
      ['a.js'],
    );
  });

  it('lists only what may be read', async () => {
    const { text } = await research('list_files', { folder: null });
    assert.deepEqual(text.split('\n'), [
      '.gitignore',
      '.meta/debates/debate-retry.md',
      DRAFT,
      'src/db.js',
      'src/send.js',
    ]);
    assert.equal((await research('list_files', { folder: './src/' })).text, 'src/db.js\nsrc/send.js');
    for (const folder of ['plans', 'local', '..', '/etc']) {
      assert.ok((await research('list_files', { folder })).isError);
    }
  });

  it('lists a large folder by its subfolders, and a long one only in part', async () => {
    const many = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`src/f${n}.js`, '']));
    assert.equal((await research('list_files', {}, { ...many, 'a.md': '', '.ssh/config': '' })).text, 'a.md\nsrc/');
    const lines = (await research('list_files', { folder: 'src' }, many)).text.split('\n');
    assert.equal(lines.length, 121);
    assert.match(lines[120], /There are more/);
  });

  it('searches for plain text, and gives lines that can be quoted', async () => {
    const found = await research('search_files', { text: 'retry', around: 0 });
    assert.equal(found.summary, 'Searched for "retry": 1 match');
    assert.deepEqual(found.excerpts, [{ path: 'src/send.js', firstLine: 2, text: 'const RETRY_LIMIT = 8;' }]);
    assert.equal((await research('search_files', { text: 'send(a.*b)' })).excerpts.length, 1);
  });

  it('answers a right guess at a secret or a withheld decision exactly as a wrong one', async () => {
    for (const text of ['swordf', "= 'sw", 'pigeons', 'marker']) {
      assert.deepEqual(await research('search_files', { text }), await research('search_files', { text }, {}), text);
    }
    assert.doesNotMatch((await research('read_file', { path: DRAFT })).text, /pigeons/);
    assert.deepEqual((await research('search_files', { text: 'slower', around: 0 })).excerpts, [
      { path: DRAFT, firstLine: 13, text: 'Slower.' },
    ]);
  });

  it('answers for a private file exactly as for a missing one', async () => {
    for (const path of ['.env', 'local/notes.md', 'local/dump.bin', 'plans/q3.md', '../outside.md', '/etc/hosts']) {
      const lookup = await research('read_file', { path });
      assert.ok(lookup.isError);
      assert.deepEqual(lookup, await research('read_file', { path }, {}));
    }
  });

  it('reads a range, masked', async () => {
    assert.deepEqual((await research('read_file', { path: 'src/send.js', from: 2, to: 2 })).excerpts, [
      { path: 'src/send.js', firstLine: 2, text: 'const RETRY_LIMIT = 8;' },
    ]);
    assert.match((await research('read_file', { path: 'src/db.js' })).text, /password = '\[masked\]'/);
    assert.match((await research('read_file', { path: 'src/db.js', from: 9 })).text, /has lines 1 to 1/);
  });

  it('caps every result and says that there is more', async () => {
    const long = 'a line about the needle\n'.repeat(20_000);
    const files = {
      ...Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`f${n}`, long])),
      wide: `${'😀'.repeat(50_000)}pin`,
    };
    const cases = [
      ['read_file', { path: 'f1' }, /continues to line 20000/],
      ['read_file', { path: 'wide' }, /too long to show whole/],
      ['search_files', { text: 'needle' }, /at least [\d,]+ more matching lines in \d+ files/],
      ['search_files', { text: 'pin' }, /😀pin/],
    ] as const;
    for (const [tool, input, note] of cases) {
      const { text } = await research(tool, input, files);
      assert.ok(text.length < 8000);
      assert.match(text, note);
      assert.doesNotMatch(text, /\p{Cs}/u);
    }
  });

  it('does not say "no match" of a search that did not finish', async () => {
    const folder = { ...memoryFolder(FILES), scan: async () => ({ files: [], finished: false }) };
    const { summary, text } = await gatedWorkspace(folder).research('search_files', { text: 'retry' });
    assert.match(summary, /not finished/);
    assert.match(text, /^The search did not cover every file/);
  });

  it('turns any bad call into an error result', async () => {
    const calls = [
      ['write_file', {}],
      ['read_file', null],
      ['read_file', 'src/db.js'],
      ['read_file', { path: 'a', from: -1 }],
      ['search_files', { text: ' ' }],
      ['list_files', { directory: 'src' }],
    ] as const;
    for (const [tool, input] of calls) assert.ok((await research(tool, input)).isError);
    const broken = { ...memoryFolder(), list: () => Promise.reject(new Error('gone')) };
    assert.ok((await gatedWorkspace(broken).research('list_files', {})).isError);
  });
});
