import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { quoteCounts } from '../../../src/domain/journal/segments';
import { checkQuote } from '../../../src/domain/sources/quotes';
import { quoteFormat, quoteMenu } from '../../../src/engine/steps/quote-format';
import { summaryMarkdown } from '../../../src/render/deliberation';
import { FOUND, rig } from '../../support/rig';
import { on } from '../../support/scripted';

/** Every entry of the menu, as the quote that picking it gives. */
function quotesOffered(path: string, text: string) {
  const sources = [{ path, firstLine: 10, text }];
  return [...quoteMenu(sources).values()].map((entry) => checkQuote(entry, sources));
}

describe('the quote menu', () => {
  it('offers whole sentences of a document, however they are wrapped, and no heading', () => {
    const text =
      '# Figures for the whole year\nWe peak at 40 scans a second. A new carrier\nwill triple that, e.g. in March.\n\n- Backups run every night\n- Ok\n\n| Database CPU | 18% | 74% |\n| --- | --- | --- |';
    assert.deepEqual(
      quotesOffered('docs/load.md', text).map(({ from, text: words }) => [from, words]),
      [
        [11, 'We peak at 40 scans a second.'],
        [11, 'A new carrier\nwill triple that, e.g. in March.'],
        [14, 'Backups run every night'],
        [17, '| Database CPU | 18% | 74% |'],
      ],
    );
  });

  it('takes AsciiDoc for a document under either extension', () => {
    for (const path of ['load.adoc', 'load.asciidoc']) {
      assert.equal(quotesOffered(path, 'A new carrier will\ntriple the scans in March.').length, 1, path);
    }
  });

  it('offers lines of code, but no import and nothing masked', () => {
    const text =
      "import { db } from './db.js';\n// One batch is one transaction.\nconst KEY = '[masked]'; // for the carrier\n  const BATCH_SIZE = 50;\n}";
    assert.deepEqual(
      quotesOffered('src/a.js', text).map((quote) => quote.text),
      ['One batch is one transaction.', 'const BATCH_SIZE = 50;'],
    );
  });

  it('offers only what the check finds', () => {
    const piece = fc.constantFrom(
      'Some words here',
      '. ',
      '\n',
      '\n\n',
      '- ',
      '# ',
      '"',
      '\\',
      '\t',
      '配送は毎晩行う。',
      '😀',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), fc.constantFrom('a.md', 'a.py'), (pieces, path) => {
        for (const quote of quotesOffered(path, pieces.join(''))) assert.equal(quote.struck, undefined);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it("offers a change's added and removed lines alone, for a quote that must come from the change", () => {
    const sources = [
      { path: 'docs/adr/0001-logs.md', firstLine: 1, text: 'Production never logs at the debug level.' },
      {
        path: 'a.yml',
        origin: 'diff' as const,
        firstLine: 1,
        text: '6   name: the service\n7 - debug: no\n7 + debug: yes',
      },
    ];
    const format = quoteFormat({ parameters: 1e9 } as never, sources, []);
    const quote = (source: string) => ({ 'x-source': source, properties: { path: {}, line: {}, text: {} } });
    const schema = { properties: { rule: quote('file'), change: quote('diff') } };
    assert.deepEqual(
      Object.values(format.ask(schema).properties!).map(({ properties }) => properties!.text.enum),
      [[sources[0].text], ['debug: no', 'debug: yes']],
    );
    assert.deepEqual(format.read({ change: { text: 'debug: yes' } }, schema), {
      change: { path: 'a.yml', line: 7, text: 'debug: yes' },
    });
  });

  it('has a limit', () => {
    const text = Array.from({ length: 5000 }, (_, n) => `const limit_${n} = readLimit(${n});`).join('\n');
    assert.equal(quotesOffered('src/a.js', text).length, 400);
  });
});

describe('a small model', () => {
  const [SMALL, LARGE] = [1.7e9, 14e9];
  const LINE = 'The queue is a table, so a scan and its delivery commit together.';

  async function runWith(parameters: number, quote: object) {
    const run = await rig({
      ask: { protocol: 'advocates' },
      script: [
        on('report', (reply) => (reply.arguments[0].quotes = [quote])),
        on('judgment', (reply) => {
          reply.option = 'A';
          reply.confidence.level = 'high';
          for (const factor of reply.factors) Object.assign(factor, { restsOn: ['A1'], shown: true });
        }),
      ],
    });
    Object.assign(run.models.strong, { parameters });
    return run.run();
  }

  it('is offered the lines before it writes its claim', async () => {
    const { schema } = (await runWith(SMALL, { text: LINE })).asked('report')[0].reply;
    const claim = (schema as never)['properties']['arguments']['items']['properties'];
    assert.equal(Object.keys(claim)[0], 'quotes');
    assert.ok((claim['quotes']['items']['properties']['text']['enum'] as string[]).includes(LINE));
  });

  it('has them counted and shown apart, and gains no confidence from them', async () => {
    const [picking, copying] = [await runWith(SMALL, { text: LINE }), await runWith(LARGE, FOUND)];
    assert.deepEqual(quoteCounts(picking.state), { found: 0, picked: 2, struck: 0 });
    assert.deepEqual([picking.verdict.confidence?.level, copying.verdict.confidence?.level], ['low', 'high']);
    assert.match(picking.asked('judgment')[0].prompt, /Picked from a list at src\/queue\.js:3/);
    assert.match(summaryMarkdown(picking.state), /0 found, 2 picked from a menu, 0 struck/);
  });

  it('keeps them marked when the run continues on another model', async () => {
    const run = await runWith(SMALL, { text: LINE });
    await run.reopen(run.journal.findIndex((event) => event.type === 'shown'));
    Object.assign(run.models.strong, { parameters: LARGE });
    run.scripts.unshift(on('report', () => assert.fail('A finished report was asked for again.')));
    await run.deliberation.resume();
    assert.equal(run.verdict.confidence?.level, 'low');
  });

  it('still has a text struck that is not on the menu', async () => {
    const run = await runWith(SMALL, { text: 'The queue handles a million jobs a second.' });
    assert.deepEqual(quoteCounts(run.state), { found: 0, struck: 2 });
  });
});
