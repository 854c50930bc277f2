import type { Model } from '../../engine/ports/model';
import { listOffers as listClaude } from './anthropic/directory';
import { Claude } from './anthropic/model';
import type { Connection, ModelInfo } from './catalogue';
import { Endpoint } from './endpoint';
import { listOffers as listLocal } from './openai/directory';
import { LocalModel } from './openai/model';
import type { Timeouts } from './watchdog';

/** Sends nothing. Use one instance for all tiers that share a model: it knows which prefixes are cached. */
export async function openModel(connection: Connection, id: string, timeouts: Partial<Timeouts> = {}): Promise<Model> {
  const Adapter = connection.provider === 'anthropic' ? Claude : LocalModel;
  return new Adapter(new Endpoint(connection), id, timeouts);
}

/** What the server offers now. Empty if it keeps no list. */
export async function listModels(connection: Connection, signal: AbortSignal): Promise<ModelInfo[]> {
  return (connection.provider === 'anthropic' ? listClaude : listLocal)(new Endpoint(connection), signal);
}
