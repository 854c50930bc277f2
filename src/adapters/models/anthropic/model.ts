import type { Turn } from '../../../domain/turn';
import { NO_USAGE, type Usage } from '../../../domain/usage';
import type { CallOptions, Model, ModelLimits, ModelRequest } from '../../../engine/ports/model';
import type { Endpoint } from '../endpoint';
import { costing, cutShort, idling } from '../faults';
import { Watchdog, type Timeouts } from '../watchdog';
import { Client } from './client';
import { lookUp, presumed, type Abilities } from './directory';
import { faultOf } from './faults';
import { charactersPerToken, costOf, priceOf } from './prices';
import { PromptCacheGate, type Admission } from './prompt-cache';
import { ReplyStream } from './reply';
import { paramsFor } from './request';

const TIMEOUTS: Timeouts = { stallMs: 60_000, deadlineMs: 180_000 };

/** Claude, at Anthropic or behind a gateway. */
export class Claude implements Model {
  readonly provider = 'anthropic';
  readonly researches = true;
  private readonly timeouts: Timeouts;
  private readonly client: Client;
  private readonly cacheGate = new PromptCacheGate();
  private known?: Abilities;

  constructor(
    private readonly endpoint: Endpoint,
    readonly id: string,
    timeouts: Partial<Timeouts>,
  ) {
    this.timeouts = { ...TIMEOUTS, ...timeouts };
    this.client = new Client(endpoint, this.timeouts.stallMs);
  }

  private get abilities(): Abilities {
    return this.known ?? presumed(this.id);
  }

  get origin(): string {
    return this.endpoint.root.origin;
  }

  get thinks(): boolean {
    return this.abilities.thinks;
  }

  get searchesWeb(): boolean {
    return this.abilities.searchesWeb;
  }

  get charactersPerToken(): number {
    return charactersPerToken(this.id);
  }

  cost(usage: Usage, price = priceOf(this.id)): number | undefined {
    return price && costOf(price, usage);
  }

  async ready(signal: AbortSignal): Promise<ModelLimits> {
    this.known ??= await lookUp(this.endpoint, this.id, signal);
    return { window: this.known.window, output: this.known.output };
  }

  async call(request: ModelRequest, { signal, onReply }: CallOptions): Promise<{ turn: Turn; usage: Usage }> {
    const { endpoint, id, timeouts } = this;
    const watchdog = new Watchdog(signal);
    const reply = new ReplyStream(request.reply.name, onReply);
    let admission: Admission | undefined;
    try {
      admission = await this.cacheGate.admit(request.prefix, watchdog.signal);
      // The SDK notices silence. It also swallows pings, so here only a real event counts as progress.
      watchdog.allow(timeouts.deadlineMs, (ms) => idling(endpoint.host, ms));
      const params = paramsFor(id, this.abilities, request);
      for await (const event of await this.client.messages.create(params, { signal: watchdog.signal })) {
        watchdog.extend();
        if (event.type === 'message_start') admission?.begun();
        reply.take(event);
        // The reply is whole and paid for, whatever becomes of the connection.
        if (event.type === 'message_stop') break;
      }
      return { turn: reply.turn(endpoint, id), usage: reply.usage ?? NO_USAGE };
    } catch (error) {
      const fault = watchdog.fault ?? faultOf(error, endpoint, id, timeouts.stallMs);
      const { usage } = reply;
      throw costing(usage && fault.kind === 'connection' ? cutShort(endpoint.host) : fault, usage);
    } finally {
      admission?.leave();
      watchdog.dismiss();
    }
  }
}
