import assert from 'node:assert/strict';
import { after, before, beforeEach, describe, it } from 'mocha';
import { listModels, openModel } from '../../../src/adapters/models';
import type { FaultKind } from '../../../src/domain/fault';
import { NO_USAGE } from '../../../src/domain/model-call';
import type { Exchange } from '../../../src/engine/ports/model';
import { startStandIn, ToolCall, type FaultName, type StandIn } from '../../stand-in/server';
import { until } from '../../support/until';
import { faultFrom, KEY, NEVER, PREFIX, QUIETLY, request, withServer } from './requests';

describe('the Anthropic adapter', () => {
  let standIn: StandIn;
  before(async () => (standIn = await startStandIn({ key: KEY })));
  after(() => standIn.close());
  beforeEach(() => {
    standIn.reset();
    Object.assign(standIn.options, { listsModels: true, firstTokenMs: 0 });
  });

  const claude = (id = 'claude-opus-5-6', timeouts = {}) =>
    openModel({ provider: 'anthropic', baseUrl: standIn.url, key: KEY }, id, timeouts);

  it('streams the reply, unfinished strings included, and reports what the service billed', async () => {
    const seen: string[] = [];
    const { turn, usage } = await (
      await claude()
    ).call(request(), { signal: NEVER, onReply: (json) => seen.push(json) });
    const [sent] = standIn.requests;
    assert.deepEqual(
      turn.calls.map(({ name, input }) => new ToolCall(name, input)),
      [sent!.answer],
    );
    assert.ok(seen.length > 1 && seen.every((json) => seen.at(-1)!.startsWith(json)));
    assert.deepEqual({ cacheWriteBrief: 0, ...usage }, sent!.usage);
    assert.ok(sent!.body.tools.every((tool: { eager_input_streaming: boolean }) => tool.eager_input_streaming));
  });

  it('asks an older model for no adaptive thinking, with or without a Models API', async () => {
    for (const listsModels of [true, false]) {
      standIn.options.listsModels = listsModels;
      const [older, newer] = [await claude('claude-haiku-4-5-20251001'), await claude('claude-sonnet-5')];
      assert.equal((await older.ready(NEVER)).window, listsModels ? 200_000 : undefined);
      await newer.ready(NEVER);
      assert.deepEqual([older.thinks, newer.thinks], [false, true]);
      assert.equal((await older.call(request(), QUIETLY)).turn.stop, 'done');
    }
  });

  it('finds a wrong key, an unknown model and a server that is down before any text is sent', async () => {
    const wrong = await openModel({ provider: 'anthropic', baseUrl: standIn.url, key: 'another' }, 'claude-opus-5-6');
    assert.equal((await faultFrom(wrong.ready(NEVER))).kind, 'key');
    assert.match((await faultFrom((await claude('opus')).ready(NEVER))).message, /no model named opus/);
    const gone = await startStandIn();
    await gone.close();
    const down = await openModel({ provider: 'anthropic', baseUrl: gone.url, key: KEY }, 'claude-opus-5-6');
    assert.match((await faultFrom(down.ready(NEVER))).message, /Could not reach 127\.0\.0\.1:\d+: nothing listens/);
    assert.equal(standIn.requests.length, 0);
  });

  it('lists the models with their prices', async () => {
    const [first] = await listModels({ provider: 'anthropic', baseUrl: `${standIn.url}/v1/`, key: KEY }, NEVER);
    assert.equal(first?.id, 'claude-opus-5-6');
    assert.match(first.detail, /\$4 in, \$20 out.*1,000,000/);
  });

  describe('faults', () => {
    const KINDS: Partial<Record<FaultName, FaultKind>> = {
      'rate-limit': 'rate-limit',
      'server-error': 'overloaded',
      overloaded: 'overloaded',
      key: 'key',
      forbidden: 'key',
      billing: 'billing',
      'spend-limit': 'billing',
      'own-spend-limit': 'billing',
      model: 'model',
      retention: 'model',
      window: 'window',
      'too-large': 'window',
      'window-filled': 'window',
      'no-web-search': 'request',
      refusal: 'refusal',
      'schema-failed': 'cut',
      cut: 'cut',
    };

    it('gives each its kind and a message of its own, after exactly one request', async () => {
      const model = await claude();
      const messages = new Set<string>();
      for (const [name, kind] of Object.entries(KINDS)) {
        standIn.inject(name as FaultName);
        const fault = await faultFrom(model.call(request(), QUIETLY));
        assert.equal(fault.kind, kind, name);
        messages.add(fault.message);
      }
      assert.equal(messages.size, Object.keys(KINDS).length);
      assert.equal(standIn.requests.length, messages.size);
    });

    it('passes on how long the service asks to wait', async () => {
      standIn.inject('rate-limit-with-wait');
      assert.equal((await faultFrom((await claude()).call(request(), QUIETLY))).details.retryAfterMs, 1000);
    });

    for (const [name, timeouts, message] of [
      ['stream-error', {}, /overloaded/],
      ['cut', {}, /broke off/],
      ['unfinished', {}, /broke off/],
      ['stall', { stallMs: 400 }, /no real progress for 0.4 seconds/],
      ['pings', { stallMs: 400 }, /no real progress/],
    ] as const) {
      it(`counts what was paid for before ${name}, and leaves no request open`, async () => {
        standIn.inject(name);
        const fault = await faultFrom((await claude(undefined, timeouts)).call(request(), QUIETLY));
        assert.match(fault.message, message);
        assert.ok(fault.retryable);
        assert.equal(fault.details.usage?.cacheWrite, standIn.requests[0]!.usage!.cacheWrite);
        assert.ok(fault.details.usage.output > 20);
        await until('the request to close', () => standIn.open === 0);
      });
    }

    for (const ending of ['drops', 'keeps open'] as const) {
      it(`keeps a whole reply from a gateway that then ${ending} the connection`, () => {
        const call = { id: 'a', name: 'submit_view', input: { text: 'Yes.' } };
        const stream = [
          { type: 'message_start', message: { usage: { input_tokens: 9 } } },
          { type: 'content_block_start', index: 0, content_block: { type: 'tool_use', ...call } },
          { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 3 } },
          { type: 'message_stop' },
        ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
        return withServer(
          (_, response) =>
            response
              .writeHead(200, { 'content-type': 'text/event-stream' })
              .write(stream.join(''), () => ending === 'drops' && response.socket?.end()),
          async (baseUrl) => {
            const model = await openModel({ provider: 'anthropic', baseUrl, key: KEY }, 'any', { stallMs: 2000 });
            assert.deepEqual((await model.call(request(), QUIETLY)).turn.calls, [call]);
          },
        );
      });
    }

    it('gives up on a request that is never answered', async () => {
      standIn.inject('no-answer');
      assert.equal(
        (await faultFrom((await claude(undefined, { deadlineMs: 50 })).call(request(), QUIETLY))).kind,
        'hung',
      );
    });

    it('closes the request on Stop, and still counts it', async () => {
      standIn.inject('stall');
      const stop = new AbortController();
      const fault = await faultFrom(
        (await claude()).call(request(), { signal: stop.signal, onReply: () => stop.abort() }),
      );
      assert.equal(fault.kind, 'stopped');
      assert.ok(fault.details.usage!.cacheWrite > 0);
      await until('the request to be abandoned', () => standIn.requests[0]!.abandoned);
    });
  });

  describe('later turns', () => {
    for (const [name, stop] of [
      ['empty', 'done'],
      ['output-limit', 'limit'],
      ['invalid-json', 'garbled'],
      ['wrong-tool', 'done'],
      ['pause', 'paused'],
    ] as const) {
      it(`go on after ${name} in a form that the service takes, also from the journal`, async () => {
        const model = await claude();
        standIn.inject(name);
        const { turn } = await model.call(request(), QUIETLY);
        assert.equal(turn.stop, stop);
        const exchange: Exchange = {
          turn: JSON.parse(JSON.stringify(turn)),
          results: turn.calls.map(({ id }) => ({ id, text: 'Not that tool.', isError: true })),
          reminder: stop === 'paused' ? undefined : 'Call the tool.',
        };
        const again = await model.call(request({ exchanges: [exchange] }), QUIETLY);
        assert.equal(again.turn.calls[0]?.name, 'submit_view');
      });
    }

    it('read the research so far from the cache', async () => {
      const model = await claude();
      standIn.script(() => new ToolCall('search_files', { text: 'retry' }));
      const exchanges: Exchange[] = [];
      for (let turns = 0; turns < 3; turns++) {
        const { turn } = await model.call(request({ mayResearch: true, exchanges }), QUIETLY);
        exchanges.push({ turn, results: turn.calls.map(({ id }) => ({ id, text: 'Three matches.', isError: false })) });
      }
      const [first, second, third] = standIn.requests.map(({ usage }) => usage!);
      assert.equal(second!.cacheWriteBrief, second!.cacheWrite);
      assert.equal(third!.cacheRead, first!.cacheWrite + second!.cacheWrite);
    });
  });

  it('searches the web only when the prefix allows it, and gives the sources', async () => {
    const model = await claude();
    assert.equal((await model.call(request(), QUIETLY)).turn.webSources, undefined);
    const { turn, usage } = await model.call(request({ prefix: { ...PREFIX, webSearches: 3 } }), QUIETLY);
    assert.equal(turn.webSources?.[0]?.url, 'https://example.com/scripted/first');
    assert.equal(usage.webSearches, 1);
    assert.equal(standIn.requests[1]!.body.tools.at(-1).max_uses, 3);
  });

  describe('the cache', () => {
    const writes = () => standIn.requests.filter(({ usage }) => usage?.cacheWrite).length;

    it('is written once by calls made together, and is still there after ten minutes', async () => {
      standIn.options.firstTokenMs = 20;
      const model = await claude();
      await Promise.all([1, 2, 3, 4].map(() => model.call(request(), QUIETLY)));
      standIn.advance(10 * 60_000);
      assert.ok((await model.call(request(), QUIETLY)).usage.cacheRead > 0);
      assert.equal(writes(), 1);
    });

    it('holds the others back only until the first call has begun', async () => {
      standIn.inject('stall');
      const model = await claude();
      const stop = new AbortController();
      const first = faultFrom(model.call(request(), { ...QUIETLY, signal: stop.signal }));
      assert.ok((await model.call(request(), QUIETLY)).usage.cacheRead > 0);
      stop.abort();
      await first;
    });

    it('lets the next call lead when the first fails or is stopped', async () => {
      standIn.options.firstTokenMs = 20;
      standIn.inject('no-answer');
      standIn.inject('overloaded');
      const model = await claude();
      const stop = new AbortController();
      const calls = [stop.signal, stop.signal, NEVER, NEVER, NEVER].map((signal) =>
        model.call(request(), { ...QUIETLY, signal }),
      );
      const outcomes = Promise.allSettled(calls);
      await until('the first request', () => standIn.requests.length === 1);
      stop.abort();
      const kinds = (await outcomes).map((outcome) =>
        outcome.status === 'rejected' ? outcome.reason.kind : 'answered',
      );
      assert.deepEqual(kinds, ['stopped', 'stopped', 'overloaded', 'answered', 'answered']);
      assert.equal(writes(), 1);
    });

    it('is not written for a prefix that is used once', async () => {
      await (await claude()).call(request({ prefix: { ...PREFIX, reused: false } }), QUIETLY);
      assert.doesNotMatch(standIn.requests[0]!.text, /cache_control/);
    });
  });

  describe('prices', () => {
    const cost = async (id: string, usage: object) => (await claude(id)).cost({ ...NO_USAGE, ...usage });

    it('follow the list', async () => {
      assert.equal(await cost('claude-opus-5-6', { input: 1e6, output: 1e6, cacheRead: 1e6 }), 24.2);
      assert.equal(await cost('claude-opus-5-6', { cacheWrite: 2e6, cacheWriteBrief: 1e6 }), 13);
      assert.equal(await cost('claude-haiku-4-5-20251001', { cacheRead: 1e6, webSearches: 100 }), 1.1);
    });

    it('rise fivefold on Haiku 5.5 past a prompt of 100,000 tokens', async () => {
      assert.equal(await cost('claude-haiku-5-5', { input: 100_000 }), 0.01);
      assert.equal(await cost('claude-haiku-5-5', { input: 200_000 }), 0.1);
    });

    it('are not guessed', async () => {
      assert.equal(await cost('claude-opus-9', { input: 1 }), undefined);
    });
  });

  it('takes nothing from ANTHROPIC_ variables', async () => {
    await withServer(
      () => assert.fail('The base URL came from the environment.'),
      async (url) => {
        const { env } = process;
        const logged: unknown[] = [];
        const { debug, info } = console;
        process.env = {
          ANTHROPIC_API_KEY: 'from-env',
          ANTHROPIC_AUTH_TOKEN: 'from-env',
          ANTHROPIC_BASE_URL: url,
          ANTHROPIC_CUSTOM_HEADERS: 'Authorization: Bearer from-env\nanthropic-version: from-env\nnot a name: from-env',
          ANTHROPIC_LOG: 'debug',
        };
        console.debug = console.info = (...words) => logged.push(words);
        try {
          await (await claude()).call(request(), QUIETLY);
          assert.equal((await faultFrom(openModel({ provider: 'anthropic', baseUrl: url, key: '' }, 'x'))).kind, 'key');
        } finally {
          process.env = env;
          Object.assign(console, { debug, info });
        }
        assert.doesNotMatch(JSON.stringify(standIn.requests[0]!.headers), /from-env/);
        assert.deepEqual(logged, []);
      },
    );
  });
});
