import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { afterEach, beforeEach, describe, it } from 'mocha';
import { openModel } from '../../../src/adapters/models';
import { HOSTED, LOCAL, Watchdog } from '../../../src/adapters/models/watchdog';
import { WaitReporter } from '../../../src/cli/session/progress';
import type { Live } from '../../../src/domain/journal/events';
import type { EventLog } from '../../../src/engine/event-log';
import type { Model } from '../../../src/engine/ports/model';
import { StepProgress } from '../../../src/engine/steps/progress';
import { begin, claudeAt, portsWith, runToResult, SCENARIOS } from '../../stand-in/scenarios';
import { CHAT_MODEL, startStandIn, type StandIn } from '../../stand-in/server';
import { faultFrom, KEY, NEVER, QUIETLY, request, withServer } from './requests';

const SECOND = 1000;

describe('on a clock that the test moves', () => {
  const watchdogs: Watchdog[] = [];
  beforeEach(() => mock.timers.enable({ apis: ['setTimeout', 'Date'], now: 1e12 }));
  afterEach(() => {
    for (const watchdog of watchdogs.splice(0)) watchdog.dismiss();
    mock.timers.reset();
  });

  function watched(timeouts = HOSTED, options = {}) {
    const call = { server: 'server', timeouts, outputLimit: 100_000, oneAtATime: timeouts === LOCAL };
    const watchdog = new Watchdog(call, { ...QUIETLY, ...options });
    watchdogs.push(watchdog);
    watchdog.start();
    return watchdog;
  }

  function writeFor(watchdog: Watchdog, seconds: number, eachSecond: string) {
    for (let second = 0; second < seconds; second++) {
      watchdog.heard('writing', eachSecond);
      mock.timers.tick(SECOND);
    }
  }

  it('a hosted model may be silent for four minutes, and not for five', () => {
    const watchdog = watched();
    mock.timers.tick(240 * SECOND);
    assert.equal(watchdog.signal.aborted, false);
    mock.timers.tick(30 * SECOND);
    assert.equal(watchdog.fault?.kind, 'hung');
  });

  it('a retry gets only the time that is left', () => {
    const watchdog = watched(HOSTED, { silentMs: 200 * SECOND });
    mock.timers.tick(70 * SECOND);
    assert.equal(watchdog.fault?.kind, 'hung');
  });

  it('a word a second is a drip from a hosted service, and work from a local one', () => {
    const [hosted, local] = [watched(), watched(LOCAL)];
    writeFor(hosted, 125, 'word ');
    writeFor(local, 3000, 'word ');
    assert.deepEqual([hosted.fault?.kind, local.fault?.kind], ['stalled', undefined]);
  });

  it('a call in a local queue waits for as long as the server works, and is told that it is queued', () => {
    const told = new Set<string>();
    const queued = watched(LOCAL, { onActivity: ({ doing }: { doing: string }) => told.add(doing) });
    writeFor(watched(LOCAL), 3000, 'word ');
    assert.deepEqual([queued.fault, [...told]], [undefined, ['queued']]);
  });

  function speakers(count: number, model: Partial<Model>) {
    const reporter = new WaitReporter();
    const lines: string[] = [];
    const eventLog = { tell: (live: Live) => lines.push(...reporter.linesFor(live)) } as unknown as EventLog;
    const steps = Array.from({ length: count }, (_, n) => {
      const speaker = { id: `${n}`, title: `Speaker ${n}`, seat: n } as Live['speaker'];
      const progress = new StepProgress(eventLog, { key: `${n}`, phase: '', speaker });
      progress.calling(model as Model);
      return progress;
    });
    return { lines, steps };
  }

  it('the terminal tells of a silence once, after 90 seconds, however many speakers wait', () => {
    const { lines, steps } = speakers(12, { id: 'large' });
    mock.timers.tick(89 * SECOND);
    steps[0]!.calling({ id: 'large' } as Model);
    assert.equal(lines.length, 0);
    mock.timers.tick(SECOND);
    assert.equal(lines.length, 1);
    assert.match(lines[0]!, /^Nothing has come from large for over 90 seconds\..*keeps waiting.*Ctrl\+C.*--model/);
  });

  it('the terminal shows that a slow model is working, and calls that no silence', () => {
    const { lines, steps } = speakers(1, { id: 'small', oneAtATime: true });
    for (let second = 1; second <= 100; second++) {
      mock.timers.tick(SECOND);
      steps[0]!.onActivity({ doing: 'writing', characters: second * 4 });
    }
    assert.deepEqual(
      lines,
      [30, 60, 90].map((tokens) => `  Speaker 0: Writing, about ${tokens} tokens so far.`),
    );
  });
});

describe('a service that stops answering', () => {
  let standIn: StandIn;
  beforeEach(async () => (standIn = await startStandIn()));
  afterEach(() => standIn.close());

  const ask = { ...SCENARIOS[0]!, options: ['Postgres', 'SQS', 'Redis', 'Kafka', 'NATS', 'Cron'] };

  async function hosted(timeouts: object) {
    const model = await openModel(
      { provider: 'openai-compatible', baseUrl: standIn.url, key: KEY },
      CHAT_MODEL,
      timeouts,
    );
    return { strong: model, middle: model, fast: model };
  }

  for (const [name, open] of [
    ['Claude', (timeouts: object) => claudeAt(standIn.url, timeouts)],
    ['an OpenAI-compatible one', hosted],
  ] as const) {
    async function pausedBy(fault: 'no-answer' | 'drip', timeouts: object) {
      let models = await open({});
      const deliberation = await begin(portsWith({ models: async () => models }), ask);
      await deliberation.resume();
      standIn.reset();
      standIn.inject(fault, { times: Infinity });
      models = await open(timeouts);
      await runToResult(deliberation);
      return deliberation;
    }

    it(`${name}: six speakers share one wait, and none is tried again`, async () => {
      const { state, events } = await pausedBy('no-answer', { deadlineMs: 500 });
      assert.equal(state.pause?.fault, 'hung');
      const kinds = events.flatMap(({ type }) => (type === 'calling' || type === 'called' ? type : []));
      assert.deepEqual(kinds.slice(-13), ['called', ...Array(6).fill('calling'), ...Array(6).fill('called')]);
    });

    it(`${name}: a drip is tried twice, and then pauses the run`, async () => {
      assert.equal((await pausedBy('drip', { stallMs: 150 })).state.pause?.fault, 'stalled');
      assert.ok(standIn.requests.length > 6 && standIn.requests.length <= 12);
    });

    it(`${name}: a reply that runs past its output limit is cut off`, async () => {
      standIn.inject('runaway');
      assert.equal((await (await open({})).strong.call(request(), QUIETLY)).turn.stop, 'limit');
    });
  }

  for (const provider of ['anthropic', 'openai-compatible'] as const) {
    it(`${provider}: a lookup ends on Stop, or after 15 seconds`, () =>
      withServer(
        () => {},
        async (baseUrl) => {
          const model = await openModel({ provider, baseUrl, key: KEY }, 'any');
          assert.equal((await faultFrom(model.ready(AbortSignal.timeout(50)))).kind, 'stopped');
          const soon = AbortSignal.timeout(50);
          const timeout = mock.method(AbortSignal, 'timeout', () => soon);
          const fault = await faultFrom(model.ready(NEVER)).finally(() => timeout.mock.restore());
          assert.match(fault.message, /sent nothing for 15 seconds/);
        },
      ));
  }

  it('a body that trickles in and is no stream ends at the deadline', () =>
    withServer(
      (_, response) => {
        const timer = setInterval(() => response.write(' '), 10);
        response.writeHead(200, { 'content-type': 'application/json' }).on('close', () => clearInterval(timer));
      },
      async (baseUrl) => {
        const model = await openModel({ provider: 'openai-compatible', baseUrl }, 'any', { deadlineMs: 100 });
        assert.equal((await faultFrom(model.call(request(), QUIETLY))).kind, 'hung');
      },
    ));
});
