import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { summaryMarkdown } from '../../../src/render/deliberation';
import { FOUND, rig } from '../../support/rig';
import { on } from '../../support/scripted';

async function framed(quickAnswer: object, ask = {}, experiments: object[] = []) {
  const findings = [{ kind: 'today', headline: 'One commit covers both', text: '', quotes: [FOUND] }];
  const run = await rig({
    ask,
    script: on('framing', (reply) => Object.assign(reply, { quickAnswer, findings, experiments })),
  });
  await run.deliberation.resume();
  return run;
}
const KEEP = { option: 'Keep Postgres', text: 'Keep it. It is enough.' };
const PROPOSAL = {
  question: 'How many deliveries a second does the table take?',
  outcomes: [
    { result: 'Over 500', favours: 'Keep Postgres' },
    { result: 'Under 500', favours: 'Move to SQS' },
  ],
  command: 'node bench.js',
  seconds: 5,
};
const FIGURE = 'deliveries a second: 212';

describe('the quick answer', () => {
  it('becomes the result with no further call, and says that nobody argued', async () => {
    const run = await (await framed(KEEP)).run({ quick: true });
    assert.deepEqual([run.heard.length, run.verdict.recommendation], [1, { name: 'Keep Postgres', option: 'A' }]);
    assert.match(summaryMarkdown(run.state), /Nobody argued[^]*It is enough[^]*One commit covers both/);
    assert.doesNotMatch(summaryMarkdown(run.state), /Deliberated by|Confidence/);
  });

  it('is logged as not deliberated, and can be debated after all', async () => {
    const run = await (await framed(KEEP)).run({ quick: true });
    await run.deliberation.decide({ kind: 'recommendation' });
    assert.equal(run.log.at(-1).deliberated, false);
    await run.deliberation.returnTo(0);
    await run.run();
    assert.deepEqual([run.asked('framing').length, run.asked('report').length, run.state.stage], [1, 2, 'complete']);
  });

  it('needs no second option', async () => {
    const run = await (await framed({ option: '', text: KEEP.text }, { options: [] })).run({ quick: true });
    assert.equal(run.verdict.recommendation.name, 'Keep it');
  });

  it('keeps nothing of a figure that is refused for want of a second option', async () => {
    const run = await (await framed({ option: '', text: KEEP.text }, { options: [] })).run({ quick: true });
    const events = run.journal.length;
    await assert.rejects(run.deliberation.amend({ kind: 'evidence', text: FIGURE }), /at least two options/);
    assert.deepEqual(run.journal.slice(events), []);
  });

  it('does not pass to an option that the user wrote over its own', async () => {
    const run = await framed(KEEP);
    const { options } = run.state.brief;
    await run.run({ quick: true, options: options.with(0, { ...options[0], name: 'Kafka' }) });
    assert.equal(run.verdict.recommendation.name, 'Keep Postgres');
  });

  it('stands through a follow-up, and is argued under a changed constraint', async () => {
    const run = await (await framed(KEEP)).run({ quick: true });
    const before = run.verdict;
    await run.deliberation.amend({ kind: 'follow-up', text: 'Why?' });
    assert.deepEqual([run.verdict, run.asked('report').length], [before, 0]);
    await run.deliberation.amend({ kind: 'constraint', text: 'Ten times the load.' });
    assert.equal(run.asked('report').length, 2);
    assert.doesNotMatch(run.verdict.caveats.join(), /quick answer/);
  });

  it('lists an experiment that was not run as still to verify', async () => {
    const run = await (await framed(KEEP, {}, [PROPOSAL])).run({ quick: true });
    assert.deepEqual(
      run.verdict.verify.map(({ claim }) => claim),
      [PROPOSAL.question],
    );
  });

  it("is argued once the user has an experiment's result weighed", async () => {
    const run = await (await framed(KEEP, {}, [PROPOSAL])).run({ quick: true });
    await run.deliberation.experiments.record('E1', FIGURE);
    await run.deliberation.weighEvidence();
    const heardIt = (kind: string) => run.asked(kind).map(({ prompt }) => prompt.includes(FIGURE));
    assert.deepEqual(heardIt('report'), [true, true]);
    assert.deepEqual(heardIt('judgment'), [true, true]);
    assert.deepEqual(run.verdict.measurements, [
      { id: 'E1', question: PROPOSAL.question, command: '', figures: FIGURE },
    ]);
    assert.doesNotMatch(run.verdict.caveats.join(), /quick answer/);
  });
});
