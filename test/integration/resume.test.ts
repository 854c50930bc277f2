import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { court } from '../../src/protocols/court';
import { hash } from '../../src/util/hash';
import { anyReply } from '../support/any-reply';
import { FILES, ran, rig } from '../support/rig';

const ASKS = {
  court: { options: ['a', 'b', 'c'] },
  advocates: {},
  debate: { setup: { deep: 'true' } },
  challenge: {},
  review: { job: 'review-document', document: 'README.md' },
};

/** Runs to the result, answering each question as a user might. */
async function finish(run) {
  while (run.state.stage !== 'complete') {
    const { stage, brief, pause } = run.state;
    assert.notEqual(pause?.cause, 'fault', pause?.message);
    const waiting = pause?.cause === 'experiment' ? run.state.experiments.filter(({ result }) => !result) : [];
    for (const { id } of waiting) await run.deliberation.experiments.record(id, 'requests a second: 212');
    const answers = pause?.inquiry?.questions.map(({ id, choices }) => [
      id,
      choices.at(id === 'goOn' ? -1 : 0)?.value ?? 'task',
    ]);
    await (stage === 'brief'
      ? run.deliberation.start(brief)
      : run.deliberation.resume(answers && Object.fromEntries(answers)));
  }
  return run;
}

/** The order in which parallel speakers finish is all that may differ between two runs. */
const outcomeOf = ({ state, folder }) =>
  JSON.parse(JSON.stringify([state.verdict, state.job, state.segments.map(({ phases }) => phases), [...folder.files]]));
const resultOf = ({ state }) => state.verdict ?? state.job.result;
const finished = (journal) => journal.filter(({ type, turn }) => type === 'called' && turn).length;

describe('resuming', () => {
  for (const [protocol, ask] of Object.entries(ASKS)) {
    const begin = (seed) => rig({ ask: { protocol, ...ask }, script: anyReply(seed) });

    it(`${protocol} reaches a result on any replies that fit`, () =>
      fc.assert(
        fc.asyncProperty(fc.nat(), async (seed) => assert.ok(resultOf(await finish(await begin(seed))).headline)),
        { seed: 1, numRuns: 15 },
      ));

    it(`${protocol}, killed after any event, reaches the same result and repeats no finished call`, async () => {
      const whole = await begin(5);
      const disks = [];
      whole.deliberation.listen({
        event: () => (disks[whole.deliberation.events.length] = new Map(whole.folder.files)),
      });
      await finish(whole);
      const events = [...whole.journal];

      for (let kept = 3; kept < events.length; kept++) {
        const run = await begin(5);
        run.journal.splice(0, Infinity, ...events);
        // The disk as it was just before the next event, so a file may be there while the journal says only "writing".
        for (const [path, text] of disks[kept + 1]) run.folder.files.set(path, text);
        await finish(await run.reopen(kept));
        assert.deepEqual(outcomeOf(run), outcomeOf(whole), `after event ${kept}`);
        assert.equal(run.heard.length, whole.heard.length - finished(events.slice(0, kept)), `after event ${kept}`);
      }
    });

    it(`${protocol}, stopped at any moment, does the same`, () =>
      fc.assert(
        fc.asyncProperty(fc.nat(), fc.nat(), async (seed, moment) => {
          const whole = await finish(await begin(seed));
          const run = await begin(seed);
          run.deliberation.listen({
            event: () =>
              void (run.deliberation.events.length === 3 + (moment % whole.journal.length) && run.deliberation.stop()),
          });
          await finish(run);
          assert.deepEqual(outcomeOf(run), outcomeOf(whole));
          assert.equal(
            new Set(run.heard.map(({ text }) => hash(text))).size,
            new Set(whole.heard.map(({ text }) => hash(text))).size,
          );
          assert.equal(run.heard.length, whole.heard.length);
        }),
        { seed: 2, numRuns: 8 },
      ));
  }

  it('under a changed protocol begins a new segment over the old replies', async () => {
    const run = await ran({ files: FILES });
    const calls = run.heard.length;
    run.journal.find(({ type }) => type === 'segment').version = 0;
    await run.reopen(run.journal.findIndex(({ title }) => title === 'Judgment'));
    await run.deliberation.resume();
    assert.deepEqual(
      run.state.segments.map(({ version }) => version),
      [0, court.version],
    );
    assert.deepEqual(
      run.heard.slice(calls).map(({ kind }) => kind),
      ['judgment', 'judgment'],
    );
  });
});
