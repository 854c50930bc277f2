import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { JournalEvent } from '../../../src/domain/journal/events';
import { migrateEvent } from '../../../src/domain/journal/migrate';
import { agendaOf, foldAll } from '../../../src/domain/journal/state';
import { agentPrompt } from '../../../src/render/agents';
import { ran, rig } from '../../support/rig';

// Each was written by the release that has its version, from scripted replies.
const JOURNALS = {
  court: 'history/court-v1',
  crashed: 'history/crashed-v2',
  advocates: 'journals-v2/advocates',
  debate: 'journals-v2/debate',
  challenge: 'journals-v2/challenge',
  review: 'journals-v2/review',
  experiment: 'journal-v3',
};

const upgraded = (events) => events.flatMap(migrateEvent).map((event) => JournalEvent.parse(event));

function read(name: keyof typeof JOURNALS) {
  const text = readFileSync(join(__dirname, '../../fixtures', `${JOURNALS[name]}.jsonl`), 'utf8');
  return upgraded(
    text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
}

describe('a stored journal', () => {
  it('tells pasted text from a file', () => {
    const { context, segments } = foldAll(read('advocates'));
    const { quotes } = segments[0].phases[0].blocks[0].block.claims[0];
    assert.deepEqual(
      quotes.map(({ origin }) => origin),
      [undefined, 'pasted'],
    );
    assert.equal(context.items.find(({ kind }) => kind === 'pasted').origin, 'pasted');
  });

  it('has a flag where it had a sentence, and a role where it had a colour', () => {
    assert.equal(foldAll(read('advocates')).verdict.orderMattered, true);
    const lists = foldAll(read('debate')).verdict.blocks;
    assert.equal(lists.find(({ title }) => title === 'Survived').role, 'upheld');
    assert.equal(lists.find(({ title }) => title.startsWith('Tensions')).role, 'unresolved');
  });

  it("has cons where it had a drawback, and warns a coding agent of the chosen option's", () => {
    const state = foldAll(read('advocates'));
    const rival = state.verdict.options.find(({ id }) => id !== state.verdict.recommendation.option);
    assert.deepEqual(rival.cons, [rival.drawback]);
    const prompt = agentPrompt({ ...state, decision: { kind: 'option', option: rival.id, reason: '' } });
    assert.ok(prompt.includes(`## Watch out for\n\n- ${rival.drawback}`), prompt);
  });

  it('of a document command is a job, with its agenda and what was chosen', () => {
    const state = foldAll(read('review'));
    assert.deepEqual(state.job.request, { job: 'review-document', document: 'README.md' });
    assert.deepEqual([state.stage, state.verdict, agendaOf(state).headline], ['complete', undefined, '1 finding']);
    assert.equal(state.settlements['1'].status, 'chosen');
  });

  it('of version 3 keeps its experiment, the ruling on it, and a what-if', () => {
    const { experiments, verdict, setAside } = foldAll(read('experiment'));
    assert.deepEqual(
      [experiments[0].result.source.text, verdict.headline, setAside[0].amendment.kind],
      ['deliveries a second: 212', 'Move to SQS', 'what-if'],
    );
  });

  for (const name of Object.keys(JOURNALS)) {
    it(`${name}, wherever it stopped, resumes to a result`, async () => {
      const events = read(name);
      for (const [index, { type }] of events.entries()) {
        if (!['asked', 'requested', 'framed', 'phase', 'step'].includes(type)) continue;
        const run = await rig();
        run.journal.splice(0, Infinity, ...events);
        await (await run.reopen(index + 1)).run();
        assert.equal(run.state.stage, 'complete', `after event ${index}: ${run.state.pause?.message}`);
      }
    });
  }

  it('keeps the events that were added to it on resuming as they are', async () => {
    for (const protocol of ['court', 'debate']) {
      const { journal } = await ran({ ask: { protocol } });
      assert.deepEqual(upgraded(journal), journal);
    }
  });
});
