import assert from 'node:assert/strict';
import { before, describe, it } from 'mocha';
import type { Timeouts } from '../../src/adapters/models/watchdog';
import type { Deliberation } from '../../src/app/deliberate/deliberation';
import type { Ask } from '../../src/domain/deliberation/brief';
import { remedyIn, type FaultKind } from '../../src/domain/fault';
import { progressOf } from '../../src/domain/journal/state';
import type { Models } from '../../src/engine/ports/model';
import { begin, claudeAt, isReply, portsWith, runToResult, SCENARIOS, stepOf } from '../stand-in/scenarios';
import { startStandIn, type FaultName, type Recorded, type StandIn } from '../stand-in/server';
import { until } from '../support/until';

/** What the user is told while the call is made again. */
const RETRYABLE: Partial<Record<FaultName, RegExp>> = {
  'rate-limit': /limiting the rate/,
  'rate-limit-with-wait': /limiting the rate/,
  'server-error': /error 500/,
  overloaded: /overloaded/,
  'stream-error': /overloaded/,
  cut: /broke off/,
  unfinished: /broke off/,
  stall: /no real progress/,
  pings: /no real progress/,
  empty: /No reply/,
  'output-limit': /output limit/,
  'invalid-json': /not valid JSON/,
  'wrong-tool': /wrong tool/,
  unfit: /did not fit/,
};

const IMPATIENCE: Partial<Record<FaultName, Partial<Timeouts>>> = {
  stall: { stallMs: 400 },
  pings: { stallMs: 400 },
};

const PERMANENT: [FaultName, FaultKind, RegExp][] = [
  ['key', 'key', /Set API Key/],
  ['billing', 'billing', /Add credit/],
  ['model', 'model', /Choose Model/],
  ['window', 'window', /larger window/],
  ['refusal', 'refusal', /Reword/],
];

const OTHER_MODELS = { strong: 'claude-opus-5-5', middle: 'claude-sonnet-5-5', fast: 'claude-haiku-4-5' };

/** One deliberation against a stand-in of its own. */
class Trial {
  deliberation!: Deliberation;
  models!: Models;
  readonly waits: number[] = [];
  /** The reason for each retry that the user was shown, by the place in the run. */
  readonly retries = new Map<string, string[]>();
  /** The places that a fault has met. */
  readonly met = new Set<string>();

  constructor(readonly standIn: StandIn) {}

  get phase(): string {
    return progressOf(this.deliberation.state)?.phases.at(-1)?.key ?? 'framing';
  }

  /** A phase can hold two kinds of call, such as the judge's questions and their answers. */
  placeOf({ tool }: Recorded): string {
    return `${this.phase} ${tool}`;
  }

  /** Fails the first call at each place. */
  injectEverywhere(fault: FaultName): void {
    const when = (request: Recorded) => this.met.size < this.met.add(this.placeOf(request)).size;
    this.standIn.inject(fault, { when, times: Infinity });
  }

  get replies(): string[] {
    return this.standIn.requests.filter(isReply).map(stepOf).toSorted();
  }

  count(fault: FaultKind): number {
    return this.deliberation.events.filter((event) => event.type === 'called' && event.fault === fault).length;
  }
}

async function withTrial(ask: Ask, test: (trial: Trial) => Promise<void>, timeouts?: Partial<Timeouts>): Promise<void> {
  const trial = new Trial(await startStandIn());
  try {
    trial.models = await claudeAt(trial.standIn.url, timeouts);
    const ports = portsWith({ models: async () => trial.models, sleep: async (ms) => void trial.waits.push(ms) });
    trial.deliberation = await begin(ports, ask);
    trial.deliberation.listen({
      live: ({ retry }) =>
        retry && trial.retries.set(trial.phase, [...(trial.retries.get(trial.phase) ?? []), retry.reason]),
    });
    await test(trial);
  } finally {
    await trial.standIn.close();
  }
}

describe('faults at every phase of every protocol, through the SDK', () => {
  const clean = new Map<Ask, { replies: string[]; requests: number; places: Set<string>; verdict: unknown }>();

  /** The protocols run side by side, so that their stalls are waited out together. */
  const inEveryProtocol = (test: (trial: Trial, ask: Ask) => Promise<void>, timeouts?: Partial<Timeouts>) =>
    Promise.all(SCENARIOS.map((ask) => withTrial(ask, (trial) => test(trial, ask), timeouts)));

  function assertSameResult({ deliberation: { state }, met }: Trial, ask: Ask) {
    assert.equal(state.stage, 'complete', `${ask.protocol}: ${state.pause?.message}`);
    assert.deepEqual(state.verdict, clean.get(ask)!.verdict);
    assert.deepEqual(met, clean.get(ask)!.places);
  }

  before(() =>
    inEveryProtocol(async (trial, ask) => {
      const { standIn, deliberation, met } = trial;
      standIn.script((request) => void met.add(trial.placeOf(request)));
      await runToResult(deliberation);
      assert.equal(deliberation.state.stage, 'complete', `${ask.protocol}: ${deliberation.state.pause?.message}`);
      assert.equal(trial.retries.size, 0);
      clean.set(ask, {
        replies: trial.replies,
        requests: standIn.requests.length,
        places: met,
        verdict: deliberation.state.verdict,
      });
    }),
  );

  for (const [fault, reason] of Object.entries(RETRYABLE) as [FaultName, RegExp][]) {
    it(`${fault} is retried in view, and only the failed call is repeated`, () =>
      inEveryProtocol(async (trial, ask) => {
        trial.injectEverywhere(fault);
        await runToResult(trial.deliberation);
        assertSameResult(trial, ask);

        // On a busy machine a sound call can outlast the short deadlines too. That is then a stall like any other.
        const failed = Math.max(trial.met.size, trial.count('stalled'));
        assert.ok(trial.standIn.requests.length <= clean.get(ask)!.requests + failed);
        assert.deepEqual([...new Set(trial.replies)], clean.get(ask)!.replies);
        assert.ok(trial.replies.length <= clean.get(ask)!.replies.length + failed - trial.met.size);

        for (const place of trial.met) assert.match(String(trial.retries.get(place.split(' ')[0]!)), reason);
        if (fault === 'rate-limit-with-wait') assert.deepEqual(new Set(trial.waits), new Set([1000]));
      }, IMPATIENCE[fault]));
  }

  for (const [fault, kind, remedy] of PERMANENT) {
    it(`${fault} pauses with its own remedy, and the run goes on with another model`, () =>
      inEveryProtocol(async (trial, ask) => {
        const { standIn, deliberation } = trial;
        const choices = [await claudeAt(standIn.url, {}, OTHER_MODELS), trial.models];
        trial.injectEverywhere(fault);
        await runToResult(deliberation);
        for (let pauses = 0; pauses < clean.get(ask)!.places.size; pauses++) {
          assert.equal(deliberation.state.pause?.fault, kind);
          assert.match(remedyIn('editor', deliberation.state.pause.remedy), remedy);
          const failed = standIn.requests.findLast((request) => request.fault)!;
          trial.models = choices[pauses % 2]!;
          await runToResult(deliberation);
          const again = standIn.requests.find((request) => stepOf(request) === stepOf(failed) && isReply(request));
          assert.notEqual(again!.model, failed.model);
        }
        assertSameResult(trial, ask);
        assert.deepEqual(trial.replies, clean.get(ask)!.replies);
        assert.deepEqual(trial.waits, []);
      }));
  }

  for (const fault of ['overloaded', 'invalid-json'] as const) {
    it(`${fault} that does not pass pauses the run after a few tries, and a retry goes on`, () =>
      inEveryProtocol(async (trial, ask) => {
        const { standIn, deliberation } = trial;
        const lift = standIn.inject(fault, { when: () => trial.phase !== 'framing', times: Infinity });
        await runToResult(deliberation);
        assert.equal(deliberation.state.pause?.fault, fault === 'overloaded' ? fault : 'reply');
        assert.ok(standIn.requests.filter(({ tool }) => tool !== 'submit_framing').length <= 3 * 5);
        lift();
        await runToResult(deliberation);
        assert.deepEqual(deliberation.state.verdict, clean.get(ask)!.verdict);
      }));
  }

  it('Stop aborts every open request, and resuming repeats no finished step', () =>
    inEveryProtocol(async (trial, ask) => {
      const { standIn, deliberation, met } = trial;
      standIn.inject('stall', { when: (request) => !met.has(trial.placeOf(request)), times: Infinity });
      let running = runToResult(deliberation);
      while (met.size < clean.get(ask)!.places.size) {
        const stalled = await until('every speaker to be streaming', () => {
          const open = standIn.requests.filter(({ fault, begunAt, endedAt }) => fault && begunAt && !endedAt);
          return open.length > 0 && open.length === deliberation.live.length ? open : undefined;
        });
        met.add(trial.placeOf(stalled[0]!));
        await deliberation.stop();
        await running;
        assert.equal(deliberation.state.pause?.cause, 'stopped');
        await until('the requests to close', () => stalled.every(({ abandoned }) => abandoned));
        running = runToResult(deliberation);
      }
      await running;
      assertSameResult(trial, ask);
      assert.deepEqual(trial.replies, clean.get(ask)!.replies);
    }));

  it('a web search that is turned off costs a caveat and not the run', () =>
    withTrial(SCENARIOS[1]!, async ({ standIn, deliberation }) => {
      standIn.inject('no-web-search', { when: ({ text }) => text.includes('web_search'), times: Infinity });
      await deliberation.resume();
      await deliberation.start({ ...deliberation.state.brief!, webSearch: true });
      assert.match(String(deliberation.state.verdict?.caveats), /Web search is turned off/);
    }));
});
