import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { explained } from '../../src/domain/fault';
import { EditorModels } from '../../src/editor/models';
import { offeredModels, openLanguageModel } from '../../src/editor/models/language-model';
import type { Behaviour, Seen } from '../editor-model/extension';
import { begin, portsWith, runToResult, SCENARIOS } from '../stand-in/scenarios';
import { CHAT_MODEL, startStandIn, type StandIn } from '../stand-in/server';
import { until } from '../support/until';
import { faultFrom, KEY, NEVER, QUIETLY, request } from '../unit/models/requests';

const LOOPBACK = /^http:\/\/127\.0\.0\.1:/;
const BLANK = { provider: 'anthropic', baseUrl: '', model: '', tiers: {} };
const settings = () => vscode.workspace.getConfiguration('deliberate');
const inForce = () => Object.fromEntries(Object.keys(BLANK).map((name) => [name, settings().get(name)]));

/** The address is never left blank, which would mean the real service. */
async function configure(values: Record<string, unknown>) {
  assert.match(String(values.baseUrl), LOOPBACK);
  const wanted = { ...BLANK, ...values };
  for (const [name, value] of Object.entries(wanted)) {
    if (JSON.stringify(settings().get(name)) !== JSON.stringify(value)) await settings().update(name, value, true);
  }
  assert.equal(JSON.stringify(inForce()), JSON.stringify(wanted));
}

const seen = async () => await vscode.commands.executeCommand<Seen[]>('scripted.requests');

async function behave(behaviour: Behaviour) {
  await vscode.commands.executeCommand('scripted.behave', behaviour);
  await vscode.lm.selectChatModels({ vendor: 'scripted' });
}

describe("the editor's language models", () => {
  beforeEach(() => behave('answer'));
  after(() => behave('answer'));

  it('are made to call the reply tool, and are offered research only while it would be served', async () => {
    const model = await openLanguageModel('scripted/stand-in');
    assert.deepEqual(await model.ready(NEVER), { window: 128_000 });
    const { turn, usage } = await model.call(request(), QUIETLY);
    assert.equal(turn.calls[0]?.name, 'submit_view');
    assert.equal(model.cost(usage), undefined);

    const results = [{ id: turn.calls[0].id, text: 'Three matches.', isError: false }];
    await model.call(request({ mayResearch: true, exchanges: [{ turn, results }] }), QUIETLY);
    const [first, second] = await seen();
    assert.deepEqual([first!.tools, first!.forced], [['submit_view'], true]);
    assert.deepEqual([second!.tools, second!.forced], [['search_files', 'submit_view'], false]);
    assert.match(second!.text, /attemptsForTenant0[^]*Three matches/);
  });

  it('carry every protocol to its result, metered in calls', async () => {
    const model = await openLanguageModel('');
    const ports = portsWith({ models: async () => ({ strong: model, middle: model, fast: model }) });
    const states = await Promise.all(
      SCENARIOS.map(async (ask) => {
        const deliberation = await begin(ports, ask);
        await runToResult(deliberation);
        return deliberation.state;
      }),
    );
    for (const { stage, pause } of states) assert.equal(stage, 'complete', pause?.message);
    assert.equal(
      states.reduce((calls, { meter }) => calls + meter.unpriced, 0),
      (await seen()).length,
    );
  });

  it("leave out those of Copilot's agent sessions, which never answer", async () => {
    const { selectChatModels } = vscode.lm;
    const listed = ['claude-code', 'copilotcli', 'copilot'].map((vendor) => ({ vendor, id: 'model' }));
    Object.assign(vscode.lm, { selectChatModels: async () => listed });
    try {
      assert.deepEqual(await offeredModels(), listed.slice(2));
      assert.match((await faultFrom(openLanguageModel('claude-code/model'))).message, /does not offer/);
    } finally {
      Object.assign(vscode.lm, { selectChatModels });
    }
  });

  it('may write the reply out when they have no tools', async () => {
    await behave('no-tools');
    const { turn } = await (await openLanguageModel('')).call(request(), QUIETLY);
    assert.deepEqual(Object.keys(turn.calls[0]!.input as object), ['text', 'quotes']);
  });

  for (const [behaviour, kind, message] of [
    ['consent', 'consent', /was not allowed to use scripted\/stand-in/],
    ['no-models', 'model', /offers no language models/],
    ['quota', 'quota', /quota for scripted\/stand-in is spent/],
  ] as const) {
    it(`have a message of their own for ${behaviour}`, async () => {
      await behave(behaviour);
      const fault = await faultFrom(openLanguageModel('stand-in').then((model) => model.call(request(), QUIETLY)));
      assert.match(fault.message, message);
      assert.equal(fault.kind, kind);
    });
  }

  it('are not waited for after Stop', async () => {
    await behave('hang');
    const stop = new AbortController();
    const fault = faultFrom((await openLanguageModel('')).call(request(), { ...QUIETLY, signal: stop.signal }));
    await until('the request', async () => (await seen()).length > 0);
    stop.abort();
    assert.equal((await fault).kind, 'stopped');
  });
});

describe('setting up a model', () => {
  const { showInputBox, showQuickPick } = vscode.window;
  const secrets = new Map<string, string>();
  const subscriptions: vscode.Disposable[] = [];
  let original: Record<string, unknown>;
  let claude: StandIn;
  let local: StandIn;
  let models: EditorModels;
  let prompts: string[];

  /** Plays the user: each answer is typed, or is the start of the label to pick. Past the last one, they press Escape. */
  function answering(...answers: string[]) {
    prompts = [];
    Object.assign(vscode.window, {
      showInputBox: async ({ title = '', prompt = '' }: vscode.InputBoxOptions) => {
        if (title.startsWith('API key for ')) assert.match(title.slice('API key for '.length), LOOPBACK);
        prompts.push(prompt);
        return answers.shift();
      },
      showQuickPick: async (items: vscode.QuickPickItem[] | string[]) => {
        if (items.every((item) => typeof item === 'string')) return answers.shift();
        const wanted = answers.shift();
        const item = wanted && (items.find(({ label }) => label.startsWith(wanted)) ?? assert.fail(`No ${wanted}`));
        if (item && item.label === 'Claude') assert.match(item.description ?? '', LOOPBACK);
        return item;
      },
    });
  }

  before(async () => {
    original = inForce();
    [claude, local] = await Promise.all([startStandIn({ key: KEY }), startStandIn()]);
    const storage = {
      get: async (name: string) => secrets.get(name),
      store: async (name: string, value: string) => void secrets.set(name, value),
      delete: async (name: string) => void secrets.delete(name),
      keys: async () => [...secrets.keys()],
      onDidChange: new vscode.EventEmitter<vscode.SecretStorageChangeEvent>().event,
    };
    models = new EditorModels({ secrets: storage, subscriptions });
  });

  beforeEach(async () => {
    secrets.clear();
    claude.reset();
    await configure({ baseUrl: claude.url });
  });

  afterEach(() => Object.assign(vscode.window, { showInputBox, showQuickPick }));

  after(async () => {
    vscode.Disposable.from(...subscriptions).dispose();
    await Promise.all([configure(original), claude.close(), local.close()]);
    await vscode.commands.executeCommand('notifications.clearAll');
  });

  it('asks for a key on the first run, again when it is wrong, and then has a model for each tier', async () => {
    assert.equal((await faultFrom(models.current())).kind, 'key');
    answering('Claude', 'wrong');
    assert.equal(await models.ensure(), false);
    assert.match(prompts[1]!, /did not accept the API key/);
    assert.equal(secrets.size, 0);

    answering('Claude', ` ${KEY} `);
    assert.equal(await models.ensure(), true);
    const { strong, middle, fast } = await models.current();
    assert.deepEqual([strong.id, middle.id, fast.id], ['claude-opus-5-6', 'claude-sonnet-5-6', 'claude-haiku-5-5']);
    assert.equal((await models.current()).strong, strong);
  });

  it('keeps a key from any other origin when the address changes, and removes it when asked to', async () => {
    answering(KEY);
    await models.setKey();
    await configure({ baseUrl: local.url });
    assert.match((await faultFrom(models.current())).message, /no API key for 127\.0\.0\.1/);
    await configure({ provider: 'openai-compatible', baseUrl: local.url, model: CHAT_MODEL });
    await (await models.current()).strong.call(request(), QUIETLY);
    assert.equal(local.requests.at(-1)!.headers.authorization, undefined);

    await configure({ baseUrl: `${claude.url}/v1/` });
    await (await models.current()).strong.ready(NEVER);
    answering('');
    await models.setKey();
    await models.current();
    answering(claude.url);
    await models.removeKey();
    assert.equal((await faultFrom(models.current())).kind, 'key');
  });

  it('asks for the workspace of a key that needs one, and opens the models again when the key changes', async () => {
    const scoped = await startStandIn({ workspaceId: 'wrkspc_1' });
    try {
      await configure({ baseUrl: scoped.url });
      answering(KEY, 'wrong', '', KEY, 'wrkspc_1');
      await models.setKey();
      assert.match(prompts[2]!, /did not accept the workspace ID/);
      assert.match(prompts[4]!, /needs a workspace ID/, 'a new key does not inherit the wrong ID');
      const { strong } = await models.current();
      await strong.ready(NEVER);

      answering(`${KEY}-2`, 'wrkspc_1');
      await models.setKey();
      assert.notEqual((await models.current()).strong, strong);
    } finally {
      await scoped.close();
    }
  });

  it('leads a first run to a local server, with no key', async () => {
    answering('Another OpenAI-compatible', local.url, CHAT_MODEL);
    assert.equal(await models.ensure(), true);
    const { strong, fast } = await models.current();
    assert.deepEqual([strong.id, strong === fast, local.requests.at(-1)!.tool], [CHAT_MODEL, true, 'submit_check']);
  });

  it('gives every role to the first model that is chosen, without asking', async () => {
    answering("The editor's models", 'Scripted');
    await models.choose();
    const { strong, middle, fast } = await models.current();
    assert.deepEqual(new Set([strong.id, middle.id, fast.id]), new Set(['scripted/stand-in']));
  });

  it('lets the tiers and the judge come from different providers', async () => {
    answering('Claude', KEY, 'Claude Sonnet', 'Every role');
    await models.choose();
    answering('Another OpenAI-compatible', local.url, CHAT_MODEL, 'The fast tier');
    await models.choose();
    answering("The editor's models", 'Scripted', 'The judge only');
    await models.choose();
    assert.deepEqual(Object.fromEntries(Object.entries(await models.current()).map(([seat, { id }]) => [seat, id])), {
      strong: 'claude-sonnet-5-6',
      middle: 'claude-sonnet-5-6',
      fast: CHAT_MODEL,
      judge: 'scripted/stand-in',
    });
  });

  it('keeps the settings as they were when the test call fails', async () => {
    claude.inject('retention');
    answering('Claude', KEY, 'Claude Opus 5.6', 'Every role');
    assert.match(explained('editor', await faultFrom(models.choose())), /claude-opus-5-5/);
    assert.equal(settings().get('model'), '');
  });

  it('names a wrong setting', async () => {
    await configure({ baseUrl: claude.url, tiers: { fast: { provider: 'ollama' } } });
    assert.match((await faultFrom(models.current())).message, /deliberate\.tiers\.fast\.provider is wrong/);
  });
});
