import * as z from 'zod';
import type { ModelInfo } from '../catalogue';
import type { Endpoint } from '../endpoint';
import { silent, unknownModel } from '../faults';
import { objectIn } from '../json';
import { Watchdog } from '../watchdog';
import { faultOfResponse } from './faults';
import { ask } from './transport';

const LOOKUP_MS = 20_000;
const LOADING_MS = 5 * 60_000;

const Tokens = z.number().positive().optional().catch(undefined);

/** The standard list gives no window, so each server that tells has a field of its own. */
const Listing = z.object({
  data: z
    .array(z.object({ id: z.string(), max_model_len: Tokens, context_length: Tokens, context_window: Tokens }))
    .nullable(),
});
const OllamaLoaded = z.object({ models: z.array(z.object({ name: z.string(), context_length: Tokens })) });
const OllamaCard = z.object({ capabilities: z.array(z.string()) });
const LlamaProps = z.object({ default_generation_settings: z.object({ n_ctx: Tokens }) });

/** What a server tells of a model, which may be nothing. */
export interface Served {
  readonly window?: number;
  readonly thinks?: boolean;
  readonly byOllama?: boolean;
}

/** Undefined where the server has no such route or gives another shape. Only a wrong key or no answer is a fault. */
async function consult<Answer>(
  endpoint: Endpoint,
  path: string,
  shape: z.ZodType<Answer>,
  signal: AbortSignal,
  body?: { readonly model: string },
): Promise<Answer | undefined> {
  const watchdog = new Watchdog(signal);
  watchdog.allow(body ? LOADING_MS : LOOKUP_MS, (ms) => silent(endpoint.host, ms));
  try {
    const response = await ask(endpoint, path, watchdog.signal, body);
    if (response.status === 401 && path.startsWith('v1/')) throw await faultOfResponse(response, endpoint, '');
    const text = await response.text().catch(() => '');
    watchdog.signal.throwIfAborted();
    return response.ok ? shape.safeParse(objectIn(text)).data : undefined;
  } catch (error) {
    throw watchdog.fault ?? error;
  } finally {
    watchdog.dismiss();
  }
}

async function listed(endpoint: Endpoint, signal: AbortSignal): Promise<{ id: string; window?: number }[] | undefined> {
  const listing = await consult(endpoint, 'v1/models', Listing, signal);
  return (
    listing &&
    (listing.data ?? []).map(({ id, max_model_len, context_length, context_window }) => ({
      id,
      window: max_model_len ?? context_length ?? context_window,
    }))
  );
}

export async function listOffers(endpoint: Endpoint, signal: AbortSignal): Promise<ModelInfo[]> {
  return ((await listed(endpoint, signal)) ?? []).map(({ id, window }) => ({
    id,
    label: id,
    detail: window ? `window of ${window.toLocaleString('en')} tokens` : '',
  }));
}

const isNamed = (name: string, id: string): boolean =>
  [id, `${id}:latest`].some((full) => full.toLowerCase() === name.toLowerCase());

/** Only Ollama's list is taken as complete: llama-server, for one, answers to any name. */
export async function lookUp(endpoint: Endpoint, id: string, signal: AbortSignal): Promise<Served> {
  const models = await listed(endpoint, signal);
  const entry = models?.find((model) => isNamed(model.id, id));
  if (entry?.window) return { window: entry.window };

  const loaded = await consult(endpoint, 'api/ps', OllamaLoaded, signal);
  if (!loaded) {
    return { window: (await consult(endpoint, 'props', LlamaProps, signal))?.default_generation_settings.n_ctx };
  }

  if (models && !entry) {
    const names = endpoint.quote(models.map((model) => model.id).join(', '));
    throw unknownModel(
      endpoint.host,
      id,
      names ? ` It has: ${names}.` : ' It has none yet: "ollama pull" fetches one.',
    );
  }
  // Ollama settles a model's window when it loads it, which a request with no prompt makes it do.
  if (!loaded.models.some(({ name }) => isNamed(name, id))) {
    await consult(endpoint, 'api/generate', z.unknown(), signal, { model: id });
  }
  const card = await consult(endpoint, 'api/show', OllamaCard, signal, { model: id });
  const window = await loadedWindow(endpoint, id, signal);
  return { window, thinks: card?.capabilities.includes('thinking'), byOllama: true };
}

/** The window of a model that Ollama has in memory now. */
export async function loadedWindow(endpoint: Endpoint, id: string, signal: AbortSignal): Promise<number | undefined> {
  const loaded = await consult(endpoint, 'api/ps', OllamaLoaded, signal);
  return loaded?.models.find(({ name }) => isNamed(name, id))?.context_length;
}
