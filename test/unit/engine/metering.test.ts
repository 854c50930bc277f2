import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { NO_USAGE } from '../../../src/engine/ports/model';
import { ran, rig } from '../../support/rig';

const ask = { protocol: 'advocates' };

describe('the meter', () => {
  it('estimates what a gateway does not report', async () => {
    const reported = (await ran({ ask })).state.meter.usd;
    const run = await rig({ ask });
    const { strong } = run.models;
    const call = strong.call.bind(strong);
    strong.call = async (...args) => ({ ...(await call(...args)), usage: NO_USAGE });
    await run.run();
    const { usd } = run.state.meter;
    assert.ok(usd > reported * 0.8 && usd < reported * 1.5, `${usd} against ${reported}`);
  });

  it('counts the calls that a crash cut off: one that stored the context, and one that read it', async () => {
    const whole = await ran({ ask });
    const { calls } = whole.state.meter;
    const secondReport = whole.journal.findLastIndex((event) => event.type === 'sent' && event.key.includes('reports'));
    const run = await whole.reopen(secondReport + 1);
    await run.deliberation.resume();
    const lost = run.journal.filter(({ type, fault }) => type === 'called' && fault);
    assert.deepEqual(
      lost.map(({ usage, usd }) => [usage.cacheWrite > 0, usage.cacheRead > 0, usd > 0]),
      [
        [true, false, true],
        [false, true, true],
      ],
    );
    assert.equal(run.state.meter.calls, calls + 2);
  });
});
