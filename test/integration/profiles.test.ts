import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'mocha';
import { temporaryFolder } from '../../scripts/paths';
import { listModels, openModel, type ModelOptions } from '../../src/adapters/models';
import { tryModel } from '../../src/app/try-model';
import { quoteCounts } from '../../src/domain/journal/segments';
import { PROFILES, type ProfileName } from '../stand-in/profiles';
import { begin, portsWith, runToResult, SCENARIOS } from '../stand-in/scenarios';
import { CHAT_MODEL, startStandIn, type StandIn, type StandInOptions } from '../stand-in/server';
import { faultFrom, KEY, NEVER, QUIETLY, request } from '../unit/models/requests';

describe('OpenAI-compatible services, as the stand-in plays them', () => {
  let standIn: StandIn;
  afterEach(() => standIn.close());

  const connection = (key = standIn.profile.wrongKey && KEY) =>
    ({ provider: 'openai-compatible', baseUrl: standIn.baseUrl, key }) as const;
  const open = (options?: ModelOptions) => openModel(connection(), CHAT_MODEL, options);
  const refused = () => standIn.requests.filter(({ answer }) => !answer).length;

  async function served(profile: ProfileName, options: StandInOptions = {}) {
    standIn = await startStandIn({ profile, ...options });
    const model = await open();
    await model.ready(NEVER);
    return model;
  }

  for (const profile of Object.keys(PROFILES) as ProfileName[]) {
    it(`${profile} is listed, passes the test call, and takes every protocol to its result`, async () => {
      await tryModel(await served(profile), NEVER);
      assert.deepEqual(
        (await listModels(connection(), NEVER)).map(({ id }) => id),
        [CHAT_MODEL],
      );

      const model = await open();
      const ports = portsWith({ models: async () => ({ strong: model, middle: model, fast: model }) });
      const runs = await Promise.all(SCENARIOS.map((ask) => begin(ports, ask)));
      await Promise.all(runs.map(runToResult));
      for (const { state } of runs) assert.equal(state.stage, 'complete', state.pause?.message);
      const { found, struck } = quoteCounts(runs[0]!.state);
      // The stand-in invents one quote on purpose.
      assert.ok(found > 0 && struck <= 1, `${found} found, ${struck} struck`);
      assert.ok(runs[0]!.events.some(({ type }) => type === 'looked'));
    });
  }

  for (const profile of ['openai', 'azure', 'gemini', 'mistral'] as const) {
    it(`${profile} names a wrong key as such, when listing and when calling`, async () => {
      await served(profile, { key: KEY });
      const wrong = connection('another-key');
      assert.equal((await faultFrom(listModels(wrong, NEVER))).kind, 'key');
      assert.equal((await faultFrom((await openModel(wrong, CHAT_MODEL)).call(request(), QUIETLY))).kind, 'key');
    });
  }

  it('keeps a strict schema where only the name of the output limit is refused', async () => {
    await (await served('openai')).call(request({ mayResearch: true }), QUIETLY);
    const { max_completion_tokens, response_format } = standIn.requests.at(-1)!.body;
    assert.deepEqual([max_completion_tokens, response_format.json_schema.strict], [4000, true]);
  });

  it('remembers what a server takes, and that its model thinks, for the next process', async () => {
    await served('minimal');
    const folder = temporaryFolder();
    const first = await open({ folder });
    assert.equal(first.thinks, false);
    await first.call(request(), QUIETLY);
    assert.ok(refused() > 0);

    standIn.reset();
    const second = await open({ folder });
    await second.call(request(), QUIETLY);
    assert.deepEqual([refused(), second.thinks], [0, true]);
  });

  it('learns the highest output limit from a refusal', async () => {
    const model = await served('deepseek');
    await model.call(request({ outputLimit: 20_000 }), QUIETLY);
    assert.equal((await model.ready(NEVER)).output, 8192);
  });

  it('learns nothing from a request that is refused in every form', async () => {
    const model = await served('vllm');
    const lift = standIn.inject('retention', { times: Infinity });
    assert.equal((await faultFrom(model.call(request(), QUIETLY))).kind, 'request');
    lift();
    await model.call(request(), QUIETLY);
    assert.equal(standIn.requests.at(-1)!.body.response_format.json_schema.strict, true);
  });

  it('shows the schema to a model whose server has ignored it', async () => {
    const model = await served('ollama-cloud');
    for (const _ of [1, 2]) await model.call(request(), QUIETLY);
    assert.deepEqual(
      standIn.requests.map(({ text }) => text.includes('fit this JSON Schema')),
      [false, true],
    );
  });

  it("says that Ollama's cloud models run elsewhere, and waits for them as for a hosted service", async () => {
    const model = await served('ollama-cloud');
    assert.match((await listModels(connection(), NEVER))[0]!.detail, /runs at ollama\.com, so your text leaves/);
    assert.equal(model.oneAtATime, false);
  });

  it('discards a reply to a prompt that Ollama cut to half its window', async () => {
    const model = await served('ollama', { window: 1200 });
    assert.equal((await faultFrom(model.call(request(), QUIETLY))).kind, 'window');
  });

  it("reads LM Studio's window", async () => {
    assert.equal((await (await served('lm-studio', { window: 9000 })).ready(NEVER)).window, 9000);
  });

  it('lets a quote hold quotation marks and line breaks on vLLM', async () => {
    const model = await served('vllm');
    const text = 'name: "a\\b"\nnext';
    const schema = { type: 'object', properties: { text: { type: 'string', maxLength: 320 } }, required: ['text'] };
    standIn.script(() => ({ text }));
    const { turn } = await model.call(request({ reply: { name: 'submit_view', description: '', schema } }), QUIETLY);
    assert.deepEqual(turn.calls[0]?.input, { text });
    assert.match(standIn.requests[0]!.body.messages[1].content, /At most 320 characters/);
  });

  it('passes on the cost that OpenRouter reports', async () => {
    const { usage } = await (await served('openrouter')).call(request(), QUIETLY);
    assert.equal(usage.reportedUsd, (usage.input + usage.output) * 1e-6);
  });

  it('counts the thinking that Gemini shows only in its total', async () => {
    const { usage } = await (await served('gemini')).call(request(), QUIETLY);
    assert.equal(usage.output, standIn.requests.at(-1)!.usage!.output);
  });

  it('still finds an API under /v1 of a path that was given without it', async () => {
    await served('openrouter', { listsModels: false });
    const model = await openModel({ ...connection(), baseUrl: `${standIn.url}/api` }, CHAT_MODEL);
    await tryModel(model, NEVER);
  });

  it('fails the test call of a model that answers in JSON but not in the form asked for', async () => {
    const model = await served('deepseek');
    standIn.script(() => ({ ready: true }));
    assert.match((await faultFrom(tryModel(model, NEVER))).message, /no reply in the form that a deliberation needs/);
  });
});
