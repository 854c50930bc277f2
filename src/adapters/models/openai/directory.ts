import * as z from 'zod';
import { Fault } from '../../../domain/fault';
import { parseJson } from '../../json';
import { isAzure, isKnownService } from '../address';
import type { ModelInfo } from '../catalogue';
import { noModelService, unknownModel } from '../faults';
import { withTimeLimit } from '../watchdog';
import type { ChatClient } from './client';
import { faultOfBody } from './faults';

const LOADING_MS = 5 * 60_000;

/** Services list these beside their chat models. */
const NOT_FOR_CHAT = /embed|rerank|whisper|transcribe|\btts\b|dall-e|image|\b(?:veo|sora|ocr)\b|moderation|realtime/i;

const Tokens = z.number().positive().optional().catch(undefined);

/** The standard list gives no window, so each server that tells has a field of its own. */
const Entries = z.array(
  z.object({
    id: z.string(),
    owned_by: z.unknown().optional(),
    max_model_len: Tokens,
    context_length: Tokens,
    context_window: Tokens,
    max_context_length: Tokens,
    meta: z.object({ n_params: Tokens }).optional().catch(undefined),
    top_provider: z.object({ max_completion_tokens: Tokens }).optional().catch(undefined),
  }),
);
type Entry = z.infer<typeof Entries>[number];
const Listing = z.union([Entries, z.object({ data: Entries.nullable() }).transform(({ data }) => data ?? [])]);

const OllamaModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: Tokens, remote_host: z.string().optional() })),
});
const OllamaCard = z.object({
  capabilities: z.array(z.string()).optional(),
  remote_host: z.string().optional(),
  model_info: z.object({ 'general.parameter_count': Tokens }).optional().catch(undefined),
});
const LlamaProps = z.object({ default_generation_settings: z.object({ n_ctx: Tokens }) });
const LmStudioModels = z.object({
  models: z.array(
    z.object({
      key: z.string(),
      loaded_instances: z.array(z.object({ id: z.string(), config: z.object({ context_length: Tokens }) })),
      capabilities: z.object({ reasoning: z.unknown().optional() }).nullish(),
    }),
  ),
});

/** What a server tells of a model, which may be nothing. */
export interface Served {
  /** The program that runs the model, where it is one that people run themselves. */
  readonly program?: 'ollama' | 'lm-studio' | 'llama.cpp' | 'vllm';
  /** A local server passes the requests on to a hosted service. */
  readonly remote?: boolean;
  readonly window?: number;
  readonly output?: number;
  readonly thinks?: boolean;
  readonly parameters?: number;
}

/** One short exchange. With a body it may make the server load a model, which takes longer. */
async function exchange(
  client: ChatClient,
  path: string,
  signal: AbortSignal,
  body?: object,
): Promise<{ response: Response; text: string }> {
  const request = async (limited: AbortSignal): Promise<{ response: Response; text: string }> => {
    const response = await client.send(path, limited, body);
    return { response, text: await response.text().catch(() => '') };
  };
  return withTimeLimit(client.endpoint.host, signal, request, body && 'model' in body ? LOADING_MS : undefined);
}

/** Asks a route of one program's own, which lies beside `/v1`. Undefined where the server is another program. */
async function consult<Answer>(
  client: ChatClient,
  route: string,
  shape: z.ZodType<Answer>,
  signal: AbortSignal,
  body?: object,
): Promise<Answer | undefined> {
  const { address } = client.endpoint;
  const root = client.paths.find((path) => path.endsWith('/v1/'))?.slice(0, -'v1/'.length);
  if (root === undefined || isKnownService(address) || isAzure(address)) return undefined;
  const answer = await exchange(client, root + route, signal, body).catch(unlessWrongAddress);
  return answer?.response.ok ? shape.safeParse(parseJson(answer.text)).data : undefined;
}

/** A server may redirect a route that it does not have. Whether the address is wrong shows at the chat route. */
function unlessWrongAddress(error: unknown): undefined {
  if (error instanceof Fault && error.kind === 'address') return undefined;
  throw error;
}

/** Undefined if the server keeps no list. Throws a `Fault` for a wrong key or no answer. */
function listed(client: ChatClient, signal: AbortSignal): Promise<Entry[] | undefined> {
  return client
    .underApi(async (path) => {
      const { response, text } = await exchange(client, `${path}models`, signal);
      const entries = response.ok ? Listing.safeParse(parseJson(text)).data : undefined;
      if (entries) return entries;
      const fault = faultOfBody(text, client.endpoint, 'its models', response);
      // A key may be allowed to call models and not to list them.
      throw fault.kind === 'key' && response.status !== 403 ? fault : noModelService(client.endpoint, '');
    })
    .catch(unlessWrongAddress);
}

const windowOf = (entry: Entry | undefined): number | undefined =>
  entry?.max_model_len ?? entry?.context_length ?? entry?.context_window ?? entry?.max_context_length;

/** Undefined if the server keeps no list. */
export async function listChatModels(client: ChatClient, signal: AbortSignal): Promise<ModelInfo[] | undefined> {
  const entries = await listed(client, signal);
  const tags = entries && (await consult(client, 'api/tags', OllamaModels, signal));
  return entries
    ?.filter(({ id }) => !NOT_FOR_CHAT.test(id))
    .map((entry) => {
      const { id } = entry;
      const remote = tags?.models.find(({ name }) => isNamed(name, id))?.remote_host;
      const remoteHost = remote && (URL.parse(remote)?.host ?? remote);
      const window = windowOf(entry);
      const facts = [
        remoteHost && `runs at ${remoteHost}, so your text leaves this machine`,
        window && `window of ${window.toLocaleString('en')} tokens`,
      ];
      return { id, label: id, detail: facts.filter(Boolean).join(' · '), remoteHost };
    });
}

/** Throws a `Fault` unless there is a chat route. A model service refuses an empty request as invalid, and in JSON. */
export async function checkChatRoute(client: ChatClient, signal: AbortSignal): Promise<void> {
  await client.underApi(async (path) => {
    const { response, text } = await exchange(client, `${path}chat/completions`, signal, {});
    const fault = faultOfBody(text, client.endpoint, 'its models', response);
    if (fault.kind === 'address' || fault.kind === 'key') throw fault;
  });
}

const isNamed = (name: string, id: string): boolean =>
  [id, `${id}:latest`].some((full) => full.toLowerCase() === name.toLowerCase());

export async function lookUp(client: ChatClient, id: string, signal: AbortSignal): Promise<Served> {
  const entries = await listed(client, signal);
  const entry = entries?.find((model) => isNamed(model.id, id));
  if (entry?.max_model_len || entry?.owned_by === 'vllm') return { program: 'vllm', window: entry.max_model_len };
  if (windowOf(entry)) return { window: windowOf(entry), output: entry?.top_provider?.max_completion_tokens };
  return (
    (await askOllama(client, id, signal, entries)) ??
    (await askLmStudio(client, id, signal)) ??
    (await askLlamaCpp(client, signal, entry ?? entries?.[0])) ??
    {}
  );
}

async function askOllama(
  client: ChatClient,
  id: string,
  signal: AbortSignal,
  entries?: Entry[],
): Promise<Served | undefined> {
  const loaded = await consult(client, 'api/ps', OllamaModels, signal);
  if (!loaded) return undefined;
  // Ollama serves a cloud model by its name, whether or not it has been pulled.
  if (/[:-]cloud$/i.test(id)) return { remote: true };
  // Only Ollama's list is taken as complete: llama-server, for one, answers to any name.
  if (entries && !entries.some((entry) => isNamed(entry.id, id))) {
    const { endpoint } = client;
    const names = endpoint.quote(entries.map((entry) => entry.id).join(', '));
    throw unknownModel(
      endpoint.host,
      id,
      names ? ` It has: ${names}.` : ' It has none yet: "ollama pull" fetches one.',
    );
  }
  const card = await consult(client, 'api/show', OllamaCard, signal, { model: id });
  if (card?.remote_host) return { remote: true };
  // Ollama settles a model's window when it loads it, which a request with no prompt makes it do.
  if (!loaded.models.some(({ name }) => isNamed(name, id))) {
    await consult(client, 'api/generate', z.unknown(), signal, { model: id });
  }
  const window = await ollamaWindow(client, id, signal);
  return {
    program: 'ollama',
    window,
    thinks: card?.capabilities?.includes('thinking'),
    parameters: card?.model_info?.['general.parameter_count'],
  };
}

/** The window of a model that Ollama has in memory now. */
export async function ollamaWindow(client: ChatClient, id: string, signal: AbortSignal): Promise<number | undefined> {
  const loaded = await consult(client, 'api/ps', OllamaModels, signal);
  return loaded?.models.find(({ name }) => isNamed(name, id))?.context_length;
}

async function askLmStudio(
  client: ChatClient,
  id: string,
  signal: AbortSignal,
  mayLoad = true,
): Promise<Served | undefined> {
  const list = await consult(client, 'api/v1/models', LmStudioModels, signal);
  if (!list) return undefined;
  const model = list.models.find(
    ({ key, loaded_instances }) => key === id || loaded_instances.some((one) => one.id === id),
  );
  const instance = model?.loaded_instances.find((one) => one.id === id) ?? model?.loaded_instances[0];
  if (model && !instance && mayLoad) {
    // The window is settled on loading. A chat loads the model as the user has set it up, and lets it unload later.
    const greeting = { model: id, messages: [{ role: 'user', content: 'Hello.' }], max_tokens: 1 };
    await consult(client, 'v1/chat/completions', z.unknown(), signal, greeting);
    return askLmStudio(client, id, signal, false);
  }
  return { program: 'lm-studio', window: instance?.config.context_length, thinks: !!model?.capabilities?.reasoning };
}

async function askLlamaCpp(client: ChatClient, signal: AbortSignal, entry?: Entry): Promise<Served | undefined> {
  const props = await consult(client, 'props', LlamaProps, signal);
  return (
    props && {
      program: 'llama.cpp',
      window: props.default_generation_settings.n_ctx,
      parameters: entry?.meta?.n_params,
    }
  );
}
