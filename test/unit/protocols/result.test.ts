import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { agentPrompt } from '../../../src/render/agents';
import { verdictMarkdown } from '../../../src/render/result';
import { FOUND, ran } from '../../support/rig';
import { on } from '../../support/scripted';

const judging = (change) => on('judgment', (reply, request) => change(Object.assign(reply, { option: 'A' }), request));
const by = (name: string, kind: string, change) =>
  on(kind, (reply, { prompt }) => prompt.includes(`You are the advocate for "${name}"`) && change(reply, prompt));
const point = (headline: string, quotes: object[] = []) => ({ headline, text: `${headline}, in full.`, quotes });
const titles = ({ state }) => state.segments.at(-1).phases.map(({ title }) => title);
const STEP = { text: 'Poll less often.', files: ['src/queue.js', 'src/queue.js', 'src/backoff.js'] };

describe('the result', () => {
  it('gives the option as amended, and keeps its name in the brief for scripts', async () => {
    const { verdict } = await ran({
      script: judging((reply) => {
        reply.options.A.amended = [{ name: 'Keep Postgres, without polling', change: 'Polling was dropped.' }];
        reply.options.A.position = 'FINAL';
        reply.borrowed = [
          { from: 'B', text: 'A dead-letter table.' },
          { from: 'A', text: 'From itself.' },
        ];
      }),
    });
    assert.deepEqual(
      [verdict.headline, verdict.recommendation.name],
      ['Keep Postgres, without polling', 'Keep Postgres'],
    );
    assert.deepEqual(verdict.blocks[0].columns, ['Keep Postgres, without polling', 'Move to SQS']);
    assert.equal(verdict.options[0].summary, 'FINAL');
    assert.deepEqual(verdict.borrowed, [{ from: 'Move to SQS', text: 'A dead-letter table.' }]);
    assert.ok(verdict.options.every(({ pros, cons }) => pros.length > 0 && cons.length > 0));
    assert.match(verdictMarkdown(verdict, 2), /Amended from "Keep Postgres":_ Polling was dropped/);
  });

  it('lists no "none" that a model wrote for want of an item', async () => {
    const { verdict } = await ran({ script: judging((reply) => (reply.revisit = ['None.', 'n/a', 'None arrive.'])) });
    assert.deepEqual(verdict.revisit, ['None arrive.']);
  });

  it("gives a factor without the transcript's label", async () => {
    const { verdict } = await ran({
      script: judging((reply) => (reply.factors[0].text = '[A2, unsourced] It retries.')),
    });
    assert.equal(verdict.factors[0].text, 'It retries.');
  });

  it('takes two readings to agree on the base option, however each amends it', async () => {
    let reading = 0;
    const { verdict } = await ran({
      script: judging((reply) => (reply.options.A.amended = [{ name: `Variant ${++reading}`, change: 'It differs.' }])),
    });
    assert.deepEqual([reading, verdict.recommendation.option, verdict.orderMattered], [2, 'A', false]);
  });

  for (const kind of ['argument', 'answers']) {
    it(`holds nothing that was withdrawn in the ${kind}`, async () => {
      const run = await ran({
        script: [
          by('Move to SQS', 'report', (reply) => {
            reply.coreIdea = reply.biggestRisk = 'GONE';
            reply.arguments = [point('GONE', [FOUND]), point('Kept')];
          }),
          by('Move to SQS', kind, (reply, prompt) => {
            if (prompt.includes('B1, withdrawn')) return;
            Object.assign(reply, { withdraws: ['B1'], amendments: ['No relay.'] });
          }),
          judging(() => {}),
        ],
      });
      const [{ prompt, reply }] = run.asked('judgment');
      assert.match(prompt, /\[B1, withdrawn\] GONE\n[^]*No relay\./);
      assert.ok(!JSON.stringify(reply.schema).includes('"B1"'));
      assert.doesNotMatch(JSON.stringify(run.verdict), /GONE|commit together/);
      assert.equal(run.verdict.dissent.text, 'Kept. Kept, in full.');
    });
  }

  for (const [quotes, shown, level] of [
    [[FOUND], true, 'high'],
    [[FOUND], false, 'low'],
    [[], true, 'low'],
  ] as const) {
    it(`has ${level} confidence for a factor with ${quotes.length} quotes that the judge finds shown: ${shown}`, async () => {
      const { verdict } = await ran({ script: judging((reply) => Object.assign(reply.factors[0], { quotes, shown })) });
      assert.equal(verdict.confidence.level, level);
    });
  }

  it('marks the words that a speaker wants changed', async () => {
    const { verdict } = await ran({
      script: on('report', (reply) => (reply.arguments[0].quotes = [{ ...FOUND, wouldChange: true }, FOUND])),
    });
    assert.deepEqual(
      verdict.options[0].quotes.map(({ role }) => role),
      ['problem', undefined],
    );
  });

  it("marks those that the judge's steps would change, whoever quoted them", async () => {
    const { verdict } = await ran({
      script: [
        on('report', (reply) => (reply.arguments[0].quotes = [FOUND])),
        judging((reply) => Object.assign(reply.factors[0], { restsOn: ['B1'], wouldChange: true })),
      ],
    });
    assert.equal(verdict.factors[0].claims[0].quotes[0].role, 'problem');
  });

  for (const protocol of ['court', 'advocates', 'debate', 'challenge']) {
    it(`has the problem, steps, side findings and checks under ${protocol}`, async () => {
      const fill = (_, reply) => {
        if (reply.steps) Object.assign(reply, { steps: [STEP], sideFindings: [{ text: 'A bug.', quotes: [FOUND] }] });
        if (reply.checks) reply.checks = [{ assumption: 'It holds.', check: 'Load it.' }];
      };
      const { verdict } = await ran({ ask: { protocol, setup: { task: 'T' } }, script: [fill, judging(() => {})] });
      assert.match(verdict.problem, /\.problem$/);
      assert.match(verdict.hingesOn, /\.hingesOn$/);
      assert.deepEqual(verdict.verify, [{ claim: 'It holds.', check: 'Load it.' }]);
      assert.deepEqual(verdict.steps[0].files, [
        { path: 'src/queue.js', isNew: false },
        { path: 'src/backoff.js', isNew: true },
      ]);
      assert.match(verdictMarkdown(verdict, 2), /## Found on the way\n\n- A bug\. \(`src\/queue.js:3`\)/);
      assert.doesNotMatch(verdictMarkdown(verdict, 2, 'lists'), /^\|/m);
    });
  }

  it('proposes no steps when there is no judgment', async () => {
    const { verdict } = await ran({ script: on('judgment', (reply) => (reply.steps = [STEP])) });
    assert.deepEqual([verdict.recommendation, verdict.steps], [null, []]);
  });
});

describe('the prompt for a coding agent', () => {
  const script = [
    on('framing', (reply) => (reply.mustHaves = ['Loses no parcel'])),
    judging((reply) => (reply.steps = [STEP])),
  ];

  it('gives the decision, its constraints, and the steps with their files as a proposal', async () => {
    assert.match(
      agentPrompt((await ran({ script })).state),
      /What to do: Keep Postgres[^]*Loses no parcel[^]*nobody has tried them[^]*1\. Poll less often\. \(`src\/queue.js`, new: `src\/backoff.js`\)[^]*Not chosen\n\n- Move to SQS/,
    );
  });

  it("leaves out the recommendation's steps when the user chose otherwise", async () => {
    const run = await ran({ script });
    await run.deliberation.decide({ kind: 'option', option: 'B', reason: 'We run it already.' });
    const prompt = agentPrompt(run.state);
    assert.match(prompt, /What to do: Move to SQS[^]*We run it already[^]*Not chosen\n\n- Keep Postgres/);
    assert.doesNotMatch(prompt, /Poll less often/);
  });

  it('is blank when there is nothing to carry out', async () => assert.equal(agentPrompt((await ran()).state), ''));
});

describe('a court without filler', () => {
  it('lets an advocate rest', async () => {
    const { state } = await ran({ script: on('argument', (reply) => (reply.position = '')) });
    assert.equal(state.segments[0].phases[1].blocks[0].block.lead, 'Rests.');
  });

  it('asks for a last word only from an advocate with a doubt to answer', async () => {
    const run = await ran({ script: on('leaning', (reply) => (reply.doubts = { A: ' ', B: 'Who would run it?' })) });
    const lastWords = run.asked('argument').filter(({ prompt }) => prompt.includes('your last word'));
    assert.equal(lastWords.length, 1);
    assert.match(lastWords[0].prompt, /advocate for "Move to SQS"[^]*Who would run it\?/);
    const none = await ran({ script: on('leaning', (reply) => (reply.doubts = { A: '', B: '' })) });
    assert.deepEqual(titles(none).slice(-2), ['Leaning', 'Judgment']);
  });

  const conceding = by('Move to SQS', 'argument', (reply) => (reply.stance = 'concede'));

  it('asks nothing more of an advocate who concedes, and takes no dissent from it', async () => {
    const options = ['Keep Postgres', 'Move to SQS', 'Redis'];
    const run = await ran({ ask: { options }, script: [conceding, judging((reply) => (reply.dissent = 'B1'))] });
    assert.equal(run.heard.filter(({ prompt }) => prompt.includes('You are the advocate for "Move to SQS"')).length, 2);
    assert.deepEqual([run.verdict.dissent.by, run.verdict.caveats], ['Advocate for Redis', []]);
  });

  it('goes to judgment once only one advocate is left', async () => {
    const run = await ran({ script: [conceding, judging(() => {})] });
    assert.deepEqual([titles(run), run.verdict.dissent], [['Openings', 'Rebuttals', 'Judgment'], null]);
  });
});
