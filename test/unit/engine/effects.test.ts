import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import * as z from 'zod';
import { perform } from '../../../src/engine/effects';
import { EventLog } from '../../../src/engine/event-log';

const logOver = (events) => new EventLog({ append: async (event) => void events.push(event) }, [...events]);

describe('an effect', () => {
  it('acts once, whichever event a crash follows', async () => {
    const events = [];
    let acts = 0;
    const act = async () => {
      assert.deepEqual(
        events.map(({ type }) => type),
        ['intent'],
      );
      return ++acts;
    };
    assert.equal(await perform(logOver(events), 'key', z.number(), act), 1);
    assert.equal(await perform(logOver(events.slice(0, 1)), 'key', z.number(), act), undefined);
    assert.equal(await perform(logOver(events), 'key', z.number(), act), 1);
    assert.equal(acts, 1);
  });

  it('does not act if its intent cannot be stored', async () => {
    const full = new EventLog({ append: () => Promise.reject(new Error('disk full')) }, []);
    await assert.rejects(
      perform(full, 'key', z.void(), async () => assert.fail('it acted')),
      /disk full/,
    );
  });
});
