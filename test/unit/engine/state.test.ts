import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { quoteCounts } from '../../../src/domain/quote-counts';
import { foldAll } from '../../../src/domain/state';
import { ran } from '../../support/rig';

describe('the fold', () => {
  it("keeps a phase's speeches when the line that began it is lost", async () => {
    const { journal, state } = await ran();
    const damaged = foldAll(journal.filter(({ type }) => type !== 'phase'));
    const blocks = ({ segments }) => segments[0].phases.map((phase) => phase.blocks);
    assert.deepEqual(blocks(damaged), blocks(state));
    assert.deepEqual(quoteCounts(damaged), quoteCounts(state));
  });
});
