import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { DEFAULT_SETTINGS } from '../../../src/domain/settings';
import { isFile, lastLineOf, RELATED_FILES, type Context } from '../../../src/domain/sources/context';
import { gather, gatherChosen, type ContextRequest } from '../../../src/evidence/gather';
import { gatedWorkspace } from '../../../src/evidence/workspace';
import { memoryFolder } from '../../support/memory-folder';
import { noise, privateKey } from '../../support/secrets';

const filler = (lines: number, name = 'line') =>
  Array.from({ length: lines }, (_, n) => `const ${name}${n + 1} = compute(${n});`).join('\n');
const adr = (n: number, title: string, status = 'Accepted') => ({
  [`docs/adr/${String(n).padStart(4, '0')}-record.md`]: `# ${n}. ${title}\n\n## Status\n\n${status}\n\n## Context\n\nWhy.\n\n## Decision\n\n${title}, then.\n`,
});
const ASKED: ContextRequest = { question: 'Should webhook retries move to a queue?', tokens: 60_000 };
const gathered = (files: Record<string, string>, wanted: Partial<ContextRequest> = {}) =>
  gather(memoryFolder(files), { ...ASKED, ...wanted });
const spent = (items: Context['items']) => items.reduce((sum, item) => sum + (item.included ? item.tokens : 0), 0);
const pathsOf = ({ items }: Context, kind?: string) => [
  ...new Set(
    items
      .filter((item) => (kind ? item.kind === kind : !item.origin || item.kind === 'pasted'))
      .map(({ path }) => path),
  ),
];

describe('gathering', () => {
  describe('what the user chose', () => {
    it('puts the selection first, with the rest of its file', async () => {
      const { items } = await gathered(
        { 'a.js': filler(300), 'README.md': 'Hi' },
        { selection: { path: 'a.js', from: 100, to: 110 } },
      );
      assert.deepEqual(
        { ...items[0], text: items[0].text.split('\n').length, tokens: 0 },
        {
          id: 'selection',
          kind: 'selection',
          path: 'a.js',
          reason: 'The selection, lines 100-110',
          firstLine: 1,
          text: 300,
          tokens: 0,
          included: true,
          partial: false,
          unsaved: false,
          masks: 0,
        },
      );
    });

    it('surrounds a selection in a long file evenly, within an eighth of the budget', async () => {
      const selection = { path: 'a.js', from: 2000, to: 2000 };
      const [item] = (await gathered({ 'a.js': filler(4000) }, { selection })).items;
      assert.equal(item.firstLine + lastLineOf(item), 4000);
      assert.ok(item.partial && item.tokens > 6500 && item.tokens < 7600, String(item.tokens));
    });

    it('scans the whole file before it cuts, saved or not', async () => {
      const text = privateKey('k', 200);
      const range = { from: 100, to: 101 };
      for (const wanted of [
        { files: [{ path: 'a.txt', ...range }] },
        { selection: { path: 'Untitled-1', text, ...range }, tokens: 500 },
      ]) {
        const [item] = (await gathered({ 'a.txt': text }, wanted)).items;
        assert.match(item.text, /^(\[masked\]\n?)+$/);
        assert.ok(item.masks >= 2);
      }
    });

    it('scans nothing for the first paint', async () => {
      const refuse = () => assert.fail('scanned');
      const folder = { ...memoryFolder({ 'a.js': 'x' }), list: refuse, scan: refuse };
      assert.deepEqual(
        pathsOf(await gatherChosen(folder, { ...ASKED, files: [{ path: './a.js' }], pasted: ['text', ' '] })),
        ['a.js', 'Pasted source 1'],
      );
    });

    it('lists what it left out and why, and tells the roles only that there was something', async () => {
      const files = { '.env': 'x', 'a.png': '\0', 'big.sql': 'x'.repeat(2 ** 20 + 1), 'a.js': 'x' };
      const context = await gathered(files, {
        files: [
          ...['.env', 'a.png', 'big.sql', 'none', '../up'].map((path) => ({ path })),
          { path: 'a.js', from: 5, to: 6 },
        ],
      });
      assert.deepEqual(
        context.leftOut.map(({ reason }) => reason),
        [
          'a file for keys or credentials',
          'not UTF-8 text',
          'larger than 1 MB',
          'not found',
          'outside the workspace folder',
          'it has no line 5: it ends at 1',
        ],
      );
      assert.equal(context.notices[0], '6 chosen sources could not be included.');
      assert.ok(context.cut);
    });

    it('lists an ignored file unticked and without its text, until the user ticks it', async () => {
      const files = { '.gitignore': 'local.md', 'local.md': 'my webhook notes' };
      const wanted = { files: [{ path: 'local.md' }] };
      const [before] = (await gathered(files, wanted)).items;
      const [after] = (await gathered(files, { ...wanted, ticks: { [before.id]: true } })).items;
      assert.deepEqual(
        [before.included, before.text, after.included, after.text],
        [false, '', true, 'my webhook notes'],
      );
      assert.match(before.reason, /ignored by Git/);
      assert.deepEqual(pathsOf(await gathered(files, { ticks: { [before.id]: true } })), []);
    });

    it('gives a draft without its decision', async () => {
      const files = adr(1, 'Pigeons', 'Proposed');
      const { items } = await gathered(files, { draft: Object.keys(files)[0] });
      assert.equal(items.length, 1);
      assert.match(items[0].text, /Why\./);
      assert.doesNotMatch(items[0].text, /Pigeons, then/);
    });

    it('takes an untitled draft from the selection alone', async () => {
      const selection = { path: 'Untitled-1', from: 1, to: 1, text: '# Queue' };
      const context = await gathered({}, { selection, draft: selection.path });
      assert.deepEqual([pathsOf(context), context.leftOut], [['Untitled-1'], []]);
    });

    it('says when a chosen file does not fit, and keeps the small one beside it whole', async () => {
      const context = await gathered(
        { big: filler(5000), small: filler(20) },
        { files: [{ path: 'big' }, { path: 'small' }], tokens: 2000 },
      );
      assert.deepEqual(
        context.items.map(({ partial }) => partial),
        [true, false],
      );
      assert.equal(context.notices[0], 'Only part of big fits in the context.');
      assert.ok(context.cut);
    });

    it('cuts an added file to what the question is about, and not to its own first lines', async () => {
      const imports = 'import { ledger, tariff, courier, pallet, depot, refund, manifest, invoice };';
      const files = { 'a.js': `${imports}\n${'\n'.repeat(20_000)}retryWebhook();` };
      const wanted = { ...ASKED, files: [{ path: 'a.js' }], tokens: 2000 };
      for (const gathering of [gather, gatherChosen]) {
        assert.match((await gathering(memoryFolder(files), wanted)).items[0].text, /retryWebhook/);
      }
    });

    it('refuses input past a limit, naming the limit', async () => {
      const refusals: [Partial<ContextRequest>, RegExp][] = [
        [{ question: 'x'.repeat(20_001) }, /the limit is 20,000/],
        [{ selection: { path: 'wide', from: 1, to: 1 } }, /200 KB/],
        [{ selection: { path: 'Untitled-1', from: 1, to: 1, text: 'x'.repeat(2_048_000) } }, /200 KB/],
        [{ selection: { path: 'huge', from: 1, to: 1 } }, /200 KB, in a file of up to 1 MB/],
        [{ pasted: ['x'.repeat(2 ** 20 + 1)] }, /1 MB/],
        [{ files: [{ path: 'wide', from: 9, to: 2 }] }, /not a range/],
      ];
      for (const [wanted, message] of refusals) {
        await assert.rejects(gathered({ wide: 'é'.repeat(103_000), huge: 'x'.repeat(2_048_000) }, wanted), message);
      }
    });
  });

  describe('the rest', () => {
    it('ranks open documents, with their unsaved edits, and leaves out private and ignored ones', async () => {
      const folder = memoryFolder({
        'a.js': 'nothing',
        'b.js': 'old',
        '.env': 'x',
        '.gitignore': 'out.js',
        'out.js': 'x',
      });
      for (const path of ['a.js', '.env', 'out.js']) folder.open.set(path, undefined);
      folder.open.set('b.js', 'retry the webhook');
      const { items, leftOut } = await gather(folder, ASKED);
      assert.deepEqual(
        items.filter(isFile).map(({ kind, text, unsaved }) => [kind, text, unsaved]),
        [
          ['open', 'retry the webhook', true],
          ['open', 'nothing', false],
        ],
      );
      assert.deepEqual(
        leftOut.map(({ path }) => path),
        ['.env', 'out.js'],
      );
    });

    it('takes the relevant ADRs, and gives each of the rest a line', async () => {
      const records = Array.from({ length: 9 }, (_, n) => adr(n + 3, `Topic ${n + 3}`));
      const files = Object.assign(
        { '.deliberateignore': '0004-*' },
        adr(1, 'Send webhooks inline', 'Superseded by 3'),
        adr(2, 'Tabs', 'Rejected'),
        ...records,
      );
      const context = await gathered(files);
      assert.deepEqual(
        pathsOf(context, 'adr').map((path) => Number(/\d+/.exec(path)?.[0])),
        [1],
      );
      assert.equal(context.items[0].reason, 'ADR, superseded, no longer binding: Send webhooks inline');
      assert.deepEqual(context.items[1].text.split('\n').slice(5), [
        'docs/adr/0006-record.md: Topic 6 (accepted)',
        'docs/adr/0005-record.md: Topic 5 (accepted)',
        'docs/adr/0003-record.md: Topic 3 (accepted)',
        'docs/adr/0002-record.md: Tabs (rejected, no longer binding)',
      ]);
    });

    it('finds the project documents however they are spelled, and says which it did not', async () => {
      const documents = [
        'docs/product/Checkout PRD.md',
        'TECH_SPEC.md',
        'CONTEXT.md',
        'claude.md',
        'AGENTS.md',
        'GUIDELINES.md',
        'PILOT.md',
        'Readme.rst',
        'package.json',
        'pyproject.toml',
      ];
      const others = ['docs/respect.md', 'test/a.spec.ts', 'packages/far/package.json'];
      const context = await gathered(Object.fromEntries([...documents, ...others].map((path) => [path, 'x'])));
      assert.deepEqual(pathsOf(context, 'document').sort(), documents.sort());
      assert.equal(context.notices.at(-1), 'Not found in the workspace: ADRs, user stories.');
    });

    it('ranks code by the rare words of the question, and passes over generated files', async () => {
      const noisy = Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`src/a${n}.js`, 'queue.push(x)']));
      const generated = [
        'package-lock.json',
        '.meta/debates/debate-x-2.md',
        'notes/debate-x.md',
        'tasks/artifacts/T-1/discussions/2026-01-02-x.md',
      ];
      const files = {
        ...noisy,
        ...Object.fromEntries(generated.map((path) => [path, 'webhook retries queue'])),
        'src/z.js': 'function retryWebhook() {}',
      };
      const context = await gathered(files, { settings: { ...DEFAULT_SETTINGS, debateFolder: './notes/' } });
      assert.deepEqual([context.items[0].path, context.items[0].reason], ['src/z.js', 'Mentions webhook, retries']);
      assert.deepEqual(
        pathsOf(context).filter((path) => generated.includes(path)),
        [],
      );
    });

    it('takes AsciiDoc for a document, and not for code', async () => {
      const context = await gathered({ 'docs/notes.asciidoc': 'Webhook retries wait in a queue.', 'a.js': filler(3) });
      assert.deepEqual(pathsOf(context, 'document'), ['docs/notes.asciidoc']);
    });

    it('finds a short word only where a word begins', async () => {
      const files = { 'generated.js': 'deliberate()', 'a.js': 'setRateLimit()', 'b.js': 'MAX_RATE', 'c.js': 'rates' };
      assert.deepEqual(pathsOf(await gathered(files, { question: 'Which rate?' })).sort(), ['a.js', 'b.js', 'c.js']);
    });

    it('puts code before its tests, and takes no sample for a document of the project', async () => {
      const tests = Array.from({ length: 50 }, (_, n) => [
        `${n % 2 ? 'test/a' : 'src/a.test'}.${n}.js`,
        'webhook webhook',
      ]);
      const context = await gathered({
        ...Object.fromEntries(tests),
        'test/sample/docs/prd.md': 'Parcels.',
        'src/z.js': 'webhook',
      });
      assert.deepEqual([pathsOf(context)[0], pathsOf(context, 'document')], ['src/z.js', []]);
    });

    it('lets no number of denied files push out the code that may be sent', async () => {
      const denied = Object.fromEntries(Array.from({ length: 250 }, (_, n) => [`a/${n}.md`, 'webhook retries queue']));
      const files = { ...denied, '.deliberateignore': 'a/', 'z.js': 'webhook' };
      assert.deepEqual(pathsOf(await gathered(files)), ['z.js']);
      assert.equal(
        (await gatedWorkspace(memoryFolder(files)).research('search_files', { text: 'webhook' })).excerpts.length,
        1,
      );
    });

    it('searches for the names in the selection when no question is typed, and in any script', async () => {
      const files = {
        'a.js': 'await ledger.reconcile();',
        'b.js': 'function reconcile() {}',
        'c.md': '決済は毎晩まとめて行う。',
      };
      assert.deepEqual(pathsOf(await gathered(files, { question: '', selection: { path: 'a.js', from: 1, to: 1 } })), [
        'a.js',
        'b.js',
      ]);
      assert.deepEqual(pathsOf(await gathered(files, { question: '決済をどう処理すべきか' })), ['c.md']);
    });

    it('repeats no secret of the question in a reason', async () => {
      const secret = noise('q', 12).toLowerCase();
      const context = await gathered(
        { 'a.js': `go(${secret}); webhook` },
        { question: `Is the webhook password=${secret} safe?` },
      );
      assert.equal(context.items[0].reason, 'Mentions webhook');
    });

    it('takes the relevant part of a big file, with its true lines', async () => {
      const [item] = (await gathered({ 'a.js': `${filler(4000)}\nretryWebhook();\n${filler(4000)}` }, { tokens: 2000 }))
        .items;
      const at = item.text.split('\n').indexOf('retryWebhook();');
      assert.equal(item.firstLine + at, 4001);
      assert.ok(at >= 0 && item.partial);
    });

    it('keeps an unticked item listed under any question, and brings in nothing in its place', async () => {
      const files = Object.fromEntries(
        Array.from('abcdefghijklmnop', (name) => [`${name}.js`, `webhook\n${filler(500)}`]),
      );
      const ticks = { 'file:a.js': false };
      const context = await gathered(files, { ticks, tokens: 2000 });
      assert.deepEqual([context.items[0].path, context.items[0].included, context.items[0].text], ['a.js', false, '']);
      const before = await gathered(files, { tokens: 2000 });
      assert.match(before.notices.join(), /no room/);
      assert.deepEqual(context.items.filter(isFile).slice(1), before.items.filter(isFile).slice(1));
      assert.doesNotMatch(context.items.at(-1)!.text, /a\.js/);
      assert.deepEqual(pathsOf(await gathered(files, { ticks, question: 'Tabs?' })), ['a.js']);
    });

    for (const tokens of [2000, 8000, 60_000]) {
      it(`lets no kind crowd out another in ${tokens} tokens`, async () => {
        const body = `webhook queue\n${filler(1500)}`;
        const folder = memoryFolder();
        for (let n = 1; n <= 12; n++) {
          for (const [path, text] of Object.entries(adr(n, 'Webhooks'))) folder.files.set(path, text + body);
          for (const path of [`docs/specs/${n}x.md`, `src/${n}.js`, `open/${n}.js`]) folder.files.set(path, body);
          folder.open.set(`open/${n}.js`, undefined);
        }
        const { items, cut } = await gather(folder, { ...ASKED, tokens });
        for (const kind of ['open', 'adr', 'document', 'code']) {
          const share = spent(items.filter((item) => item.kind.startsWith(kind))) / tokens;
          assert.ok(share > 0, `${kind} has ${share}`);
        }
        assert.ok(!cut);
      });
    }

    it('is the same in whatever order reads and searches finish', async () => {
      // Equal scores, and more than fit, so that any order of arrival would show.
      const twins = Array.from({ length: 12 }, (_, n) => [
        [`src/part${n}.js`, `export function webhookRetries() {}\n${filler(20)}`],
        [`docs/note${n}.md`, '# Webhooks\n\nRetries wait in a queue.\n'],
        ...Object.entries(adr(n + 1, 'Queue webhook retries')),
      ]);
      const files = { ...Object.fromEntries(twins.flat()), 'README.md': 'Hi' };
      const wanted = { ...ASKED, tokens: 3000, files: [{ path: 'src/part7.js' }, { path: 'src/part3.js' }] };
      const expected = await gather(memoryFolder(files), wanted);
      assert.ok(pathsOf(expected, 'code').length > 1);

      await fc.assert(
        fc.asyncProperty(fc.scheduler(), async (scheduler) => {
          const folder = memoryFolder(files);
          const read = scheduler.scheduleFunction(folder.read.bind(folder));
          const scan = scheduler.scheduleFunction(folder.scan.bind(folder));
          assert.deepEqual(await scheduler.waitFor(gather({ ...folder, read, scan }, wanted)), expected);
        }),
        { numRuns: 8 },
      );
    });

    it('says when the user stopped the search', async () => {
      const context = await gather(memoryFolder({ 'a.js': 'webhook' }), ASKED, { signal: AbortSignal.abort() });
      assert.ok(context.cut);
      assert.match(context.notices[0], /search was stopped/);
    });

    it('sends no related file once they are unticked as a whole, whatever the question becomes', async () => {
      const files = { 'a.js': 'webhook', 'b.js': 'invoice', 'c.js': 'webhook invoice' };
      const ticks = { [RELATED_FILES]: false, 'file:c.js': true };
      for (const question of ['Webhooks?', 'Webhooks and invoices?']) {
        const { items } = await gathered(files, { ticks, question });
        assert.ok(items.some(({ kind }) => kind === 'code'));
        assert.deepEqual(
          items.filter(isFile).filter(({ included }) => included),
          [],
        );
      }
    });

    it('stays within any budget, and gives each file as it is at the lines that it names', async () => {
      const line = fc
        .tuple(fc.constantFrom('webhook ', '', 'x', '語😀'), fc.integer({ min: 1, max: 400 }))
        .map(([word, n]) => word.repeat(n));
      const text = fc.array(line, { maxLength: 30 }).map((lines) => lines.join('\n'));
      await fc.assert(
        fc.asyncProperty(
          fc.tuple(text, text, text, text),
          fc.integer({ min: 0, max: 6000 }),
          async ([a, b, c, d], tokens) => {
            const files: Record<string, string> = { a, b, 'README.md': c, d };
            const { items } = await gathered(files, {
              tokens,
              selection: { path: 'a', from: 1, to: 3 },
              files: [{ path: 'b' }],
            });
            assert.ok(spent(items) <= tokens);
            for (const item of items.filter(isFile)) {
              assert.ok(
                files[item.path]
                  .split('\n')
                  .slice(item.firstLine - 1)
                  .join('\n')
                  .startsWith(item.text),
              );
            }
          },
        ),
        { seed: 1, numRuns: 150 },
      );
    });
  });
});
