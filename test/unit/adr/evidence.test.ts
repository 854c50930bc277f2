import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { marked } from 'marked';
import { describe, it } from 'mocha';
import { withEvidence } from '../../../src/adr/drift/quotes';
import { readRecord } from '../../../src/adr/reading/record';
import { memoryFolder } from '../../support/memory-folder';
import { claim, CODE, plan, QUOTE, settled } from './settled';

const ADR = 'docs/adr/0001-keep-jobs-in-postgres.md';
const FIXTURE = readFileSync(join(__dirname, '../../fixtures/evidence-v1.md'), 'utf8');
const PREMISE = { path: QUOTE.path, from: 2, to: 2, quote: QUOTE.text, role: 'premise' as const, live: true };

describe('the evidence comment', () => {
  it('reads version 1, whose quotes are premises', () => {
    assert.deepEqual(readRecord(ADR, FIXTURE).evidence?.quotes, [PREMISE]);
    assert.deepEqual(readRecord(ADR, FIXTURE.replaceAll('\n', '\r\n')).evidence?.quotes, [PREMISE]);
  });

  it('reads and writes version 2', () => {
    const text = readFileSync(join(__dirname, '../../fixtures/evidence-v2.md'), 'utf8');
    const problem = { ...PREMISE, from: 5, to: 5, quote: 'retry()', role: 'problem' as const, live: false, copies: 2 };
    assert.deepEqual(readRecord(ADR, text).evidence?.quotes, [{ ...PREMISE, copies: 1 }, problem]);
    assert.equal(withEvidence(ADR, FIXTURE, [PREMISE, problem]), text);
  });

  it('holds any quote in any format, and lets none out', () => {
    const pieces = fc.constantFrom('-->', '--', '<!--', '*/', '\n', '\r', '"', '\\', '`', '{%', '\u2028', '# H', ' ');
    fc.assert(
      fc.property(fc.string({ unit: pieces }), fc.constantFrom('a.md', 'a.mdx', 'a.adoc', 'a.rst'), (quote, path) => {
        const text = withEvidence(path, 'Text\n', [{ ...PREMISE, quote }]);
        assert.equal(readRecord(path, text).evidence?.quotes[0]?.quote, quote);
        assert.equal(withEvidence(path, text, []), 'Text\n');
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
    assert.match(readRecord(ADR, FIXTURE.replace('v1', 'v3')).evidence!.problem!, /newer/);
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
    assert.deepEqual(readRecord(path, text).evidence?.quotes, [{ ...PREMISE, copies: 1 }]);
  });
});
