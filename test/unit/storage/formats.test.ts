import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { History } from '../../../src/adapters/storage/history';
import { listDeliberations } from '../../../src/app/history/list';
import { latestEntries } from '../../../src/domain/decisions/decision';
import { ADR_KEY, foldAll } from '../../../src/domain/journal/state';
import { folderWith } from '../../support/disk';
import { SHOP } from './journals';

// These files are as their versions wrote them, the journals from runs with scripted replies. Users have such files,
// so a change of format gets a new fixture and these stay as they are.
const FIXTURES = join(__dirname, '../../fixtures/history');

function stored(): History {
  const dir = folderWith();
  cpSync(FIXTURES, dir, { recursive: true });
  return new History(dir);
}

/** `value` with only the keys that `model` has, at any depth. */
function keysOf(model, value) {
  if (Array.isArray(model) && Array.isArray(value)) return value.map((part, index) => keysOf(model[index], part));
  if (!model || !value || typeof model !== 'object') return value;
  return Object.fromEntries(Object.keys(model).map((key) => [key, keysOf(model[key], value[key])]));
}

async function readWhole(id: string) {
  const lines = readFileSync(join(FIXTURES, `${id}.jsonl`), 'utf8')
    .trimEnd()
    .split('\n');
  const { events, damaged } = await stored().read(id);
  assert.deepEqual(damaged, []);
  // An upgrade may add to an event. All that was stored must still be there.
  const titles = (event) =>
    event.type === 'cast' ? { ...event, outline: event.outline.map(({ title }) => title) } : event;
  const written = lines.map((line) => JSON.parse(line));
  assert.deepEqual(keysOf(written, events.map(titles)), written);
  return events;
}

describe('version 1', () => {
  it('of a journal opens whole, down to each field', async () => {
    const { stage, decision, files } = foldAll(await readWhole('court-v1'));
    assert.deepEqual(
      [stage, decision, files[ADR_KEY]],
      ['complete', { kind: 'recommendation' }, 'docs/adr/0005-keep-the-queue-in-postgres.md'],
    );
  });

  it('of a journal is listed as its whole fold would have it', async () => {
    const history = stored();
    const { updatedAt } = foldAll((await history.read('court-v1')).events);
    const found = await listDeliberations(history, { text: 'amazon sqs', folderUris: [SHOP.uri] });
    assert.deepEqual(
      found.map((listed) => [listed.id, listed.title, listed.status, listed.updatedAt, listed.headline]),
      [['court-v1', 'Where should the webhook queue live?', 'complete', updatedAt, 'Keep the queue in Postgres']],
    );
  });

  it('of a decision log opens whole with the optional fields that were added later', async () => {
    const text = readFileSync(join(FIXTURES, '../decisions-v1-extended.jsonl'), 'utf8');
    const history = new History(folderWith({ 'decisions/shop.jsonl': text }));
    const lines = text.trimEnd().split('\n').slice(1);
    assert.deepEqual(
      await history.log(SHOP.uri).entries(),
      lines.map((line) => JSON.parse(line)),
    );
  });

  it('of a decision log opens with its corrections', async () => {
    const entries = latestEntries(await stored().log(SHOP.uri).entries());
    assert.deepEqual(
      entries.map(({ choice, deliberated, path }) => [choice, deliberated, path]),
      [
        ['Keep the queue in Postgres', true, 'docs/adr/0005-keep-the-queue-in-postgres.md'],
        ['Thirty days', false, 'docs/specs/replay.md'],
      ],
    );
  });
});

describe('version 2', () => {
  it('of a journal opens whole, with the calls that a crash cut off', async () => {
    const events = await readWhole('crashed-v2');
    const lost = events.filter((event) => event.type === 'called' && event.unheardUsd);
    assert.deepEqual([foldAll(events).stage, lost.length], ['complete', 2]);
  });
});
