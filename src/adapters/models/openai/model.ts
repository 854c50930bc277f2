import { Fault } from '../../../domain/fault';
import type { Turn } from '../../../domain/turn';
import { NO_USAGE, type Usage } from '../../../domain/usage';
import type { CallOptions, Model, ModelLimits, ModelRequest } from '../../../engine/ports/model';
import { estimateTokens } from '../../../util/tokens';
import type { Endpoint } from '../endpoint';
import { costing, cutShort, declined, idling, silent } from '../faults';
import { Watchdog, type Timeouts } from '../watchdog';
import { loadedWindow, lookUp, type Served } from './directory';
import { faultOf, faultOfResponse } from './faults';
import { chatFor, turnOf } from './request';
import { piecesOf, type Piece } from './stream';
import { ask } from './transport';
import { truncation, type Counts } from './window';

/** On a CPU, reading a long prompt takes many minutes before the first token. */
const TIMEOUTS: Timeouts = { stallMs: 120_000, deadlineMs: 15 * 60_000 };

/** Not for long: the remedy for a small window is to restart the server with a larger one. */
const REMEMBERED_MS = 10_000;

/** On this route Ollama samples at 1 whatever the model's makers chose, and a small model then misquotes. */
const OLLAMA_TEMPERATURE = 0.6;

/** The calls that have had no token yet, by origin. A local server takes them in turn, whichever model they ask for. */
const waiting = new Map<Watchdog, string>();

/** A model behind chat completions with an enforced schema: Ollama, llama.cpp, LM Studio or vLLM. */
export class LocalModel implements Model {
  readonly provider = 'openai-compatible';
  readonly researches = true;
  readonly searchesWeb = false;
  private readonly timeouts: Timeouts;
  private served?: Served;
  private askedAt = 0;

  constructor(
    private readonly endpoint: Endpoint,
    readonly id: string,
    timeouts: Partial<Timeouts>,
  ) {
    this.timeouts = { ...TIMEOUTS, ...timeouts };
  }

  get origin(): string {
    return this.endpoint.root.origin;
  }

  get thinks(): boolean {
    return this.served?.thinks ?? false;
  }

  cost(): undefined {
    return undefined;
  }

  async ready(signal: AbortSignal): Promise<ModelLimits> {
    if (!this.served || Date.now() - this.askedAt > REMEMBERED_MS) {
      this.served = await lookUp(this.endpoint, this.id, signal);
      this.askedAt = Date.now();
    }
    return { window: this.served.window };
  }

  async call(request: ModelRequest, { signal, onReply }: CallOptions): Promise<{ turn: Turn; usage: Usage }> {
    const { endpoint, id } = this;
    const chat = chatFor(request);
    const sent = estimateTokens(chat.messages.map(({ content }) => content).join(''));
    const watchdog = new Watchdog(signal);
    const whole = { content: '', thought: '', refusal: '' };
    let finish: Piece['finish'];
    let counts: Piece['counts'];
    const usage = (): Usage => ({
      ...NO_USAGE,
      input: counts?.read ?? sent,
      output: counts?.written ?? estimateTokens(whole.thought + whole.content),
    });

    try {
      waiting.set(watchdog, endpoint.root.origin);
      watchdog.allow(this.timeouts.deadlineMs, (ms) => idling(endpoint.host, ms));
      const response = await ask(endpoint, 'v1/chat/completions', watchdog.signal, {
        model: id,
        ...chat,
        max_tokens: request.outputLimit,
        ...(this.served?.byOllama && { temperature: OLLAMA_TEMPERATURE }),
        stream: true,
        stream_options: { include_usage: true },
      });
      if (!response.ok) throw await faultOfResponse(response, endpoint, id);

      for await (const piece of piecesOf(response)) {
        if (piece.error) throw faultOf(piece.error, endpoint, id);
        if (piece.content || piece.thought) this.progressed(watchdog);
        whole.content += piece.content;
        whole.thought += piece.thought;
        whole.refusal += piece.refusal;
        finish = piece.finish ?? finish;
        counts = piece.counts ?? counts;
        if (piece.content) onReply(whole.content);
      }

      if (!finish) throw cutShort(endpoint.host);
      if (counts) await this.checkWindow({ ...counts, sent }, signal);
      if (whole.refusal || finish === 'content_filter') throw declined(id, endpoint.quote(whole.refusal));
      return {
        turn: finish === 'length' ? { calls: [], stop: 'limit' } : turnOf(whole.content, request),
        usage: usage(),
      };
    } catch (error) {
      const fault = watchdog.fault ?? (error instanceof Fault ? error : cutShort(endpoint.host));
      throw costing(fault, counts || whole.content || whole.thought ? usage() : undefined);
    } finally {
      waiting.delete(watchdog);
      watchdog.dismiss();
    }
  }

  /** A token for one call shows that the server is at work, so those queued behind it are not stalled. */
  private progressed(watchdog: Watchdog): void {
    const { host, root } = this.endpoint;
    if (waiting.delete(watchdog)) watchdog.allow(this.timeouts.stallMs, (ms) => silent(host, ms));
    watchdog.extend();
    for (const [queued, origin] of waiting) if (origin === root.origin) queued.extend();
  }

  private async checkWindow(counts: Counts, signal: AbortSignal): Promise<void> {
    // Ollama may have loaded the model again since it was asked, with another window.
    const now = this.served?.byOllama
      ? await loadedWindow(this.endpoint, this.id, signal).catch(() => undefined)
      : undefined;
    if (now) this.served = { ...this.served, window: now };
    const fault = truncation(this.id, counts, this.served?.window);
    if (fault) throw fault;
  }
}
