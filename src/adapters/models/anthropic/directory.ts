import { APIError } from '@anthropic-ai/sdk/core/error';
import type { ModelInfo as ApiModel } from '@anthropic-ai/sdk/resources/models';
import type { Fault } from '../../../domain/fault';
import type { ModelLimits } from '../../../engine/ports/model';
import type { ModelInfo } from '../catalogue';
import { unknownModel } from '../faults';
import { withTimeLimit } from '../watchdog';
import type { Client } from './client';
import { claudeFault } from './faults';
import { priceOf } from './prices';

export interface Abilities extends ModelLimits {
  readonly thinks: boolean;
  readonly effort: boolean;
  readonly searchesWeb: boolean;
}

/** What a model can do, as far as its name tells: adaptive thinking and effort came with 4.6. */
export function presumed(id: string): Abilities {
  const version = versionOf(id);
  const adaptive = version !== undefined && version >= 4.6;
  return { thinks: adaptive, effort: adaptive, searchesWeb: version !== undefined };
}

/** Asks the Models API. A gateway may have none, and any field may be null: the name then has to do. */
export async function lookUp({ endpoint, models }: Client, id: string, signal: AbortSignal): Promise<Abilities> {
  const fallback = presumed(id);
  let info: Partial<ApiModel> | undefined;
  try {
    info = await withTimeLimit(endpoint.host, signal, (signal) => models.retrieve(id, {}, { signal }));
  } catch (error) {
    const fault = claudeFault(error, endpoint, id);
    const namesModel =
      error instanceof APIError && error.type === 'not_found_error' && error.apiMessage?.includes(`model: ${id}`);
    if (namesModel || barsEveryCall(error, fault)) throw fault;
  }
  if (info?.lifecycle === 'retired') throw unknownModel(endpoint.host, id, ' It has been retired.');
  const can = info?.capabilities;
  return {
    window: info?.max_input_tokens ?? undefined,
    output: info?.max_tokens ?? undefined,
    thinks: can?.thinking?.types?.adaptive?.supported ?? fallback.thinks,
    effort: can?.effort?.medium?.supported ?? fallback.effort,
    searchesWeb: can?.server_tools?.web_search?.supported ?? fallback.searchesWeb,
  };
}

/** Whether a call to the model would fail in the same way. If not, it may be only the Models API that is missing. */
function barsEveryCall(error: unknown, { kind }: Fault): boolean {
  const status: unknown = error instanceof APIError ? error.status : undefined;
  return status === undefined ? kind !== 'cut' : status === 401 || kind === 'billing' || kind === 'workspace';
}

export async function listClaudeModels({ endpoint, models }: Client, signal: AbortSignal): Promise<ModelInfo[]> {
  try {
    const { data } = await withTimeLimit(endpoint.host, signal, (signal) => models.list({ limit: 1000 }, { signal }));
    return data.filter(({ lifecycle }) => lifecycle !== 'retired').map(infoOf);
  } catch (error) {
    const fault = claudeFault(error, endpoint, 'the list of models');
    if ((fault.retryable && fault.kind !== 'cut') || barsEveryCall(error, fault)) throw fault;
    return [];
  }
}

function infoOf({ id, display_name, max_input_tokens, lifecycle, retires_at }: ApiModel): ModelInfo {
  const price = priceOf(id);
  const facts = [
    price ? `$${price.input} in, $${price.output} out per million tokens` : 'no known price, so metered in tokens',
    max_input_tokens && `window of ${max_input_tokens.toLocaleString('en')} tokens`,
    lifecycle === 'deprecated' && (retires_at ? `retires on ${retires_at.slice(0, 10)}` : 'deprecated'),
  ];
  return { id, label: display_name || id, detail: facts.filter(Boolean).join(' · ') };
}

/** Since 4.7 the same text takes more tokens. An id that names no version is taken for a new model, which costs more. */
export function charactersPerToken(id: string): number {
  return (versionOf(id) ?? Infinity) < 4.7 ? 3.5 : 2.5;
}

/** The version that a model's id names, such as 4.6 in `claude-opus-4-6`. Undefined if it names none. */
function versionOf(id: string): number | undefined {
  const [, major, minor = '0'] = /claude-(?:[a-z]+-)?(\d+)(?:[-.](\d)(?!\d))?/.exec(id) ?? [];
  return major === undefined ? undefined : Number(`${major}.${minor}`);
}
