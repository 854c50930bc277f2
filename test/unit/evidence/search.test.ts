import assert from 'node:assert/strict';
import { DiskFolder } from '../../../src/adapters/disk/folder';
import { strict, unbounded } from '../../../src/adapters/models/openai/schema';
import { definitionsIn } from '../../../src/evidence/definitions';
import { RESEARCH_TOOLS } from '../../../src/evidence/tools';
import { gatedWorkspace } from '../../../src/evidence/workspace';
import { folderWith } from '../../support/disk';
import { memoryFolder } from '../../support/memory-folder';

const FILES = {
  'docs/retries.md': '# Retries\n\nWe call backoff, then backoff again.\n\n## Limits\n\nEight.\n\n## Other\n',
  'src/a.ts': "import { backoff } from './wait';\n\nbackoff(1);\nbackoff(2);\n",
  'src/wait.ts': '// Doubles.\nexport function backoff(n) {\n  return 2 ** n;\n}\n\nexport const MOST = 8;\n',
  'src/[id]/page.tsx': 'backoff(3);\r\nnext();\r\n',
  'test/wait.test.ts': 'backoff(0);\n'.repeat(2),
  'package-lock.json': '"left-pad": "1.3.0"',
};
const research = (tool: string, input: unknown, files: Record<string, string> = FILES) =>
  gatedWorkspace(memoryFolder(files)).research(tool, input);
const found = async (input: object) => [
  ...new Set((await research('search_files', input)).excerpts.map(({ path }) => path)),
];

describe('searching', () => {
  it('puts the definition first, then code, documents and tests', async () => {
    assert.deepEqual(await found({ text: 'backoff' }), [
      'src/wait.ts',
      'src/a.ts',
      'src/[id]/page.tsx',
      'docs/retries.md',
      'test/wait.test.ts',
    ]);
  });

  it('takes a regular expression or plain text, a place, and the lines around', async () => {
    assert.deepEqual(await found({ text: String.raw`^backoff\([23]\);$` }), ['src/[id]/page.tsx', 'src/a.ts']);
    assert.deepEqual(await found({ text: '2 ** n' }), ['src/wait.ts']);
    assert.deepEqual(await found({ text: 'left-pad' }), ['package-lock.json']);
    for (const path of ['src/[id]', './src/[id]/page.tsx', '*.tsx', 'src/**/*.{jsx,tsx}', 'src/[id]/*']) {
      assert.deepEqual(await found({ text: 'backoff', path }), ['src/[id]/page.tsx'], path);
    }
    assert.deepEqual((await research('search_files', { text: 'return', around: 1 })).excerpts, [
      { path: 'src/wait.ts', firstLine: 2, text: 'export function backoff(n) {\n  return 2 ** n;\n}' },
    ]);
  });

  it('counts what it does not show', async () => {
    const { summary, text } = await research(
      'search_files',
      { text: 'hit', around: 0 },
      { 'a.js': 'hit\n\n'.repeat(50) },
    );
    assert.equal(summary, 'Searched for "hit": 50 matches');
    assert.match(text, /Not shown: 20 more matching lines in 1 file, namely a\.js \(20\)\.$/);
  });

  it('tells "no match" from "nothing was searched"', async () => {
    assert.match(
      (await research('search_files', { text: 'kafka' })).text,
      /^No line matches\. Not searched: files that/,
    );
    assert.match((await research('search_files', { text: 'backoff', path: 'lib' })).text, /nothing was searched/);
    assert.match((await research('search_files', { text: 'backoff', path: '*a*b*c*d*e*f' })).text, /at most 5/);
  });

  it('stops a pattern that would run for ever, but tells nothing by it of a private file', async () => {
    const endless = `${'a'.repeat(60)}!`;
    const search = (files: Record<string, string>) =>
      gatedWorkspace(new DiskFolder(folderWith(files))).research('search_files', { text: '^(a+)+$' });
    const [open, closed] = await Promise.all([
      search({ 'a.txt': endless }),
      search({ '.env': endless, 'b.txt': 'aa' }),
    ]);
    assert.match(open.text, /takes too long/);
    assert.match(closed.summary, /: 1 match$/);
  });

  it('lists by a glob', async () => {
    assert.equal((await research('list_files', { folder: '**/wait*' })).text, 'src/wait.ts\ntest/wait.test.ts');
  });
});

describe('definitions', () => {
  it('reads one with its comment, or a section by its heading, and else says what there is', async () => {
    const read = (path: string, definition: string) => research('read_file', { path, definition });
    assert.equal((await read('src/wait.ts', 'backoff()')).summary, 'Read src/wait.ts, lines 1-4');
    assert.equal((await read('docs/retries.md', 'limits')).summary, 'Read docs/retries.md, lines 5-8');
    assert.match((await read('src/wait.ts', 'jitter')).text, /No definition of jitter.*backoff 2, MOST 6/);
    const files = {
      'a.py': 'class A:\n    def run(self):\n        pass\nclass B:\n    def run(self):\n        pass\n',
    };
    assert.match((await research('read_file', { path: 'a.py', definition: 'B.run' }, files)).summary, /lines 5-6/);
  });

  it('knows them in common languages, and takes no call or statement for one', () => {
    const samples = {
      'func (k *Keeper) Send(ctx Context) error {\n\tif err != nil {\n\t}\n}\nx': 'Send 1-4',
      '#[inline]\npub(crate) async fn open<T>(\n    a: T,\n) -> T {\n    a\n}': 'open 1-6',
      '@cache\nasync def load(path):\n    run(path)\n\n    return 1\n\nload()': 'load 1-5',
      'class Q {\n  public static List<Job> take(int n) throws Oops {\n    for (Job j : all) {\n    }\n  }\n}':
        'Q 1-6, take 2-5',
      'static int *parse(char *text)\n{\n  return 0;\n}': 'parse 1-4',
      'def self.find(id)\n  rows[id]\nend\nputs 1': 'find 1-3',
      'CREATE TABLE IF NOT EXISTS jobs (\n  id int\n);': 'jobs 1-3',
      'resource "aws_s3_bucket" "logs" {\n  acl = "private"\n}': 'logs 1-3',
      "describe('x', function () {\n  const y = 1;\n  send(y);\n});\nsend(2)": '',
    };
    for (const [text, expected] of Object.entries(samples)) {
      assert.equal(
        definitionsIn(text.split('\n'))
          .map(({ name, from, to }) => `${name} ${from}-${to}`)
          .join(', '),
        expected,
      );
    }
  });
});

describe('the tools under an enforced schema', () => {
  const REQUIRED: Record<string, unknown> = { text: 'backoff', path: 'src/wait.ts', commit: 'HEAD', from: 1 };

  it('take null for each field that may be left out, and name no keyword that a strict server refuses', async () => {
    for (const { name, schema } of RESEARCH_TOOLS) {
      const enforced = strict(unbounded(schema));
      assert.doesNotMatch(JSON.stringify(enforced), /"(?:default|format|allOf|oneOf|not|\$ref)":/);
      const required = (schema.required ?? []) as string[];
      const fields = (enforced.required as string[]).map((key) => [key, required.includes(key) ? REQUIRED[key] : null]);
      assert.doesNotMatch((await research(name, Object.fromEntries(fields))).summary, /wrongly|failed/, name);
    }
  });
});
