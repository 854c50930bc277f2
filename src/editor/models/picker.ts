import * as vscode from 'vscode';
import { isKnownService, parseAddress } from '../../adapters/models/address';
import { DEFAULT_MODELS, DEFAULT_URLS, HOSTED_SERVICES, LOCAL_SERVERS } from '../../adapters/models/catalogue';
import { findLocalModels } from '../../adapters/models/openai/directory';
import { explained, Fault } from '../../domain/fault';
import { withoutLinks } from '../notifications';
import { presentChoices, type Choice, type ModelSlot } from './choices';
import type { Keys, Server } from './keys';
import { qualifiedId, offeredModels } from './language-model';

// Each function gives undefined when the user backs out.

const TITLE = 'Deliberate: Choose Model';

type Item<Value> = vscode.QuickPickItem & { readonly value?: Value };

async function pick<Value>(placeHolder: string, items: readonly Item<Value>[]): Promise<Value | undefined> {
  const options = { title: TITLE, placeHolder, matchOnDescription: true, ignoreFocusOut: true };
  return (await vscode.window.showQuickPick(items, options))?.value;
}

const heading = (label: string): Item<never> => ({ label, kind: vscode.QuickPickItemKind.Separator });

/** The kinds of address that the user types. */
const ADDRESSES = {
  azure: {
    provider: 'openai-compatible',
    prompt: "Your resource's endpoint, such as https://NAME.openai.azure.com, or a deployment's target URI",
  },
  other: { provider: 'openai-compatible', prompt: 'The base URL, as its documentation gives it' },
  gateway: { provider: 'anthropic', prompt: "The gateway's address, with or without /v1" },
} as const;
type AddressKind = keyof typeof ADDRESSES;

/** The last address typed, kept even if it failed, so that a typo can be fixed. */
const lastTyped = new Map<AddressKind, string>();

/** Leads the user from a service to one of its models. */
export class ModelPicker {
  /** @param firstRun A key is then all that Claude needs: each tier gets its default model. */
  constructor(
    private readonly keys: Keys,
    private readonly firstRun: boolean,
  ) {}

  async pickChoice(): Promise<Choice | undefined> {
    type Next = () => Promise<Choice | undefined>;
    const hosted = (provider: Server['provider'], label: string, baseUrl: string): Item<Next> => ({
      label,
      description: baseUrl,
      value: () => this.pickServed({ provider, baseUrl }),
    });
    const question = this.firstRun ? 'Deliberate needs a model. Where should it run?' : 'Where should the model run?';
    const localNames = LOCAL_SERVERS.map(({ name }) => name).join(', ');
    const next = await pick<Next>(question, [
      heading('with your API key'),
      hosted('anthropic', 'Claude', addressOf('anthropic')),
      ...HOSTED_SERVICES.map(({ name, baseUrl }) => hosted('openai-compatible', name, baseUrl)),
      { label: 'Azure OpenAI…', description: 'your own resource', value: () => this.pickTyped('azure') },
      heading('no key needed'),
      { label: "The editor's models", description: 'such as those of Copilot', value: pickEditorModel },
      { label: 'Find a local server', description: localNames, value: pickLocalModel },
      heading('at an address that you enter'),
      { label: 'Another OpenAI-compatible server…', value: () => this.pickTyped('other') },
      {
        label: 'Another address for Claude…',
        description: "a gateway that speaks Anthropic's API",
        value: () => this.pickTyped('gateway'),
      },
    ]);
    return next?.();
  }

  /** An address that does not answer is asked for again, with the cause. */
  private async pickTyped(kind: AddressKind, problem?: string): Promise<Choice | undefined> {
    const { provider, prompt } = ADDRESSES[kind];
    const usual = kind === 'azure' ? '' : addressOf(provider);
    const baseUrl = await askAddress(problem ?? prompt, lastTyped.get(kind) ?? usual);
    if (!baseUrl) return undefined;
    lastTyped.set(kind, baseUrl);
    try {
      const server = { provider, baseUrl };
      return await (kind === 'azure' ? this.pickDeployment(server) : this.pickServed(server));
    } catch (error) {
      if (!(error instanceof Fault && ['address', 'connection', 'stalled'].includes(error.kind))) throw error;
      return this.pickTyped(kind, explained('editor', error));
    }
  }

  /** Azure's list has the models that could be deployed, and a call names a deployment. */
  private async pickDeployment(server: Server): Promise<Choice | undefined> {
    if (!(await this.keys.models(server, true))) return undefined;
    const named = /\/deployments\/([^/]+)/.exec(parseAddress(server.baseUrl).pathname)?.[1];
    const model = named ?? (await askName("The deployment's name"));
    return model === undefined ? undefined : { ...server, model };
  }

  private async pickServed(server: Server): Promise<Choice | undefined> {
    const address = parseAddress(server.baseUrl);
    const models = await this.keys.models(server, isKnownService(address));
    if (!models) return undefined;
    const defaults = Object.values(DEFAULT_MODELS);
    const hasDefaults =
      server.provider === 'anthropic' &&
      (models.length === 0 || defaults.every((id) => models.some((model) => model.id === id)));
    if (hasDefaults && this.firstRun) return { ...server, model: '' };

    const picked = await pick<string | null>(`Models at ${address.host}`, [
      ...(hasDefaults ? [{ label: 'The default for each tier', detail: defaults.join(', '), value: '' }] : []),
      ...models.map(({ id, label, detail }) => ({ label, description: id === label ? '' : id, detail, value: id })),
      { label: 'Enter a name…', alwaysShow: true, value: null },
    ]);
    const model = picked === null ? await askName("The model's name") : picked;
    return model === undefined ? undefined : { ...server, model };
  }
}

/** `all` is every tier and the judge. */
export function pickSlot(model: string): Promise<ModelSlot | 'all' | undefined> {
  const now = presentChoices();
  const slot = (value: ModelSlot, label: string, detail: string): Item<ModelSlot> => {
    const choice = now[value] ?? now.strong;
    return { label, description: choice?.model && `now ${choice.model}`, detail, value };
  };
  return pick<ModelSlot | 'all'>(`Which roles should ${model} take?`, [
    { label: 'Every role', value: 'all' },
    slot('judge', 'The judge only', "So that the judge is not the advocates' own model"),
    slot('strong', 'The strong tier', "Framing, advocates, a challenge's author, and the judge unless it has its own"),
    slot('middle', 'The middle tier', "The challenger, and a debate's lone wolf"),
    slot('fast', 'The fast tier', "A debate's insiders"),
  ]);
}

/** The one in use, or else the default. */
const addressOf = (provider: Server['provider']): string =>
  Object.values(presentChoices()).find((choice) => choice.provider === provider)?.baseUrl ?? DEFAULT_URLS[provider];

async function askAddress(prompt: string, value: string): Promise<string | undefined> {
  const typed = await vscode.window.showInputBox({
    title: TITLE,
    prompt: withoutLinks(prompt),
    value,
    ignoreFocusOut: true,
    validateInput(text) {
      try {
        return void parseAddress(text);
      } catch (error) {
        return explained('editor', error as Fault);
      }
    },
  });
  return typed?.trim();
}

async function askName(prompt: string): Promise<string | undefined> {
  const typed = await vscode.window.showInputBox({ title: TITLE, prompt, ignoreFocusOut: true });
  return typed?.trim() || undefined;
}

async function pickLocalModel(): Promise<Choice | undefined> {
  const models = await findLocalModels(LOCAL_SERVERS);
  if (models.length === 0) {
    const ports = LOCAL_SERVERS.map(({ baseUrl }) => new URL(baseUrl).port).join(', ');
    throw new Fault(
      'connection',
      `No server with a model answers on this machine's usual ports (${ports}).`,
      'Start one (for Ollama: "ollama serve", and "ollama pull" a model), or enter its address, and try again.',
    );
  }
  return pick<Choice>(
    'Models of the servers on this machine',
    models
      .toSorted((a, b) => Number(!!a.remoteHost) - Number(!!b.remoteHost))
      .map(({ id, label, detail, server: { name, baseUrl } }) => ({
        label,
        description: `${name}, ${baseUrl}`,
        detail,
        value: { provider: 'openai-compatible', baseUrl, model: id },
      })),
  );
}

async function pickEditorModel(): Promise<Choice | undefined> {
  return pick<Choice>(
    'Models that the editor offers',
    (await offeredModels()).map((chat) => ({
      label: chat.name,
      description: qualifiedId(chat),
      detail: `window of ${chat.maxInputTokens.toLocaleString('en')} tokens · metered in calls`,
      value: { provider: 'vscode', baseUrl: '', model: qualifiedId(chat) },
    })),
  );
}
