import { listModels, openModel } from '../../adapters/models';
import { isKnownService, parseAddress } from '../../adapters/models/address';
import { DEFAULT_MODELS, DEFAULT_URLS, type Connection } from '../../adapters/models/catalogue';
import { proxyFor } from '../../adapters/models/proxy';
import { lastSentElsewhere } from '../../app/deliberate/resuming';
import { Fault, InputError } from '../../domain/fault';
import type { JournalEvent } from '../../domain/journal/events';
import type { Model, Models, Tier } from '../../engine/ports/model';
import { messageOf } from '../errors';
import { flagChoice, type Flags } from '../flags';

const MOST_NAMED_MODELS = 20;

/** Each provider has a variable of its own, so that Anthropic's key never goes to another kind of server. */
export function connectionFrom(flags: Flags): Connection {
  const provider = flagChoice('provider', flags.provider, ['anthropic', 'openai-compatible']);
  const baseUrl = flags['base-url'] ?? DEFAULT_URLS[provider];
  const address = orInputError('--base-url: ', () => parseAddress(baseUrl));
  const proxy = orInputError('', () => proxyFor(address, process.env));
  const variable = (name: string): string | undefined => process.env[name]?.trim() || undefined;
  if (provider === 'openai-compatible') return { provider, baseUrl, proxy, key: variable('DELIBERATE_API_KEY') };
  if (isKnownService(address) && address.origin !== DEFAULT_URLS.anthropic && flags.provider === undefined) {
    throw new InputError(`${address.host} is an OpenAI-compatible service. Add --provider openai-compatible.`);
  }
  const workspaceId = variable('DELIBERATE_ANTHROPIC_WORKSPACE');
  return { provider, baseUrl, proxy, workspaceId, key: variable('ANTHROPIC_API_KEY') };
}

function orInputError<Value>(prefix: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new InputError(prefix + messageOf(error));
  }
}

/** @param folder Where what is learnt about a server is kept. */
export async function modelsFor(
  connection: Connection,
  model: string | undefined,
  signal: AbortSignal,
  folder?: string,
): Promise<Models> {
  if (connection.provider === 'anthropic' && !connection.key) {
    throw new Fault('key', 'There is no key for Claude.', {
      terminal: 'Set ANTHROPIC_API_KEY, or use another service or a local model with --provider openai-compatible.',
      editor: 'Enter one with "Deliberate: Set API Key".',
    });
  }
  const sole = model ?? (connection.provider === 'anthropic' ? undefined : await onlyModel(connection, signal));
  const shared = sole === undefined ? undefined : await openModel(connection, sole, { folder });
  const open = async (tier: Tier): Promise<Model> => shared ?? openModel(connection, DEFAULT_MODELS[tier]);
  return { strong: await open('strong'), middle: await open('middle'), fast: await open('fast') };
}

/** A model that a local server would send elsewhere is never taken unasked. */
async function onlyModel(connection: Connection, signal: AbortSignal): Promise<string> {
  const models = await listModels(connection, signal);
  const [only] = models;
  if (only && models.length === 1 && !only.remoteHost) return only.id;
  const names = models.map(({ id, remoteHost }) => (remoteHost ? `${id} (which runs at ${remoteHost})` : id));
  const more = names.length > MOST_NAMED_MODELS ? ` and ${names.length - MOST_NAMED_MODELS} more` : '';
  throw new Fault(
    'model',
    only ? `The server offers ${names.slice(0, MOST_NAMED_MODELS).join(', ')}${more}.` : 'The server lists no models.',
    { terminal: 'Name one with --model.', editor: 'Pick one with "Deliberate: Choose Model".' },
  );
}

/**
 * Text and a key that went to a local model or a gateway must not go elsewhere because a flag was forgotten. If they
 * would, this says which flag is missing.
 */
export function otherDestination(flags: Flags, events: readonly JournalEvent[]): string | undefined {
  const { provider, baseUrl } = connectionFrom(flags);
  const sent = lastSentElsewhere(events, { provider, origin: parseAddress(baseUrl).origin });
  if (!sent) return undefined;
  const [flag, place] =
    sent.provider === provider
      ? (['base-url', `at ${sent.origin}`] as const)
      : (['provider', `on ${sent.provider}`] as const);
  return flags[flag] ? undefined : `This deliberation ran ${place}. Say with --${flag} where its text may go now.`;
}
