import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { quoteCounts } from '../../../src/domain/journal/segments';
import { foldAll } from '../../../src/domain/journal/state';
import { FOUND, ran } from '../../support/rig';
import { on } from '../../support/scripted';

describe('the fold', () => {
  it("keeps a phase's speeches when the line that began it is lost", async () => {
    const { journal, state } = await ran();
    const damaged = foldAll(journal.filter(({ type }) => type !== 'phase'));
    const blocks = ({ segments }) => segments[0].phases.map((phase) => phase.blocks);
    assert.deepEqual(blocks(damaged), blocks(state));
    assert.deepEqual(quoteCounts(damaged), quoteCounts(state));
  });
});

describe('the count of quotes', () => {
  for (const remembered of [true, false]) {
    it(`has each once after evidence on a verdict ${remembered ? 'with' : 'without'} a transcript`, async () => {
      const run = await ran({ script: on('report', (reply) => (reply.arguments[0].quotes = [FOUND])) });
      if (!remembered) delete run.journal.find((event) => event.type === 'verdict')!.memory;
      await (await run.reopen()).deliberation.amend({ kind: 'evidence', text: 'It takes 212 a second.' });
      assert.deepEqual(quoteCounts(run.state), { found: 2, struck: 0 });
    });
  }
});
