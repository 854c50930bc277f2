import { NO_USAGE, type Turn, type Usage } from '../../../domain/model-call';
import type { CallOptions, Model, ModelLimits, ModelRequest } from '../../../engine/ports/model';
import { cutShort, noModelService, withUsage } from '../faults';
import { HOSTED, Watchdog, type Timeouts } from '../watchdog';
import type { Client } from './client';
import { charactersPerToken, lookUp, presumed, type Abilities } from './directory';
import { claudeFault } from './faults';
import { costOf, priceOf } from './prices';
import { PromptCacheGate, type Admission } from './prompt-cache';
import { ReplyStream } from './reply';
import { paramsFor } from './request';

/** Claude, at Anthropic or behind a gateway. */
export class Claude implements Model {
  readonly provider = 'anthropic';
  private readonly cacheGate = new PromptCacheGate();
  private known?: Abilities;

  constructor(
    private readonly client: Client,
    readonly id: string,
    private readonly timeouts: Partial<Timeouts>,
  ) {}

  private get abilities(): Abilities {
    return this.known ?? presumed(this.id);
  }

  get origin(): string {
    return this.client.endpoint.address.origin;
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
    this.known ??= await lookUp(this.client, this.id, signal);
    return { window: this.known.window, output: this.known.output };
  }

  async call(request: ModelRequest, options: CallOptions): Promise<{ turn: Turn; usage: Usage }> {
    const { client, id } = this;
    const { endpoint } = client;
    const timeouts = { ...HOSTED, ...this.timeouts };
    const watchdog = new Watchdog({ server: endpoint.host, timeouts, outputLimit: request.outputLimit }, options);
    const reply = new ReplyStream(request.reply.name, options.onReply, watchdog);
    let admission: Admission | undefined;
    try {
      // The wait for another call to fill the cache counts too, or a hung service would cost each speaker's wait in turn.
      watchdog.start();
      admission = await this.cacheGate.admit(request.prefix, watchdog.signal);
      const params = paramsFor(id, this.abilities, request);
      const { data, response } = await client.messages.create(params, { signal: watchdog.signal }).withResponse();
      for await (const event of data) {
        if (event.type === 'message_start') {
          admission?.begun();
          watchdog.progressed();
        }
        reply.take(event);
        // After its last event the reply is whole and paid for, whatever becomes of the connection.
        if (event.type === 'message_stop' || watchdog.pastLimit) break;
      }
      watchdog.signal.throwIfAborted();
      const isStream = reply.usage || response.headers.get('content-type')?.includes('event-stream');
      if (!isStream) throw noModelService(endpoint, '');
      return { turn: reply.turn(endpoint, id), usage: reply.usage ?? NO_USAGE };
    } catch (error) {
      const fault = watchdog.fault ?? claudeFault(error, endpoint, id);
      const { usage } = reply;
      throw withUsage(usage && fault.kind === 'connection' ? cutShort(endpoint.host) : fault, usage);
    } finally {
      admission?.leave();
      watchdog.dismiss();
    }
  }
}
