import assert from 'node:assert/strict';
import fc from 'fast-check';
import { marked } from 'marked';
import { describe, it } from 'mocha';
import { cell, code, defused, fenced, inline, paragraphs } from '../../../src/util/markdown';
import { pathSegment, slug } from '../../../src/util/slug';
import { estimateTokens } from '../../../src/util/tokens';

const hostile = fc
  .array(
    fc.constantFrom(
      '<img src=x>',
      '<!--',
      'http://a.example/',
      'WWW.a.example/',
      '![a](b)',
      '[a](command:b)',
      '[a]: b',
      '`',
      '``',
      '```',
      '\\',
      '|',
      '\n',
      '\n\n',
      '# ',
      '- ',
      '1. ',
      '> ',
      '*',
      '_',
      '&lt;',
      '===',
      '    ',
      'word',
      ' ',
    ),
  )
  .map((parts) => parts.join(''));

function kindsIn(markdown: string) {
  const kinds = new Set<string>();
  void marked.walkTokens(marked.lexer(markdown), ({ type }) => void kinds.add(type));
  return [...kinds].filter((kind) => !['paragraph', 'text', 'escape', 'codespan', 'space'].includes(kind));
}

describe('text in Markdown', () => {
  const holds = (test: (text: string) => void) => fc.assert(fc.property(hostile, test), { seed: 11, numRuns: 1000 });

  it('stays text in prose', () => holds((text) => assert.deepEqual(kindsIn(paragraphs(text)), [])));
  it('stays text in a code span', () => holds((text) => assert.deepEqual(kindsIn(`See ${code(text)}`), [])));
  it('stays in its fence', () =>
    holds((text) =>
      assert.deepEqual(
        marked.lexer(fenced(text)).map(({ type }) => type),
        ['code'],
      ),
    ));

  it('stays in its cell', () =>
    holds((text) => {
      const markdown = `| a | b |\n| - | - |\n| ${cell(text)} | end |`;
      assert.deepEqual(kindsIn(markdown), ['table']);
      assert.match(marked.parse(markdown, { async: false }), /<td>end<\/td>/);
    }));

  it('leaves ordinary prose and code spans readable', () => {
    const text = 'Keep max_connections at 20 & call `take<T>()` (see #4).';
    assert.equal(inline(text), text);
  });

  it('lets a rewrite add no tag, link or image', () =>
    holds((text) =>
      assert.deepEqual(
        kindsIn(defused(text.replace(/http:|WWW\./g, ''), '')).filter((kind) =>
          ['html', 'image', 'link', 'def'].includes(kind),
        ),
        [],
      ),
    ));

  it('lets a rewrite add no include or directive, and keeps its type arguments', () => {
    assert.doesNotMatch(defused('include::/etc/x[]\n.. image:: https://example.com/x', ''), /::/);
    assert.equal(defused('Return `Map<String, Job>`.', ''), 'Return `Map<String, Job>`.');
  });

  it("keeps a rewrite's formatting and the links that it already had", () => {
    const rewrite = 'Keep **seven** days, as [the schema](db/schema.sql) does.';
    assert.equal(defused(rewrite, 'See [it](db/schema.sql).'), rewrite);
  });
});

describe('text in file names', () => {
  it('makes slugs', () => {
    assert.deepEqual(['Café déjà vu', '魚', 'ガ行', 'A | B & C: why #2?', "Don't", '???', 'CON'].map(slug), [
      'cafe-deja-vu',
      '魚',
      'ガ行',
      'a-b-c-why-2',
      'dont',
      'untitled',
      'con-1',
    ]);
  });

  it("keeps a task id's letter case", () => assert.equal(pathSegment('feature/PAY-12'), 'feature-PAY-12'));

  it('never leads anywhere, whatever it is given', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 300, size: 'max' }),
      fc.constantFrom('../..', '..', '/etc/x', 'C:\\x', '．．／x'),
    );
    fc.assert(
      fc.property(text, (given) => assert.match(slug(given), /^[^./\\:\s]{1,60}$/u)),
      { seed: 3 },
    );
  });
});

describe('the token estimate', () => {
  it('counts Japanese at about a token a character', () => {
    assert.equal(Math.round(estimateTokens('決'.repeat(1000)) / 1000), 1);
    assert.equal(estimateTokens('x'.repeat(350)), 100);
  });
});
