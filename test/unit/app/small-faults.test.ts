import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { printable } from '../../../src/cli/terminal';
import { foldAll } from '../../../src/domain/journal/state';
import { inline } from '../../../src/util/markdown';
import { ran, rig } from '../../support/rig';

const OVERRIDE = '\u202E';

describe('small faults', () => {
  it("a direction override in a model's words reaches no result, and one in a file no line of output", async () => {
    const { verdict } = await ran({
      script: ({ kind }, reply) => {
        if (kind === 'judgment') reply.summary = `Safe ${OVERRIDE}efasnu.`;
      },
    });
    assert.match(JSON.stringify(verdict), /Safe efasnu/);
    assert.ok(!JSON.stringify(verdict).includes(OVERRIDE));
    assert.deepEqual([printable(`a${OVERRIDE}b\u2066`), inline(`a${OVERRIDE}b\u2066`)], ['ab', 'ab']);
  });

  it('a clock that is set back takes nothing off the time', async () => {
    const { journal } = await ran();
    assert.equal(foldAll(journal.map((event, index) => ({ ...event, at: 1e9 - index * 1000 }))).meter.ms, 0);
  });

  it('an option with a summary and no name stops the start', async () => {
    const { deliberation } = await rig();
    await deliberation.resume();
    const brief = deliberation.state.brief!;
    const options = [...brief.options, { id: 'Z', name: ' ', summary: 'Use both.', included: true }];
    await assert.rejects(deliberation.start({ ...brief, options }), /Option Z has no name/);
  });

  it("an answer is shown before its rival's has come", async () => {
    const { journal } = await ran({
      script: ({ kind }, reply) => {
        if (kind === 'questions') reply.further = [{ question: 'And at peak?', to: ['A', 'B'] }];
      },
    });
    const counts = journal.flatMap((event) =>
      event.type === 'shown' && event.block.kind === 'examination' && event.block.addressees.length === 2
        ? [[event.block.answers.length, event.block.addressees.length]]
        : [],
    );
    assert.deepEqual(counts.slice(0, 3), [
      [0, 2],
      [1, 2],
      [2, 2],
    ]);
  });
});
