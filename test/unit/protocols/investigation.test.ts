import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { quoteCounts } from '../../../src/domain/journal/segments';
import { joinPassages, linesWithin } from '../../../src/domain/sources/passages';
import { FILES, INVENTED, ran, rig } from '../../support/rig';
import { on } from '../../support/scripted';

/** Files that no keyword of the question leads to. Each line is its own marker. */
const vault = (name: string) =>
  Array.from({ length: 80 }, (_, line) => `let ${name}_LINE_${line + 1}_ = 'xyzzy';`).join('\n');
const NAMES = Array.from({ length: 40 }, (_, index) => `V${index}`);
const files = { ...FILES, ...Object.fromEntries(NAMES.map((name) => [`zz/${name}.js`, vault(name)])) };
const lineOf = (name: string, line: number) => ({
  path: `zz/${name}.js`,
  line,
  text: `let ${name}_LINE_${line}_ = 'xyzzy';`,
});
const finding = (headline: string, quotes: object[] = []) => ({ kind: 'today', headline, text: 'So.', quotes });

const reads = (...names: string[]) => ({
  stop: 'done' as const,
  calls: names.map((name) => ({ id: name, name: 'read_file', input: { path: `zz/${name}.js` } })),
});
const reading =
  (when: (request) => boolean, ...names: string[]) =>
  (request) =>
    when(request) && request.exchanges.length === 0 ? reads(...names) : undefined;
const ofKind = (kind: string) => (request) => request.kind === kind;

const investigating = [
  reading(ofKind('framing'), 'V1', 'V2'),
  on('framing', (reply) => {
    reply.findings = [finding('KEPT', [lineOf('V1', 70), INVENTED]), finding('DOUBTED')];
    reply.central = [
      { path: 'zz/V1.js', from: 10, to: 20 },
      { path: 'zz/V3.js', from: 1, to: 80 },
    ];
  }),
];
const afterFraming = ({ heard }) => heard.filter(({ kind }) => kind !== 'framing');
const offered = ({ prompt }) => Number(/up to (\d+) lookup/.exec(prompt)?.[1] ?? 0);

describe('the investigation', () => {
  it('gives its findings and central passages to every role in one prefix, and nothing else that it read', async () => {
    const run = await ran({ files, script: investigating });
    assert.equal(run.asked('framing').length, 2);
    const [context, ...others] = new Set(afterFraming(run).map(({ prefix }) => prefix.context));
    assert.deepEqual(others, []);
    assert.match(
      context,
      /zz\/V1.js \(lines 10-20\)[^]*\[Finding 1, sourced\] KEPT[^]*V1_LINE_70_[^]*- Read zz\/V2.js/,
    );
    assert.doesNotMatch(context, /V1_LINE_30_|V2_LINE|V3_LINE|a million jobs/);
    assert.deepEqual(quoteCounts(run.state), { found: 1, struck: 1 });
  });

  it('keeps back a finding that the user struck, and passes on a fact that the user added', async () => {
    const run = await (await rig({ files, script: investigating })).run({ struck: ['Finding 2'], facts: ['ADDED'] });
    assert.ok(
      afterFraming(run).every(
        ({ text }) => text.includes('KEPT') && text.includes('ADDED') && !text.includes('DOUBTED'),
      ),
    );
  });

  it('lets a factor rest on a finding', async () => {
    const resting = on('judgment', (reply) => {
      reply.option = 'A';
      Object.assign(reply.factors[0], { restsOn: ['Finding 1'], shown: true });
    });
    const { verdict } = await ran({ files, script: [...investigating, resting] });
    assert.deepEqual([verdict.factors[0].claims[0].headline, verdict.confidence.level], ['KEPT', 'high']);
  });

  it('is kept when the user frames again, on the same prefix and with its numbers', async () => {
    const run = await rig({ files, script: investigating });
    await run.deliberation.resume();
    run.scripts.splice(
      0,
      2,
      on('framing', (reply) => (reply.findings = [finding('kept'), finding('NEW')])),
    );
    await run.deliberation.frameAgain({ ...run.state.brief, struck: ['Finding 2'] });
    const { findings, passages } = run.state.investigation;
    assert.deepEqual(
      findings.map(({ id, headline }) => `${id} ${headline}`),
      ['Finding 1 KEPT', 'Finding 2 DOUBTED', 'Finding 3 NEW'],
    );
    assert.deepEqual([run.state.brief.struck, passages.length], [['Finding 2'], 1]);
    assert.deepEqual(run.heard.at(-1).prefix, run.heard[0].prefix);
    assert.equal(offered(run.heard.at(-1)), 4);
  });

  it('serves twenty lookups, several to a turn, and no more', async () => {
    const greedy = ({ kind, mayResearch }) =>
      kind === 'framing' && mayResearch ? reads(...NAMES.slice(0, 7)) : undefined;
    const run = await ran({ files, script: greedy });
    assert.deepEqual([run.state.investigation.research.length, run.asked('framing').length], [20, 4]);
  });

  it('stops looking things up before the window is full', async () => {
    const run = await rig({
      files,
      script: ({ kind, mayResearch }) => (kind === 'framing' && mayResearch ? reads('V1') : undefined),
    });
    run.models.strong.limits = { window: 8000 };
    await run.run();
    assert.equal(run.state.stage, 'complete');
    assert.ok(run.state.investigation.research.length > 0 && run.state.investigation.research.length < 10);
  });

  it('is small on a small workspace and in short mode, and off without research', async () => {
    const first = async (options) => (await ran(options)).heard[0];
    assert.ok(offered(await first({})) <= 5);
    assert.equal(offered(await first({ files, settings: { length: 'short' } })), 3);
    const { prefix, reply } = await first({ files, settings: { research: false } });
    assert.deepEqual([prefix.researchTools, reply.schema.properties.findings], [[], undefined]);
  });

  for (const [who, setup, outsiders] of [
    ['the lone wolf', {}, 2],
    ['all-fresh speakers', { allFresh: 'true' }, 6],
  ] as const) {
    it(`reaches ${who} in no way`, async () => {
      const script = [
        ...investigating,
        on('framing', (reply) => (reply.setup.subject = reply.question = `About ${vault('V2').slice(0, 90)}`)),
        reading((request) => request.kind === 'position' && request.mayResearch, 'V4'),
        on('position', (reply, { mayResearch }) => mayResearch && (reply.arguments[0].quotes = [lineOf('V4', 5)])),
      ];
      const made = await rig({ files, script, ask: { question: '', protocol: 'debate', options: [], setup } });
      const run = await made.run({ facts: ['ADDED'] });
      const outside = run.heard.filter(({ model }) => model === 'scripted-middle');
      assert.equal(outside.length, outsiders);
      for (const { text } of outside) assert.doesNotMatch(text, /xyzzy|KEPT|ADDED|zz\/|read_file/);
      assert.match(run.asked('synthesis')[0].text, /KEPT/);
    });
  }

  it('is followed by only what the chosen protocol needs', async () => {
    const asked = async (protocol) => {
      const run = await rig({ ask: { protocol } });
      await run.deliberation.resume();
      return ['others', 'questions', 'setup'].filter((field) => field in run.heard[0].reply.schema.properties);
    };
    assert.deepEqual(await Promise.all(['court', 'debate', 'challenge'].map(asked)), [
      ['others', 'questions'],
      ['questions', 'setup'],
      [],
    ]);
  });
});

describe('what a speaker looked up', () => {
  const isFor =
    (name: string) =>
    ({ prompt }) =>
      prompt.includes(`You are the advocate for "${name}"`);
  const script = [
    reading((request) => request.kind === 'report' && isFor('Keep Postgres')(request), 'V5'),
    on(
      'report',
      (reply, request) => isFor('Keep Postgres')(request) && (reply.arguments[0].quotes = [lineOf('V5', 40)]),
    ),
  ];

  it('stays with it, and the part that it quoted is open to all from the next phase', async () => {
    const run = await ran({ files, script });
    assert.doesNotMatch(run.asked('report').find(isFor('Move to SQS')).text, /V5_LINE/);
    assert.match(run.asked('argument').find(isFor('Keep Postgres')).prompt, /V5_LINE_75_/);
    for (const { prompt } of [run.asked('argument').find(isFor('Move to SQS')), ...run.asked('judgment')]) {
      assert.match(prompt, /V5_LINE_30_/);
      assert.doesNotMatch(prompt, /V5_LINE_75_/);
    }
  });

  it("does not reach the final judge from the judge's own earlier steps, so both readings start alike", async () => {
    const run = await ran({ files, script: reading(ofKind('questions'), 'V6') });
    assert.match(run.asked('leaning')[0].prompt, /V6_LINE/);
    assert.ok(run.asked('judgment').every(({ text }) => !text.includes('V6_LINE')));
  });

  it('can be quoted in a follow-up, whose judge can look things up too', async () => {
    const quoting = on(
      'follow_up',
      (reply) => (reply.claims = [{ headline: 'H', text: '', quotes: [lineOf('V5', 40), lineOf('V7', 1)] }]),
    );
    const run = await ran({ files, script: [...script, quoting, reading(ofKind('follow_up'), 'V7')] });
    await run.deliberation.amend({ kind: 'follow-up', text: 'Why?' });
    assert.deepEqual(quoteCounts(run.state), { found: 3, struck: 0 });
  });
});

describe('passages', () => {
  const excerpt = (firstLine: number, text: string, path = 'a') => ({ path, firstLine, text });

  it('are cut to a range', () => {
    const cut = (from, to) => linesWithin([excerpt(5, 'e\nf\ng'), excerpt(5, 'other', 'b')], { path: 'a', from, to });
    assert.deepEqual(
      [cut(6, 99), cut(1, 5), cut(1, 3), cut(8, 9), cut(7, 6)],
      [[excerpt(6, 'f\ng')], [excerpt(5, 'e')], [], [], []],
    );
  });

  it('are joined where they touch, without known lines, and the first wanted fit first', () => {
    const excerpts = [excerpt(3, 'c\nd'), excerpt(1, 'a\nb\nc in full'), excerpt(9, 'x'.repeat(400))];
    assert.deepEqual(joinPassages(excerpts, [excerpt(1, 'a')], 20), [excerpt(2, 'b\nc in full\nd')]);
  });
});
