import { Fault } from '../../../domain/fault';
import { NO_USAGE, promptTokens, type Turn, type Usage } from '../../../domain/model-call';
import type { CallOptions, Model, ModelLimits, ModelRequest } from '../../../engine/ports/model';
import { parseJson } from '../../../util/json';
import { estimateTokens } from '../../../util/tokens';
import { isKnownService } from '../address';
import { cutShort, declined, rejected, withUsage } from '../faults';
import { HOSTED, LOCAL, Watchdog, type Timeouts } from '../watchdog';
import { replySoFar } from '../written-reply';
import type { ChatClient } from './client';
import { chunksOf, Completion } from './completion';
import { afterRefusal, sendsSchema, type Dialect, type DialectStore } from './dialect';
import { Directory, type Served } from './directory';
import { complaintIn, chatFault, faultOfBody } from './faults';
import { bodyFor, messagesFor, outputLimitOf, turnOf, type RequestWording } from './request';
import { truncation } from './window';

/** Not for long: the remedy for a small window is to restart the server with a larger one. */
const REMEMBERED_MS = 10_000;

/** On this route Ollama samples at 1 whatever the model's makers chose, and a small model then misquotes. */
const OLLAMA_TEMPERATURE = 0.6;

/** A model behind chat completions, at a hosted service or on a local server. */
export class ChatModel implements Model {
  readonly provider = 'openai-compatible';
  readonly searchesWeb = false;
  private served?: Served;
  private askedAt = 0;

  constructor(
    private readonly client: ChatClient,
    readonly id: string,
    private readonly store: DialectStore,
    private readonly timeouts: Partial<Timeouts>,
  ) {}

  get origin(): string {
    return this.client.endpoint.address.origin;
  }

  /** True of a local server. One that does not say what it is counts as local if it takes no key. */
  get oneAtATime(): boolean {
    return !this.served?.remote && (this.served?.program !== undefined || !this.client.endpoint.key);
  }

  /** Most hosted models think, and few say so beforehand. Unused output tokens are free, and a cut reply is not. */
  get thinks(): boolean {
    return this.store.dialect.thinks || (this.served?.thinks ?? !this.oneAtATime);
  }

  get parameters(): number | undefined {
    return this.served?.parameters;
  }

  cost(): undefined {
    return undefined;
  }

  promptOf(request: ModelRequest): string {
    return messagesFor(request, this.wording())
      .map(({ content }) => content)
      .join('');
  }

  async ready(signal: AbortSignal): Promise<ModelLimits> {
    if (!this.served || (this.oneAtATime && Date.now() - this.askedAt > REMEMBERED_MS)) {
      this.served = await new Directory(this.client, signal).lookUp(this.id);
      this.askedAt = Date.now();
    }
    return { window: this.served.window, output: this.store.dialect.mostOutput ?? this.served.output };
  }

  async call(request: ModelRequest, options: CallOptions): Promise<{ turn: Turn; usage: Usage }> {
    const { host } = this.client.endpoint;
    const { oneAtATime } = this;
    const timeouts = { ...(oneAtATime ? LOCAL : HOSTED), ...this.timeouts };
    const watchdog = new Watchdog({ server: host, timeouts, outputLimit: request.outputLimit, oneAtATime }, options);
    let completion = new Completion();
    const sent = estimateTokens(this.promptOf(request));
    const usage = (): Usage =>
      completion.usage ?? { ...NO_USAGE, input: sent, output: estimateTokens(completion.written) };
    try {
      watchdog.start();
      await this.client.underApi(async (path) => {
        completion = new Completion();
        await this.read(await this.send(path, request, watchdog.signal), completion, watchdog, options);
      });
      await this.learnFrom(completion);
      await this.checkWindow(completion.usage, sent, options.signal);
      return { turn: this.finishedTurn(completion, request), usage: usage() };
    } catch (error) {
      const fault = watchdog.fault ?? (error instanceof Fault ? error : cutShort(host));
      throw withUsage(fault, completion.usage || completion.written ? usage() : undefined);
    } finally {
      watchdog.dismiss();
    }
  }

  private wording(change: Partial<Dialect> = {}): RequestWording {
    const isLocal = this.oneAtATime;
    return { ...this.store.dialect, ...change, isLocal, boundsStrings: isLocal && this.served?.program !== 'vllm' };
  }

  /** A refusal costs nothing, so the request is changed and sent again until the server takes it. What worked is kept. */
  private async send(path: string, request: ModelRequest, signal: AbortSignal): Promise<Response> {
    let changes: Partial<Dialect> = {};
    for (;;) {
      const wording = this.wording(changes);
      const response = await this.client.send(`${path}chat/completions`, signal, {
        ...bodyFor(this.id, request, wording),
        ...(this.served?.program === 'ollama' && { temperature: OLLAMA_TEMPERATURE }),
      });
      if (response.ok) {
        await this.store.learn(changes);
        return response;
      }
      const text = await response.text().catch(() => '');
      const fault = faultOfBody(text, this.client.endpoint, this.id, response);
      const complaint = complaintIn(parseJson(text) ?? text);
      // Some servers answer a schema that they cannot use with a 500 or a 404, and not with a 400.
      const isInvalid =
        fault.kind === 'request' ||
        (response.status !== 429 && /grammar|schema|response_format|structured output/i.test(complaint));
      const change = isInvalid && afterRefusal(wording, complaint, outputLimitOf(request, wording));
      if (!change) throw fault;
      changes = { ...changes, ...change };
    }
  }

  private async read(
    response: Response,
    completion: Completion,
    watchdog: Watchdog,
    { onReply }: CallOptions,
  ): Promise<void> {
    const { endpoint } = this.client;
    try {
      for await (const chunk of chunksOf(response, (body) => faultOfBody(body, endpoint, this.id, response))) {
        if (chunk.error) throw chatFault({ error: chunk.error }, endpoint, this.id);
        const text = completion.add(chunk);
        if (!text) continue;
        const { reply } = completion;
        watchdog.heard(reply.trim() ? 'writing' : 'thinking', text);
        const json = replySoFar(reply);
        if (json) onReply(json);
        if (watchdog.pastLimit && !completion.finish) {
          completion.finish = 'length';
          return;
        }
      }
    } catch (error) {
      // The reply is whole and paid for, whatever became of the connection before its counts arrived.
      if (error instanceof Fault || !completion.finish || watchdog.fault?.kind === 'stopped') throw error;
    }
  }

  private async learnFrom({ showsThinking, reply, finish }: Completion): Promise<void> {
    const ignoresSchema = sendsSchema(this.store.dialect) && finish === 'stop' && /^\s*[^\s{]/.test(reply);
    await this.store.learn({ ...(showsThinking && { thinks: true }), ...(ignoresSchema && { ignoresSchema }) });
  }

  private async checkWindow(usage: Usage | undefined, sent: number, signal: AbortSignal): Promise<void> {
    if (!usage || isKnownService(this.client.endpoint.address)) return;
    // Ollama may have loaded the model again since it was asked, with another window.
    if (this.served?.program === 'ollama') {
      const window = await new Directory(this.client, signal).ollamaWindow(this.id).catch(() => undefined);
      if (window) this.served = { ...this.served, window };
    }
    const fault = truncation(this.id, { read: promptTokens(usage), written: usage.output, sent }, this.served?.window);
    if (fault) throw fault;
  }

  private finishedTurn({ finish, refusal, reply, tool }: Completion, request: ModelRequest): Turn {
    const { endpoint } = this.client;
    if (!finish || finish === 'error') throw cutShort(endpoint.host);
    if (refusal || /content_filter|safety|sensitive/i.test(finish)) throw declined(this.id, endpoint.quote(refusal));
    if (finish === 'insufficient_system_resource') throw rejected({ endpoint, model: this.id, status: 503, said: '' });
    return /length|max_tokens/i.test(finish) ? { calls: [], stop: 'limit' } : turnOf(reply, request, tool);
  }
}
