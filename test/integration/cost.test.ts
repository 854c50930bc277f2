import assert from 'node:assert/strict';
import { after, before, beforeEach, describe, it } from 'mocha';
import { firstCall } from '../../src/app/deliberate/first-call';
import type { Ask } from '../../src/domain/deliberation/brief';
import type { Estimate } from '../../src/domain/deliberation/plan';
import type { Settings } from '../../src/domain/settings';
import { bill } from '../stand-in/bill';
import { begin, claudeAt, portsWith, runToResult, SAMPLE_FILES, SCENARIOS } from '../stand-in/scenarios';
import { startStandIn, type StandIn } from '../stand-in/server';
import { memoryFolder } from '../support/memory-folder';

/** Enough to fill the default budget for context. */
const LONG_LOG = Array.from(
  { length: 2200 },
  (_, n) => `Delivery ${n} waited in the queue for ${n % 90} seconds before it was sent.`,
).join('\n');

const [court] = SCENARIOS as [Ask];
const withOptions = (count: number): Ask => ({
  ...court,
  options: Array.from({ length: count }, (_, n) => `Queue number ${n + 1}`),
});

describe('cost, through the SDK', () => {
  let standIn: StandIn;
  before(async () => (standIn = await startStandIn()));
  after(() => standIn.close());
  beforeEach(() => standIn.reset());

  async function open(ask: Ask, { full = false, settings = {} as Partial<Settings> } = {}) {
    const models = await claudeAt(standIn.url);
    const folder = memoryFolder({ ...SAMPLE_FILES, ...(full && { 'docs/log.md': LONG_LOG }) });
    const ports = portsWith({ folder, models: async () => models }, { spendCap: 50, ...settings });
    return { deliberation: await begin(ports, ask, full ? ['docs/log.md'] : []), models, settings: ports.settings() };
  }

  /** The stand-in does little research and takes no optional round, and until it has replied its tokens are taken for Claude's. */
  function assertHolds({ likely, most }: Estimate, actual: number) {
    assert.ok(actual <= most.usd!, `${actual} is over the most, ${most.usd}`);
    assert.ok(
      likely.usd! / 3 <= actual && actual <= likely.usd! * 1.5,
      `${actual} is far from the likely ${likely.usd}`,
    );
  }

  for (const ask of [...SCENARIOS, withOptions(3), withOptions(8)]) {
    const name = `${ask.protocol}${ask.options.length > 2 ? ` with ${ask.options.length} options` : ''}`;

    for (const full of [false, true]) {
      it(`of ${name} over a ${full ? 'full' : 'small'} context lies within its estimates, and is what the meter says`, async () => {
        const { deliberation, models, settings } = await open(ask, { full });
        const first = firstCall(ask, deliberation.state.context, { models, settings });
        await deliberation.resume();
        // Until a call has reported usage, the estimate counts Claude's 2.5 characters a token. The stand-in counts 3.7.
        assertHolds(first.estimate, (bill(standIn.requests) * 3.7) / 2.5);

        if (!ask.document) {
          const brief = deliberation.state.brief!;
          const { estimate } = await deliberation.plan(brief);
          await deliberation.start(brief);
          assertHolds(estimate, bill(standIn.requests.filter(({ tool }) => tool !== 'submit_framing')));
        }
        assert.equal(deliberation.state.stage, 'complete');
        assert.equal(deliberation.state.meter.usd.toFixed(8), bill(standIn.requests).toFixed(8));
      });
    }

    it(`of the context in ${name} is paid by framing and one more call for each model, with ten minutes between phases`, async () => {
      const { deliberation } = await open(ask);
      deliberation.listen({
        event: ({ type }) => (type === 'phase' || type === 'verdict') && standIn.advance(10 * 60_000),
      });
      standIn.options.firstTokenMs = 10;
      await runToResult(deliberation);
      if (ask.options.length > 1) await deliberation.amend({ kind: 'follow-up', text: 'What if the load doubles?' });
      standIn.options.firstTokenMs = 0;

      assert.equal(deliberation.state.stage, 'complete');
      const inFull = standIn.requests
        .filter(
          ({ tool, system, usage }) =>
            tool !== 'submit_framing' && system.includes('From the workspace') && !usage!.cacheRead,
        )
        .map(({ model }) => model);
      assert.deepEqual(inFull, [...new Set(inFull)]);
    });
  }

  it('counts failed attempts, of which only the output is estimated', async () => {
    const { deliberation } = await open(court);
    for (const fault of ['cut', 'stream-error', 'output-limit', 'overloaded'] as const) standIn.inject(fault);
    await runToResult(deliberation);
    const { usd, calls, usage } = deliberation.state.meter;
    assert.equal(calls, standIn.requests.length);
    assert.equal(
      usage.input,
      standIn.requests.reduce((sum, request) => sum + (request.usage?.input ?? 0), 0),
    );
    assert.ok(Math.abs(usd / bill(standIn.requests) - 1) < 0.01);
  });

  it('never passes the cap, even when replies run to their limit and the cache has lapsed', async () => {
    const stages = new Set<string>();
    for (const spendCap of [0.05, 0.3, 0.6, 1, 1.5, 2.5, 4, 8]) {
      standIn.reset();
      let calls = 0;
      standIn.inject('output-limit', { when: () => ++calls % 3 === 0, times: Infinity });
      const { deliberation } = await open(withOptions(3), { settings: { spendCap } });
      deliberation.listen({ event: ({ type }) => type === 'phase' && standIn.advance(2 * 60 * 60_000) });
      await runToResult(deliberation);
      assert.ok(bill(standIn.requests) <= spendCap, `${bill(standIn.requests)} is over ${spendCap}`);
      stages.add(deliberation.state.pause?.cause ?? deliberation.state.stage);
    }
    assert.deepEqual(stages, new Set(['cap', 'complete']));
  });
});
