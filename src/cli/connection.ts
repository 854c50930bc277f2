import { listModels, openModel } from '../adapters/models';
import { DEFAULT_MODELS, DEFAULT_URLS, type Connection } from '../adapters/models/catalogue';
import { serverRoot } from '../adapters/models/endpoint';
import { Fault, InputError } from '../domain/fault';
import type { Model, Models, Tier } from '../engine/ports/model';
import { messageOf } from './exit';
import { oneOf, type Flags } from './flags';

/** Each provider has a variable of its own, so that Anthropic's key never goes to another kind of server. */
export function connectionFrom(flags: Flags): Connection {
  const provider = oneOf('provider', flags.provider, ['anthropic', 'openai-compatible']);
  const baseUrl = flags['base-url'] ?? DEFAULT_URLS[provider];
  checkAddress(baseUrl);
  return provider === 'anthropic'
    ? { provider, baseUrl, key: process.env.ANTHROPIC_API_KEY?.trim() ?? '' }
    : { provider, baseUrl, key: process.env.DELIBERATE_API_KEY?.trim() || undefined };
}

function checkAddress(baseUrl: string): void {
  try {
    serverRoot(baseUrl);
  } catch (error) {
    throw new InputError(`--base-url: ${messageOf(error)}`);
  }
}

export async function modelsFor(
  connection: Connection,
  model: string | undefined,
  signal: AbortSignal,
): Promise<Models> {
  if (connection.provider === 'anthropic' && !connection.key) {
    throw new Fault(
      'key',
      'There is no key for Claude.',
      'Set ANTHROPIC_API_KEY, or use a local model with --provider openai-compatible.',
    );
  }
  const sole = model ?? (connection.provider === 'anthropic' ? undefined : await onlyModel(connection, signal));
  const shared = sole === undefined ? undefined : await openModel(connection, sole);
  const open = async (tier: Tier): Promise<Model> => shared ?? openModel(connection, DEFAULT_MODELS[tier]);
  return { strong: await open('strong'), middle: await open('middle'), fast: await open('fast') };
}

async function onlyModel(connection: Connection, signal: AbortSignal): Promise<string> {
  const ids = (await listModels(connection, signal)).map(({ id }) => id);
  if (ids.length === 1 && ids[0]) return ids[0];
  throw new Fault(
    'model',
    ids.length > 0 ? `The server offers ${ids.join(', ')}.` : 'The server lists no models.',
    'Name one with --model.',
  );
}
