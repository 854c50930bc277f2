import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { charactersPerToken } from '../../../src/adapters/models/anthropic/directory';
import { priceOf } from '../../../src/adapters/models/anthropic/prices';
import { firstCall } from '../../../src/app/deliberate/first-call';
import { updatedPause } from '../../../src/app/deliberate/resuming';
import { settingsFrom } from '../../../src/cli/flags';
import { InputError } from '../../../src/domain/fault';
import { NO_USAGE } from '../../../src/domain/model-call';
import { DEFAULT_SETTINGS } from '../../../src/domain/settings';
import { Rates } from '../../../src/engine/cost/rates';
import { duration, price } from '../../../src/render/estimate';
import { rig } from '../../support/rig';
import { on } from '../../support/scripted';
import { until } from '../../support/until';

type Rig = Awaited<ReturnType<typeof rig>>;

const ask = { protocol: 'advocates' };

async function planOf(run: Rig, setup = {}) {
  await run.deliberation.resume();
  return run.deliberation.plan({ ...run.state.brief!, setup });
}

function changeUsage({ models: { strong } }: Rig, change: (usage) => object) {
  const call = strong.call.bind(strong);
  strong.call = async (...args) => {
    const answer = await call(...args);
    return { ...answer, usage: { ...answer.usage, ...change(answer.usage) } };
  };
}

async function unpriced(options: Parameters<typeof rig>[0] = { ask }) {
  const run = await rig(options);
  for (const model of Object.values(run.models)) model.price = undefined;
  return run;
}

describe('the estimate', () => {
  it('grows with every round, and warns only of the courts that can reach the cap', async () => {
    const run = await rig();
    run.models.strong.price = 3e-6;
    const plans = [];
    for (const rounds of ['2', '3', '5', '10']) plans.push(await planOf(run, { rounds }));
    for (const [index, { estimate }] of plans.slice(1).entries()) {
      assert.ok(estimate.likely.usd > plans[index].estimate.likely.usd * 1.1);
      assert.ok(estimate.most.usd > plans[index].estimate.most.usd * 1.3);
    }
    assert.deepEqual(plans[0].warnings, []);
    assert.match(plans[3].warnings[0], /reach the spending cap of \$5\.00/);
  });

  it('is not passed by a court that takes every round', async () => {
    const run = await rig({
      script: on('leaning', callAnotherRound),
    });
    const { estimate } = await planOf(run, { rounds: '4' });
    const before = run.state.meter;
    await run.deliberation.start({ ...run.state.brief!, setup: { rounds: '4' } });
    assert.equal(run.asked('leaning').length, 4);
    assert.ok(run.state.meter.usd - before.usd <= estimate.most.usd!);
    assert.ok(run.state.meter.calls - before.calls <= estimate.most.calls);
  });

  it("counts at a model's own token rate, and then at the rate that it reports", async () => {
    const first = async (rate?: number) => {
      const run = await rig({ ask });
      Object.assign(run.models.strong, { charactersPerToken: rate });
      return firstCall(run.state.ask, run.state.context, run).estimate.likely.usd!;
    };
    assert.equal(((await first(2.5)) / (await first())).toFixed(1), '1.4');

    const [usual, dense] = [await rig({ ask }), await rig({ ask })];
    changeUsage(dense, ({ input }) => ({ input: input * 2 }));
    const [low, high] = [await planOf(usual), await planOf(dense)].map(({ estimate }) => estimate.likely.usd!);
    assert.equal((high / low).toFixed(1), '2.0');
  });

  it('gives dollars for the priced part of a mixed cast', async () => {
    const run = await rig({ ask: { protocol: 'challenge' } });
    run.models.strong.price = 1e-5;
    run.models.middle.price = undefined;
    assert.match(
      price((await planOf(run)).estimate),
      /^about \$\d\.\d\d, up to \$\d\.\d\d, plus about \d+ calls?.* with no known price$/,
    );
  });

  it('promises no time for an unknown model, and then goes by its measured speed', async () => {
    const now = Date.now;
    let late = 0;
    Date.now = () => now() + late;
    try {
      const minutes = async (oneAtATime: boolean) => {
        const run = await unpriced();
        const { strong } = run.models;
        Object.assign(strong, { oneAtATime, origin: 'http://127.0.0.1:1' });
        const first = firstCall(run.state.ask, run.state.context, run);
        assert.equal(duration(first.estimate), 'time unknown until the model has answered');
        const call = strong.call.bind(strong);
        strong.call = async (...args) => {
          late += 8 * 60_000;
          const answer = await call(...args);
          late += 60_000;
          return answer;
        };
        return (await planOf(run)).estimate.likely.seconds! / 60;
      };
      const [inTurn, sideBySide] = [await minutes(true), await minutes(false)];
      assert.ok(sideBySide > 15 && inTurn > sideBySide * 1.4, `${sideBySide} and ${inTurn} minutes`);
    } finally {
      Date.now = now;
    }
  });
});

describe("a model's speed", () => {
  it('is not measured on a call that waited for another', async () => {
    const run = await rig({ ask });
    let reports = 0;
    run.scripts.push(async ({ kind }) => {
      if (kind === 'report' && ++reports === 1) await until('the other report', () => calls().length === 1);
    });
    const calls = () =>
      run.journal.flatMap((event) => (event.type === 'called' && event.key.includes('reports') ? event : []));
    await run.run();
    assert.deepEqual(
      calls().map(({ measured }) => measured?.writeMs),
      [undefined, undefined],
    );
  });
});

function callAnotherRound(reply, { reply: { schema } }) {
  reply.next = schema.properties.next.enum.at(-1);
}

describe('a price', () => {
  it('is listed for the older Claude models too, each with its token rate', () => {
    const listed = (id: string) => [priceOf(id)?.input, priceOf(id)?.output, charactersPerToken(id)];
    assert.deepEqual(
      ['claude-fable-5', 'claude-fable-5-1', 'claude-opus-4-5-20251101', 'claude-opus-4-7'].map(listed),
      [
        [10, 50, 2.5],
        [10, 50, 2.5],
        [5, 25, 3.5],
        [5, 25, 2.5],
      ],
    );
  });

  it('that the user sets puts a model under the spending cap', async () => {
    const prices = { 'scripted-strong': { input: 100, output: 400 } };
    const run = await unpriced({ ask, settings: { prices, spendCap: 2 } });
    await run.run();
    const { usd, usage, unpriced: uncounted } = run.state.meter;
    assert.match(run.state.pause?.message ?? '', /of the \$2\.00 cap/);
    assert.deepEqual([usd.toFixed(6), uncounted], [((usage.input * 100 + usage.output * 400) / 1e6).toFixed(6), 0]);
  });

  it('that the user sets assumes no discount for the cache unless it gives one', async () => {
    const { strong } = (await unpriced()).models;
    const cost = (own) =>
      new Rates(strong, { ...DEFAULT_SETTINGS, prices: { [strong.id]: own } }).cost({ ...NO_USAGE, cacheRead: 1e6 });
    assert.deepEqual([cost({ input: 2, output: 8 }), cost({ input: 2, output: 8, cacheRead: 0.5 })], [2, 0.5]);
  });

  it('that the service reports is what the meter counts, and the cap holds by it', async () => {
    const run = await unpriced({ settings: { spendCap: 4 } });
    let billed = 0;
    changeUsage(run, ({ input, output }) => {
      const reportedUsd = (input * 60 + output * 240) / 1e6;
      billed += reportedUsd;
      return { reportedUsd };
    });
    assert.ok((await planOf(run)).estimate.likely.usd! > 0);
    await run.run();
    assert.deepEqual([run.state.pause?.cause, run.state.meter.usd], ['cap', billed]);
    assert.ok(billed > 1 && billed <= 4, String(billed));
  });

  it('is read from --price, remembered, and refused when it is not one', () => {
    const earlier = settingsFrom({ model: 'm', price: '$1.25, $10' });
    assert.deepEqual(settingsFrom({ model: 'n', price: '1/2/0.5' }, earlier).prices, {
      m: { input: 1.25, output: 10, cacheRead: undefined },
      n: { input: 1, output: 2, cacheRead: 0.5 },
    });
    for (const given of ['', '3', '3,', '-1,2', 'a,b', '1,2,3,4', 'Infinity,1']) {
      assert.throws(() => settingsFrom({ model: 'm', price: given }), /--price takes/, given);
    }
    assert.throws(() => settingsFrom({ price: '1,2' }), /needs --model/);
  });
});

describe('a cap that changes', () => {
  it('applies to the next call when it is lowered in mid-run', async () => {
    const run = await rig({ ask });
    let spendCap = 5;
    run.ports.settings = () => ({ ...run.settings, spendCap });
    run.scripts.push(on('report', () => (spendCap = 0.0001)));
    await run.run();
    assert.deepEqual([run.state.pause?.cause, run.asked('judgment')], ['cap', []]);
  });

  it('stays as it was while the setting is wrong', async () => {
    const run = await rig({ ask });
    run.scripts.push(({ kind }) => {
      if (kind !== 'report') return;
      run.ports.settings = () => {
        throw new InputError('Half typed.');
      };
    });
    assert.equal((await run.run()).state.stage, 'complete');
  });

  it('overrules an earlier raise at a pause', async () => {
    const run = await rig({ ask, settings: { spendCap: 0.0002 } });
    await run.deliberation.resume();
    await run.deliberation.resume({ usd: run.state.pause!.inquiry!.questions[0].choices[0].value });
    assert.equal(run.state.stage, 'brief');
    run.settings.spendCap = 0.0001;
    await run.run();
    assert.equal(run.state.pause?.cause, 'cap');
  });

  it('is named at the pause in place of the old one', async () => {
    const run = await rig({ ask, settings: { spendCap: 0.0001 } });
    await run.run();
    assert.equal(updatedPause(run.state, run.settings, true), undefined);
    assert.match(updatedPause(run.state, { ...run.settings, spendCap: 8 }, false)!.message, /^The cap is now \$8\.00/);
  });
});
