import assert from 'node:assert/strict';
import type { RequestListener } from 'node:http';
import { afterEach, describe, it } from 'mocha';
import * as z from 'zod';
import { listModels, openModel } from '../../../src/adapters/models';
import { fieldGuide } from '../../../src/adapters/models/guide';
import { findLocalModels } from '../../../src/adapters/models/openai/directory';
import { truncation } from '../../../src/adapters/models/openai/window';
import { explained } from '../../../src/domain/fault';
import { CHAT_MODEL, startStandIn, ToolCall, type StandIn, type StandInOptions } from '../../stand-in/server';
import { until } from '../../support/until';
import { faultFrom, NEVER, QUIETLY, request, withServer } from './requests';

const open = (baseUrl: string, id = CHAT_MODEL, timeouts = {}) =>
  openModel({ provider: 'openai-compatible', baseUrl }, id, timeouts);

describe('the OpenAI-compatible adapter', () => {
  let standIn: StandIn;
  const served = async (options: StandInOptions = {}, timeouts = {}) =>
    open((standIn = await startStandIn(options)).url, CHAT_MODEL, timeouts);
  afterEach(() => standIn.close());

  it('has the schema enforced, shows its fields and streams the reply', async () => {
    const seen: string[] = [];
    const { turn, usage } = await (
      await served()
    ).call(request(), { signal: NEVER, onReply: (json) => seen.push(json) });
    const { body, answer, headers, usage: billed } = standIn.requests[0]!;
    assert.deepEqual(turn.calls, [{ id: 'call-1', name: 'submit_view', input: answer!.input }]);
    assert.deepEqual(JSON.parse(seen.at(-1)!), answer!.input);
    assert.deepEqual(body.response_format.json_schema.schema.required, ['text', 'quotes']);
    assert.match(body.messages[1].content, /- text \(string\): Your view, in a paragraph\./);
    assert.doesNotMatch(JSON.stringify(body), /search_files/);
    assert.deepEqual([usage.input, usage.output, headers.authorization], [billed!.input, billed!.output, undefined]);
  });

  it('offers research through the schema, and tells its results in the one user message', async () => {
    const model = await served();
    standIn.script(({ followUp }) => (followUp ? undefined : new ToolCall('search_files', { text: 'retry' })));
    const { turn } = await model.call(request({ mayResearch: true }), QUIETLY);
    assert.deepEqual(turn.calls, [{ id: 'call-1', name: 'search_files', input: { text: 'retry' } }]);
    assert.equal(standIn.requests[0]!.researchTools[0]!.schema.properties!.text!.maxLength, 200);

    const exchanges = [{ turn, results: [{ id: 'call-1', text: 'Three matches.', isError: false }] }];
    assert.equal(
      (await model.call(request({ mayResearch: true, exchanges }), QUIETLY)).turn.calls[0]?.name,
      'submit_view',
    );
    assert.equal(standIn.requests[1]!.body.messages.length, 2);
    assert.match(standIn.requests[1]!.results[0]!, /Three matches/);
  });

  it('asks for no string bound that would crash Ollama', async () => {
    const schema = z.toJSONSchema(z.object({ text: z.string().max(6000) }));
    await (await served()).call(request({ reply: { name: 'submit_view', description: '', schema } }), QUIETLY);
    assert.equal(standIn.requests[0]!.schema.properties!.text!.maxLength, 2000);
  });

  it('works with a server that gives no model list and no window, with or without /v1', async () => {
    await served({ listsModels: false });
    for (const url of [standIn.url, `${standIn.url}/v1`]) {
      const model = await open(url);
      assert.deepEqual(await model.ready(NEVER), { window: undefined, output: undefined });
      assert.equal((await model.call(request(), QUIETLY)).turn.calls.length, 1);
    }
    assert.deepEqual(await listModels({ provider: 'openai-compatible', baseUrl: standIn.url }, NEVER), []);
  });

  it('discards a reply to a prompt that was cut in silence', async () => {
    const fault = await faultFrom((await served({ window: 1024 })).call(request(), QUIETLY));
    assert.equal(fault.kind, 'window');
    assert.match(explained('terminal', fault), /OLLAMA_CONTEXT_LENGTH/);
  });

  it('waits in the queue for as long as the server works on another call', async () => {
    const model = await served({ serial: true, tokensPerSecond: 500 }, { deadlineMs: 600 });
    standIn.script(() => ({ text: 'word '.repeat(150), quotes: [] }));
    await Promise.all([1, 2, 3].map(() => model.call(request(), QUIETLY)));
    const { receivedAt, begunAt } = standIn.requests[2]!;
    assert.ok(begunAt! - receivedAt > 600);
  });

  for (const [name, kind, timeouts] of [
    ['no-answer', 'hung', { deadlineMs: 50 }],
    ['stall', 'stalled', { stallMs: 50 }],
    ['pings', 'stalled', { stallMs: 100 }],
    ['drip', 'stalled', { stallMs: 100 }],
    ['cut', 'cut', {}],
    ['unfinished', 'cut', {}],
    ['stream-error', 'overloaded', {}],
    ['rate-limit', 'rate-limit', {}],
    ['model', 'model', {}],
    ['window', 'window', {}],
    ['refusal', 'refusal', {}],
  ] as const) {
    it(`reports ${name} as ${kind}, and leaves no request open`, async () => {
      const model = await served({}, timeouts);
      standIn.inject(name);
      assert.equal((await faultFrom(model.call(request(), QUIETLY))).kind, kind);
      await until('the request to close', () => standIn.open === 0);
    });
  }

  it('leaves a spoilt reply for the engine to repair', async () => {
    const model = await served();
    for (const [name, stop] of [
      ['empty', 'done'],
      ['output-limit', 'limit'],
      ['runaway', 'limit'],
      ['invalid-json', 'garbled'],
    ] as const) {
      standIn.inject(name);
      assert.deepEqual((await model.call(request(), QUIETLY)).turn, { calls: [], stop });
    }
  });

  it('closes the request on Stop', async () => {
    const model = await served();
    standIn.inject('stall');
    const stop = new AbortController();
    assert.equal(
      (await faultFrom(model.call(request(), { signal: stop.signal, onReply: () => stop.abort() }))).kind,
      'stopped',
    );
    await until('the request to be abandoned', () => standIn.requests[0]!.abandoned);
  });

  it('says how to start a server that is down', async () => {
    const model = await served();
    await standIn.close();
    assert.match(
      explained('terminal', await faultFrom(model.ready(NEVER))),
      /nothing listens there. Start the server, or correct --base-url/,
    );
    await standIn.listen();
  });
});

describe('what a local server tells', () => {
  const routes =
    (answers: Record<string, () => object>): RequestListener =>
    ({ url = '' }, response) =>
      response
        .writeHead(answers[url] ? 200 : 404, { 'content-type': 'application/json' })
        .end(JSON.stringify(answers[url]?.() ?? {}));

  it('has Ollama load the model, to learn its window, and names the models that it has', () => {
    const models: object[] = [];
    const ollama = routes({
      '/v1/models': () => ({ data: [{ id: 'small:latest' }] }),
      '/api/ps': () => ({ models }),
      '/api/generate': () => ({ loaded: models.push({ name: 'small:latest', context_length: 4096 }) }),
      '/api/show': () => ({ capabilities: ['completion', 'thinking'] }),
    });
    return withServer(ollama, async (url) => {
      const model = await open(url, 'small');
      assert.deepEqual([await model.ready(NEVER), model.thinks], [{ window: 4096, output: undefined }, true]);
      assert.match(
        (await faultFrom((await open(url, 'large')).ready(NEVER))).message,
        /no model named large\. It has: small:latest/,
      );
    });
  });

  it("reads the model's size from Ollama and from llama-server", async () => {
    const servers: Record<string, () => object>[] = [
      { '/api/ps': () => ({ models: [] }), '/api/show': () => ({ model_info: { 'general.parameter_count': 36e7 } }) },
      {
        '/props': () => ({ default_generation_settings: {} }),
        '/v1/models': () => ({ data: [{ id: 'weights.gguf', meta: { n_params: 36e7 } }] }),
      },
    ];
    for (const answers of servers) {
      await withServer(routes(answers), async (url) => {
        const model = await open(url, 'any');
        await model.ready(NEVER);
        assert.equal(model.parameters, 36e7);
      });
    }
  });

  it('reads the window from llama-server and from vLLM', async () => {
    const servers: Record<string, () => object>[] = [
      { '/props': () => ({ default_generation_settings: { n_ctx: 9000 } }) },
      { '/v1/models': () => ({ data: [{ id: 'any', max_model_len: 9000 }] }) },
    ];
    for (const answers of servers) {
      await withServer(routes(answers), async (url) =>
        assert.equal((await (await open(url, 'any')).ready(NEVER)).window, 9000),
      );
    }
  });

  it('takes an answer with no content as nothing told', () =>
    withServer(
      (_, response) => response.writeHead(204).end(),
      async (url) => assert.equal((await (await open(url)).ready(NEVER)).window, undefined),
    ));

  it('passes on the reason for a refusal, in whatever form it comes', async () => {
    for (const body of ['No schemas here', '{"detail":"No schemas here"}', '{"message":"No schemas here"}']) {
      await withServer(
        (_, response) => response.writeHead(400).end(body),
        async (url) =>
          assert.match((await faultFrom((await open(url)).call(request(), QUIETLY))).message, /No schemas here/),
      );
    }
  });

  it('takes a keep-alive with empty data for no part of the reply', () => {
    const chunk = { choices: [{ delta: { content: '{"text":"Yes."}' }, finish_reason: 'stop' }] };
    return withServer(
      (_, response) => response.end(`data:\n\ndata: ${JSON.stringify(chunk)}\n\n`),
      async (url) => assert.equal((await (await open(url)).call(request(), QUIETLY)).turn.calls.length, 1),
    );
  });

  it('takes a whole completion in a fence from a server that neither streams nor enforces', () => {
    const completion = { choices: [{ message: { content: '```json\n{"text":"Yes."}\n```' }, finish_reason: 'stop' }] };
    return withServer(routes({ '/v1/chat/completions': () => completion }), async (url) => {
      assert.deepEqual((await (await open(url)).call(request(), QUIETLY)).turn.calls[0]?.input, { text: 'Yes.' });
    });
  });
});

describe('silent truncation', () => {
  const isCut = (read: number, written: number, sent: number, window?: number) =>
    !!truncation('m', { read, written, sent }, window);

  it('shows as a prompt, or a prompt and reply, that fills a known window', () => {
    assert.deepEqual(
      [isCut(3000, 1, 9000, 3000), isCut(2900, 200, 2900, 3000), isCut(2700, 200, 3100, 3000)],
      [true, true, false],
    );
  });

  it('shows as half the window, to which Ollama now cuts', () => {
    assert.deepEqual(
      [isCut(2050, 9, 3000, 4096), isCut(2060, 9, 3900, 4096), isCut(2050, 9, 3900)],
      [true, true, true],
    );
    assert.deepEqual(
      [isCut(2060, 9, 2300, 4096), isCut(2050, 9, 2000, 4096), isCut(2200, 9, 3900, 4096)],
      [false, false, false],
    );
  });

  it('shows as a round count below what was sent, where the window is unknown', () => {
    assert.deepEqual([isCut(4096, 9, 4500), isCut(4095, 9, 4500), isCut(6144, 9, 20_000)], [true, true, true]);
    assert.deepEqual([isCut(4096, 9, 4000), isCut(4000, 9, 4500), isCut(37, 9, 4500)], [false, false, false]);
  });
});

describe('the guide to a reply', () => {
  it('does not repeat a menu of lines', () => {
    const text = { type: 'string', enum: ['A line of a file.'], 'x-menu': true };
    assert.equal(fieldGuide({ properties: { text } }), '- text (string)');
  });

  it('gives kinds, choices, counts and descriptions, and tells fields of one shape once', () => {
    const row = z.object({ risk: z.enum(['low', 'high']).nullable().describe('How bad.') });
    const schema = z.object({ rows: z.object({ A: row, B: row }), notes: z.array(z.string()).min(1).max(3) });
    assert.equal(
      fieldGuide(z.toJSONSchema(schema)),
      [
        '- rows (object)',
        '  - A, B (object)',
        '    - risk ("low" or "high" or null): How bad.',
        '- notes (list of 1 to 3, each string)',
      ].join('\n'),
    );
  });
});

describe('looking for a local server', () => {
  it('lists the models of those that answer, and passes over the rest', async () => {
    const [running, gone] = await Promise.all([startStandIn(), startStandIn()]);
    await gone.close();
    await withServer(
      (_, response) => response.end('<h1>Some other program</h1>'),
      async (other) => {
        const offers = await findLocalModels(
          [gone.url, other, running.url].map((baseUrl) => ({ name: 'Server', baseUrl })),
        );
        assert.deepEqual(
          offers.map(({ id, server }) => [id, server.baseUrl]),
          [[CHAT_MODEL, running.url]],
        );
      },
    ).finally(() => running.close());
  });
});
