import type { Model } from '../../engine/ports/model';
import { Client } from './anthropic/client';
import { listClaudeModels } from './anthropic/directory';
import { Claude } from './anthropic/model';
import type { Connection, ModelInfo } from './catalogue';
import { Endpoint } from './endpoint';
import { ChatClient } from './openai/client';
import { DialectStore } from './openai/dialect';
import { Directory } from './openai/directory';
import { ChatModel } from './openai/model';
import type { Timeouts } from './watchdog';

export interface ModelOptions extends Partial<Timeouts> {
  /** Where to keep what is learnt about servers. Without it, that lasts as long as the model object. */
  readonly folder?: string;
}

/** Sends nothing. Use one instance for all tiers that share a model: it knows which prefixes are cached. */
export async function openModel(connection: Connection, id: string, options: ModelOptions = {}): Promise<Model> {
  const { folder, ...timeouts } = options;
  const endpoint = new Endpoint(connection);
  if (connection.provider === 'anthropic') return new Claude(new Client(endpoint), id, timeouts);
  const store = await DialectStore.open(folder, `${endpoint.address.href} ${id}`);
  return new ChatModel(new ChatClient(endpoint), id, store, timeouts);
}

/** What the server offers now. Empty if it keeps no list. Throws a `Fault` if it is no model service. */
export async function listModels(connection: Connection, signal: AbortSignal): Promise<ModelInfo[]> {
  const endpoint = new Endpoint(connection);
  if (connection.provider === 'anthropic') return listClaudeModels(new Client(endpoint), signal);
  const directory = new Directory(new ChatClient(endpoint), signal);
  const models = await directory.chatModels();
  if (!models) await directory.checkChatRoute();
  return models ?? [];
}
