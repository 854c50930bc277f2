import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { checkQuote } from '../../../src/domain/sources/quotes';

const source = {
  path: 'src/pool.js',
  firstLine: 10,
  text: "// pool\nconst size = 20;\nconst url = 'postgres://app:[masked]@db';\nfunction take() {\n    return  pool.connect();\n}\n\nconst size = 20;\n",
};
const check = (text, line = 1, path = source.path) => checkQuote({ path, line, text }, [source]);

describe('the quote check', () => {
  it("moves a quote to its lines and gives the file's own words", () => {
    const { from, to, text, struck } = check('function take() { return pool.connect(); }', 99);
    assert.deepEqual({ from, to, struck }, { from: 13, to: 15, struck: undefined });
    assert.equal(text, 'function take() {\n    return  pool.connect();\n}');
  });

  it('takes the nearest of several places', () => {
    assert.equal(check('const size = 20;', 12).from, 11);
    assert.equal(check('const size = 20;', 16).from, 17);
  });

  it('gives the judge two lines on each side', () => {
    assert.equal(
      check('return pool.connect()').around,
      "const url = 'postgres://app:[masked]@db';\nfunction take() {\n    return  pool.connect();\n}",
    );
  });

  it('reads a path as a model may write it', () => {
    for (const path of ['./src/pool.js', 'src\\pool.js', 'src/pool.js:11-12', 'src/./pool.js']) {
      assert.equal(check('const size = 20;', 1, path).struck, undefined);
    }
  });

  for (const [what, quote, why] of [
    ['other words', check('const size = 200;'), /not in the file/],
    ['another letter case', check('CONST SIZE = 20;'), /not in the file/],
    ['the wrong file', check('const size = 20;', 1, 'src/other.js'), /No such file/],
    ['eleven characters', check('const size = 2'), /Too short/],
    ['a mask', check('postgres://app:[masked]@db'), /masked/],
    ['the start of a mask', check("url = 'postgres://app:["), /masked/],
    ['the end of a mask', check("]@db'; function take()"), /masked/],
  ] as const) {
    it(`strikes ${what}`, () => assert.match(quote.struck ?? '', why));
  }

  it('finds twelve characters, and words that end where a mask begins', () => {
    assert.equal(check('const size = 20').struck, undefined);
    assert.equal(check("url = 'postgres://app:").struck, undefined);
  });

  it('finds any passage, however its white space is changed', () => {
    const word = fc.stringMatching(/^[a-z魚(){};]{4,8}$/);
    const gap = fc.constantFrom(' ', '\n', '\t', '\n\n  ');
    const property = fc.property(fc.array(fc.tuple(word, gap), { minLength: 6 }), gap, (words, otherGap) => {
      const text = words.flat().join('');
      const quote = checkQuote(
        {
          path: 'f',
          line: 1,
          text: words
            .slice(2, 5)
            .map(([part]) => part)
            .join(otherGap),
        },
        [{ path: 'f', firstLine: 1, text }],
      );
      assert.equal(quote.struck, undefined);
      assert.ok(
        text
          .split('\n')
          .slice(quote.from - 1, quote.to)
          .join('\n')
          .includes(quote.text),
      );
    });
    fc.assert(property, { seed: 7 });
  });
});
