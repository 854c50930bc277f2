import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { marked } from 'marked';
import { describe, it } from 'mocha';
import { Tracker } from '../../../src/adr/evidence/drift';
import { DriftWatcher } from '../../../src/adr/evidence/drift-watcher';
import { renewed, withExhibits } from '../../../src/adr/evidence/quotes';
import { readRecord } from '../../../src/adr/reading/record';
import type { Folder } from '../../../src/engine/ports/folder';
import { memoryFolder } from '../../support/memory-folder';
import { claim, CODE, plan, QUOTE, settled } from './settled';

const ADR = 'docs/adr/0001-keep-jobs-in-postgres.md';
const FIXTURE = readFileSync(join(__dirname, '../../fixtures/evidence-v1.md'), 'utf8');
const EXHIBIT = { path: QUOTE.path, from: 2, to: 2, quote: QUOTE.text };
const CHANGED = CODE.replace('50', '500 OFFSET 1').replace('LIMIT', 'FETCH');

const check = async (folder: Folder) => (await new Tracker(folder, 1000).check([EXHIBIT]))[0]!;

describe('the evidence comment', () => {
  it('reads and writes version 1', () => {
    assert.deepEqual(readRecord(ADR, FIXTURE).evidence?.exhibits, [EXHIBIT]);
    assert.deepEqual(readRecord(ADR, FIXTURE.replaceAll('\n', '\r\n')).evidence?.exhibits, [EXHIBIT]);
    assert.equal(withExhibits(ADR, withExhibits(ADR, FIXTURE, []), [EXHIBIT]), FIXTURE);
  });

  it('holds any quote in any format, and lets none out', () => {
    const pieces = fc.constantFrom('-->', '--', '<!--', '*/', '\n', '\r', '"', '\\', '`', '{%', '\u2028', '# H', ' ');
    fc.assert(
      fc.property(fc.string({ unit: pieces }), fc.constantFrom('a.md', 'a.mdx', 'a.adoc', 'a.rst'), (quote, path) => {
        const text = withExhibits(path, 'Text\n', [{ ...EXHIBIT, quote }]);
        assert.equal(readRecord(path, text).evidence?.exhibits[0]?.quote, quote);
        assert.equal(withExhibits(path, text, []), 'Text\n');
        if (path === 'a.md') {
          assert.equal(
            marked(text, { async: false })
              .replace(/<!--[^]*?-->/, '')
              .trim(),
            '<p>Text</p>',
          );
        }
      }),
      { seed: 4, numRuns: 200 },
    );
  });

  it('is reported when it is newer or damaged', () => {
    assert.match(readRecord(ADR, FIXTURE.replace('v1', 'v2')).evidence!.problem!, /newer/);
    assert.match(readRecord(ADR, FIXTURE.replace('"to"', 'to')).evidence!.problem!, /line 7 is damaged/);
  });

  it('carries what stands in saved, shareable files, at its saved lines', async () => {
    const secret = ['ghp', '_', 'a1B2'.repeat(9)].join('');
    const other = (path: string, text = 'const retries = 3;') => ({ path, from: 1, to: 1, text });
    const quotes = [
      other('src/unsaved.js'),
      other('src/token.js', `const token = '${secret}';`),
      other('build/out.js'),
      other('.env'),
      other('Pasted 1'),
      other('docs/adr/0001-a.md'),
      { ...QUOTE, from: 9, to: 9 },
      QUOTE,
    ];
    const folder = memoryFolder({
      ...Object.fromEntries(quotes.map(({ path, text }) => [path, text])),
      'src/jobs.js': CODE,
      'src/unsaved.js': 'const retries = 1;',
      '.gitignore': 'build',
    });
    folder.files.delete('Pasted 1');
    folder.open.set('src/unsaved.js', 'const retries = 3;');
    const { path, text } = await plan(folder, settled({}, { factors: [{ text: 'Why', claims: [claim(...quotes)] }] }));
    assert.deepEqual(readRecord(path, text).evidence?.exhibits, [EXHIBIT]);
  });
});

describe('drift', () => {
  it('is none when code is reindented or moves within its file, and needs no search', async () => {
    const folder = memoryFolder({ 'src/jobs.js': `\r\n\r\n${CODE.replace(' FOR', '\r\n\t\tFOR')}` });
    const { state, now } = await check({ ...folder, search: () => assert.fail('searched') });
    assert.deepEqual([state, now?.from, now?.to], ['holds', 4, 5]);
  });

  it('is none when code moves to another file', async () => {
    assert.equal((await check(memoryFolder({ 'lib/queue.js': CODE }))).now?.path, 'lib/queue.js');
  });

  it('is found though records and documents still quote the code', async () => {
    const copies = { [ADR]: FIXTURE, '.meta/debates/debate-jobs.md': CODE, 'README.md': CODE };
    assert.equal((await check(memoryFolder({ ...copies, 'src/jobs.js': CHANGED }))).state, 'changed');
    const ofDocument = { ...EXHIBIT, path: 'docs/spec.md' };
    const [finding] = await new Tracker(memoryFolder({ ...copies, 'README.md': '' }), 1000).check([ofDocument]);
    assert.equal(finding?.state, 'changed');
  });

  it('is not claimed when the search ran out of time', async () => {
    const hurried = { ...memoryFolder(), search: () => Promise.resolve({ matches: [], cut: true }) };
    assert.equal((await check(hurried)).state, 'unsure');
  });

  it('is followed as files change, with one search', async () => {
    const folder = memoryFolder({ [ADR]: FIXTURE, 'src/jobs.js': CODE });
    let searches = 0;
    const counting: Folder = { ...folder, search: (terms, options) => (searches++, folder.search(terms, options)) };
    const watcher = new DriftWatcher(counting, new Tracker(counting, 1000));
    const after = async (path: string, text: string, reported = path) => {
      folder.files.set(path, text);
      await watcher.update([reported]);
      return watcher.drifts.flatMap(({ findings }) => findings.map(({ state }) => state));
    };
    await watcher.ready;
    assert.deepEqual(await after('src/other.js', ''), ['holds']);
    assert.deepEqual(await after('src/jobs.js', CHANGED), ['changed']);
    assert.deepEqual(await after('src/other.js', 'More.'), ['changed']);
    assert.deepEqual(await after('lib/queue/claim.js', CODE, 'lib'), ['holds']);
    assert.deepEqual(await after(ADR, FIXTURE.replace('Accepted', 'Deprecated')), []);
    assert.equal(searches, 1);
  });
});

describe('renewing evidence', () => {
  const renewedIn = async (files: Record<string, string>) => {
    const folder = memoryFolder(files);
    return renewed(folder, [await check(folder)]);
  };

  it('takes the changed lines as they now stand', async () => {
    const quote = CHANGED.split('\n')[1]!.trim();
    assert.deepEqual(await renewedIn({ 'src/jobs.js': `\n${CHANGED}` }), [
      { path: 'src/jobs.js', from: 3, to: 3, quote },
    ]);
  });

  it('follows moved code', async () => {
    assert.deepEqual(await renewedIn({ 'lib/queue.js': CODE }), [{ ...EXHIBIT, path: 'lib/queue.js' }]);
  });

  it('drops a quote that nothing resembles, or whose lines are now private', async () => {
    assert.deepEqual(await renewedIn({ 'src/jobs.js': 'export const claim = sqs.receive;' }), []);
    assert.deepEqual(await renewedIn({ 'src/jobs.js': CHANGED, '.deliberateignore': 'src' }), []);
  });
});
