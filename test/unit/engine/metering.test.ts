import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { NO_USAGE } from '../../../src/domain/model-call';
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
    const { run, whole } = await crashedAmidReports();
    await run.deliberation.resume();
    assert.deepEqual(
      lostIn(run).map(({ usage, usd }) => [usage.cacheWrite > 0, usage.cacheRead > 0, usd > 0]),
      [
        [true, false, true],
        [false, true, true],
      ],
    );
    assert.equal(run.state.meter.calls, whole.calls + 2);
  });

  it('counts them once, also when the first resume pauses before it reaches them', async () => {
    const { run } = await crashedAmidReports();
    run.settings.spendCap = 0.0001;
    await run.deliberation.resume();
    assert.deepEqual([run.state.pause?.cause, lostIn(run).length], ['cap', 2]);

    run.settings.spendCap = 100;
    await run.deliberation.resume();
    assert.deepEqual([run.state.stage, lostIn(run).length], ['complete', 2]);
  });

  it('counts them at the prices of the model that was asked, when the run goes on with another', async () => {
    const { run: same } = await crashedAmidReports();
    await same.deliberation.resume();
    const { run } = await crashedAmidReports();
    for (const model of Object.values(run.models)) Object.assign(model, { id: 'another', cost: () => 0 });
    await run.deliberation.resume();
    const costs = (some) => lostIn(some).map(({ usd, unheardUsd }) => [usd, unheardUsd]);
    assert.deepEqual([run.state.stage, lostIn(run).length, costs(run)], ['complete', 2, costs(same)]);
  });

  it('does not count a call that a full disk kept from being sent', async () => {
    const { calls } = (await ran({ ask })).state.meter;
    const run = await rig({ ask });
    const append = run.ports.journal.append.bind(run.ports.journal);
    run.ports.journal.append = (event) =>
      event.type === 'calling' ? Promise.reject(new Error('Full')) : append(event);
    await run.deliberation.resume();
    assert.deepEqual([run.state.stage, run.heard], ['paused', []]);

    run.ports.journal.append = append;
    await run.run();
    assert.deepEqual([run.state.stage, run.state.meter.calls, lostIn(run)], ['complete', calls, []]);
  });
});

describe('the cap', () => {
  it('counts a reply that was lost in a crash at its longest', async () => {
    const { run: roomy } = await crashedAmidReports();
    await roomy.deliberation.resume();
    const lostPrompts = lostIn(roomy).reduce((sum, { usd }) => sum + usd, 0);
    const { run } = await crashedAmidReports();
    run.settings.spendCap = (await leastCapThatFinishes()) + lostPrompts;

    await run.deliberation.resume();
    assert.equal(run.state.pause?.cause, 'cap');
    assert.match(run.state.pause.message, /Replies lost in a crash may have cost/);
  });
});

async function crashedAmidReports() {
  const run = await ran({ ask });
  const whole = run.state.meter;
  const secondReport = run.journal.findLastIndex((event) => event.type === 'calling' && event.key.includes('reports'));
  return { run: await run.reopen(secondReport + 1), whole };
}

const lostIn = ({ journal }) => journal.filter(({ type, fault }) => type === 'called' && fault);

async function leastCapThatFinishes() {
  for (let spendCap = 0.0002; ; spendCap += 0.0002) {
    if ((await ran({ ask, settings: { spendCap } })).state.stage === 'complete') return spendCap;
  }
}
