import * as vscode from 'vscode';
import { DEFAULT_MODELS, DEFAULT_URLS } from '../../adapters/models/catalogue';
import { serverRoot } from '../../adapters/models/endpoint';
import { localOffers, USUAL_SERVERS } from '../../adapters/models/local-servers';
import { Fault } from '../../domain/fault';
import { explained } from '../../domain/remedy';
import { presentChoices, type Choice, type ModelSlot } from './choices';
import type { Keys, Server } from './keys';
import { nameOf, offeredModels } from './language-model';

// Each function gives undefined when the user backs out.

const TITLE = 'Deliberate: Choose Model';

type Item<Value> = vscode.QuickPickItem & { readonly value: Value };

async function pick<Value>(placeHolder: string, items: readonly Item<Value>[]): Promise<Value | undefined> {
  const options = { title: TITLE, placeHolder, matchOnDescription: true, ignoreFocusOut: true };
  return (await vscode.window.showQuickPick(items, options))?.value;
}

/** On a first run, a key is all that Claude needs: each tier then gets its default model. */
export async function pickChoice(keys: Keys, firstRun: boolean): Promise<Choice | undefined> {
  const at = async (provider: Server['provider'], baseUrl: string | undefined): Promise<Choice | undefined> =>
    baseUrl === undefined ? undefined : pickServed(keys, { provider, baseUrl }, firstRun);
  const claude = addressInUse('anthropic');

  const next = await pick(firstRun ? 'Deliberate needs a model. Where should it run?' : 'Where should the model run?', [
    {
      label: 'Claude',
      description: claude,
      detail: 'With your API key. The cost is shown before each run, and capped.',
      value: () => at('anthropic', claude),
    },
    { label: "The editor's models", detail: 'Such as those of Copilot. No key needed.', value: pickEditorModel },
    {
      label: 'Find a local server',
      detail: `Looks for ${USUAL_SERVERS.map(({ name }) => name).join(', ')} on this machine. No key needed.`,
      value: pickLocalModel,
    },
    {
      label: 'Another OpenAI-compatible server…',
      detail: 'At an address that you enter.',
      value: async () => at('openai-compatible', await askAddress('openai-compatible')),
    },
    {
      label: 'Another address for Claude…',
      detail: "A gateway that speaks Anthropic's API.",
      value: async () => at('anthropic', await askAddress('anthropic')),
    },
  ]);
  return next?.();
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

const addressInUse = (provider: Server['provider']): string =>
  Object.values(presentChoices()).find((choice) => choice.provider === provider)?.baseUrl ?? DEFAULT_URLS[provider];

async function askAddress(provider: Server['provider']): Promise<string | undefined> {
  const typed = await vscode.window.showInputBox({
    title: TITLE,
    prompt: "The server's address, with or without /v1",
    value: addressInUse(provider),
    ignoreFocusOut: true,
    validateInput(text) {
      try {
        return void serverRoot(text);
      } catch (error) {
        return explained('editor', error as Fault);
      }
    },
  });
  return typed?.trim();
}

async function pickServed(keys: Keys, server: Server, firstRun: boolean): Promise<Choice | undefined> {
  const offers = await keys.offers(server);
  if (!offers) return undefined;
  const defaults = Object.values(DEFAULT_MODELS);
  const hasDefaults =
    server.provider === 'anthropic' &&
    (offers.length === 0 || defaults.every((id) => offers.some((offer) => offer.id === id)));
  if (hasDefaults && firstRun) return { ...server, model: '' };

  const picked = await pick<string | null>(`Models at ${serverRoot(server.baseUrl).host}`, [
    ...(hasDefaults ? [{ label: 'The default for each tier', detail: defaults.join(', '), value: '' }] : []),
    ...offers.map(({ id, label, detail }) => ({ label, description: id === label ? '' : id, detail, value: id })),
    { label: 'Enter a name…', value: null },
  ]);
  const model = picked === null ? await askName() : picked;
  return model === undefined ? undefined : { ...server, model };
}

async function askName(): Promise<string | undefined> {
  const typed = await vscode.window.showInputBox({ title: TITLE, prompt: "The model's name", ignoreFocusOut: true });
  return typed?.trim() || undefined;
}

async function pickLocalModel(): Promise<Choice | undefined> {
  const offers = await localOffers(USUAL_SERVERS);
  if (offers.length === 0) {
    const ports = USUAL_SERVERS.map(({ baseUrl }) => new URL(baseUrl).port).join(', ');
    throw new Fault(
      'connection',
      `No server with a model answers on this machine's usual ports (${ports}).`,
      'Start one (for Ollama: "ollama serve", and "ollama pull" a model), or enter its address, and try again.',
    );
  }
  return pick<Choice>(
    'Models on this machine',
    offers.map(({ id, label, detail, server: { name, baseUrl } }) => ({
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
      description: nameOf(chat),
      detail: `window of ${chat.maxInputTokens.toLocaleString('en')} tokens · metered in calls`,
      value: { provider: 'vscode', baseUrl: '', model: nameOf(chat) },
    })),
  );
}
