import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { History } from '../../../src/adapters/storage/history';
import { latestEntries } from '../../../src/domain/decisions/decision';
import { folderWith } from '../../support/disk';
import { SHOP } from './journals';

const decision = (id: string, choice = 'Postgres') => ({
  id,
  deliberation: 'a',
  at: 1,
  question: 'Which?',
  choice,
  reason: '',
  deliberated: true,
});

async function begun() {
  const dir = folderWith();
  const log = new History(dir).log(SHOP.uri);
  await log.record(decision('first'));
  return { dir, log, file: join(dir, 'decisions', readdirSync(join(dir, 'decisions'))[0]) };
}

describe('the decision log', () => {
  it('takes a correction in place, and keeps each folder apart', async () => {
    const { dir, log, file } = await begun();
    await log.record(decision('second'));
    await log.record(decision('first', 'SQS'));
    assert.deepEqual(latestEntries(await log.entries()), [decision('first', 'SQS'), decision('second')]);
    assert.deepEqual(await new History(dir).log('file:///other').entries(), []);
    assert.equal(statSync(file).mode & 0o777, 0o600);
  });

  it('loses nothing when several windows write at once', async () => {
    const dir = folderWith();
    const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
    await Promise.all(ids.map((id) => new History(dir).log(SHOP.uri).record(decision(id))));
    assert.deepEqual((await new History(dir).log(SHOP.uri).entries()).map(({ id }) => id).sort(), ids);
  });

  it('continues past a corrupt line and a torn one', async () => {
    const { log, file } = await begun();
    appendFileSync(file, 'garbage\n{"id":"to');
    await log.record(decision('second'));
    assert.deepEqual(await log.entries(), [decision('first'), decision('second')]);
  });

  it('refuses a newer version and leaves it whole', async () => {
    const { log, file } = await begun();
    writeFileSync(file, '{"version":2}\n{"to');
    await assert.rejects(log.entries(), /newer version/);
    await assert.rejects(log.record(decision('second')), /newer version/);
    assert.equal(readFileSync(file, 'utf8'), '{"version":2}\n{"to');
  });
});
