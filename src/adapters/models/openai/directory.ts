import * as z from 'zod';
import { Fault, ignoring } from '../../../domain/fault';
import { parseJson } from '../../../util/json';
import { isAzure, isKnownService } from '../address';
import type { ModelInfo, NamedServer } from '../catalogue';
import { Endpoint } from '../endpoint';
import { noModelService, unknownModel } from '../faults';
import { withTimeLimit } from '../watchdog';
import { ChatClient } from './client';
import { faultOfBody } from './faults';

/** A request that names a model may make the server load it. */
const LOADING_MS = 5 * 60_000;
const LOCAL_SEARCH_MS = 2000;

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

/** Asks an OpenAI-compatible server about its models. Throws a `Fault` for a wrong key or no answer. */
export class Directory {
  constructor(
    private readonly client: ChatClient,
    private readonly signal: AbortSignal,
  ) {}

  /** Undefined if the server keeps no list. */
  async chatModels(): Promise<ModelInfo[] | undefined> {
    const entries = await this.entries();
    if (!entries) return undefined;
    const tags = await this.askProgram('api/tags', OllamaModels);
    return entries
      .filter(({ id }) => !NOT_FOR_CHAT.test(id))
      .map((entry) => infoOf(entry, tags?.models.find(({ name }) => isNamed(name, entry.id))?.remote_host));
  }

  /** Throws a `Fault` unless there is a chat route. A model service refuses an empty request as invalid, and in JSON. */
  checkChatRoute(): Promise<void> {
    return this.client.underApi(async (path) => {
      const { response, text } = await this.request(`${path}chat/completions`, {});
      const fault = faultOfBody(text, this.client.endpoint, 'its models', response);
      if (fault.kind === 'address' || fault.kind === 'key') throw fault;
    });
  }

  async lookUp(id: string): Promise<Served> {
    const entries = await this.entries();
    const entry = entries?.find((model) => isNamed(model.id, id));
    if (entry?.max_model_len || entry?.owned_by === 'vllm') return { program: 'vllm', window: entry.max_model_len };
    if (windowOf(entry)) return { window: windowOf(entry), output: entry?.top_provider?.max_completion_tokens };
    const served = (await this.askOllama(id, entries)) ?? (await this.askLmStudio(id));
    return served ?? (await this.askLlamaCpp(entry ?? entries?.[0])) ?? {};
  }

  /** The window of a model that Ollama has in memory now. */
  async ollamaWindow(id: string): Promise<number | undefined> {
    const loaded = await this.askProgram('api/ps', OllamaModels);
    return loaded?.models.find(({ name }) => isNamed(name, id))?.context_length;
  }

  private async askOllama(id: string, entries?: Entry[]): Promise<Served | undefined> {
    const loaded = await this.askProgram('api/ps', OllamaModels);
    if (!loaded) return undefined;
    // Ollama serves a cloud model by its name, whether or not it has been pulled.
    if (/[:-]cloud$/i.test(id)) return { remote: true };
    // Only Ollama's list is taken as complete: llama-server, for one, answers to any name.
    if (entries && !entries.some((entry) => isNamed(entry.id, id))) {
      const { endpoint } = this.client;
      const names = endpoint.quote(entries.map((entry) => entry.id).join(', '));
      const offer = names ? ` It has: ${names}.` : ' It has none yet: "ollama pull" fetches one.';
      throw unknownModel(endpoint.host, id, offer);
    }
    const card = await this.askProgram('api/show', OllamaCard, { model: id });
    if (card?.remote_host) return { remote: true };
    // Ollama settles a model's window when it loads it, which a request with no prompt makes it do.
    if (!loaded.models.some(({ name }) => isNamed(name, id))) {
      await this.askProgram('api/generate', z.unknown(), { model: id });
    }
    return {
      program: 'ollama',
      window: await this.ollamaWindow(id),
      thinks: card?.capabilities?.includes('thinking'),
      parameters: card?.model_info?.['general.parameter_count'],
    };
  }

  private async askLmStudio(id: string, mayLoad = true): Promise<Served | undefined> {
    const list = await this.askProgram('api/v1/models', LmStudioModels);
    if (!list) return undefined;
    const model = list.models.find(
      ({ key, loaded_instances }) => key === id || loaded_instances.some((one) => one.id === id),
    );
    const instance = model?.loaded_instances.find((one) => one.id === id) ?? model?.loaded_instances[0];
    if (model && !instance && mayLoad) {
      // The window is settled on loading. A chat loads the model as the user has set it up, and lets it unload later.
      const greeting = { model: id, messages: [{ role: 'user', content: 'Hello.' }], max_tokens: 1 };
      await this.askProgram('v1/chat/completions', z.unknown(), greeting);
      return this.askLmStudio(id, false);
    }
    return { program: 'lm-studio', window: instance?.config.context_length, thinks: !!model?.capabilities?.reasoning };
  }

  private async askLlamaCpp(entry?: Entry): Promise<Served | undefined> {
    const settings = (await this.askProgram('props', LlamaProps))?.default_generation_settings;
    return settings && { program: 'llama.cpp', window: settings.n_ctx, parameters: entry?.meta?.n_params };
  }

  /** Undefined if the server keeps no list. */
  private entries(): Promise<Entry[] | undefined> {
    const { endpoint } = this.client;
    return this.client
      .underApi(async (path) => {
        const { response, text } = await this.request(`${path}models`);
        const entries = response.ok ? Listing.safeParse(parseJson(text)).data : undefined;
        if (entries) return entries;
        const fault = faultOfBody(text, endpoint, 'its models', response);
        // A key may be allowed to call models and not to list them.
        throw fault.kind === 'key' && response.status !== 403 ? fault : noModelService(endpoint, '');
      })
      .catch(unlessWrongAddress);
  }

  /** Asks at a route that only one program has, beside `/v1`. Undefined if the server is another program. */
  private async askProgram<Answer>(
    route: string,
    shape: z.ZodType<Answer>,
    body?: object,
  ): Promise<Answer | undefined> {
    const { endpoint, paths } = this.client;
    const root = paths.find((path) => path.endsWith('/v1/'))?.slice(0, -'v1/'.length);
    if (root === undefined || isKnownService(endpoint.address) || isAzure(endpoint.address)) return undefined;
    const answer = await this.request(root + route, body).catch(unlessWrongAddress);
    return answer?.response.ok ? shape.safeParse(parseJson(answer.text)).data : undefined;
  }

  private request(path: string, body?: object): Promise<{ response: Response; text: string }> {
    const send = async (signal: AbortSignal) => {
      const response = await this.client.send(path, signal, body);
      return { response, text: await response.text().catch(() => '') };
    };
    return withTimeLimit(
      this.client.endpoint.host,
      this.signal,
      send,
      body && 'model' in body ? LOADING_MS : undefined,
    );
  }
}

/** The models of whichever of these answer. No key is sent: anything may be listening on such a port. */
export async function findLocalModels(
  servers: readonly NamedServer[],
): Promise<(ModelInfo & { server: NamedServer })[]> {
  const lists = servers.map(async (server) => {
    const client = new ChatClient(new Endpoint({ provider: 'openai-compatible', baseUrl: server.baseUrl }));
    const models = await new Directory(client, AbortSignal.timeout(LOCAL_SEARCH_MS)).chatModels().catch(() => []);
    return (models ?? []).map((model) => ({ ...model, server }));
  });
  return (await Promise.all(lists)).flat();
}

/** A server may redirect a route that it does not have. Whether the address is wrong shows at the chat route. */
const unlessWrongAddress = ignoring(Fault, 'address');

const isNamed = (name: string, id: string): boolean =>
  [id, `${id}:latest`].some((full) => full.toLowerCase() === name.toLowerCase());

const windowOf = (entry: Entry | undefined): number | undefined =>
  entry?.max_model_len ?? entry?.context_length ?? entry?.context_window ?? entry?.max_context_length;

function infoOf(entry: Entry, remoteUrl: string | undefined): ModelInfo {
  const remoteHost = remoteUrl && (URL.parse(remoteUrl)?.host ?? remoteUrl);
  const window = windowOf(entry);
  const facts = [
    remoteHost && `runs at ${remoteHost}, so your text leaves this machine`,
    window && `window of ${window.toLocaleString('en')} tokens`,
  ];
  return { id: entry.id, label: entry.id, detail: facts.filter(Boolean).join(' · '), remoteHost };
}
