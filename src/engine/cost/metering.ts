import type { EventOf } from '../../domain/events';
import type { Turn } from '../../domain/turn';
import { NO_USAGE, promptTokens, tokensIn, type Usage } from '../../domain/usage';
import { estimateTokens } from '../../util/tokens';
import type { EventLog } from '../event-log';
import type { Model } from '../ports/model';
import type { Rates } from './rates';
import type { Sized } from './sizing';

// What is billed but not reported is estimated, or the cap would not hold.

export interface Call extends Sized {
  readonly key: string;
  readonly conversation: string;
  readonly model: Model;
}

/** A finished call's usage. Some gateways report none. */
export function reportedUsage({ size }: Call, rates: Rates, { turn, usage }: { turn: Turn; usage: Usage }): Usage {
  if (tokensIn(usage) > 0 || !rates.priced) return usage;
  return { ...usage, input: size.shared + size.own, output: rates.tokens(estimateTokens(JSON.stringify(turn.calls))) };
}

/** Whether this is the first call to send its prefix to its model, so that nothing of it is cached yet. */
function isCold(eventLog: EventLog, { conversation, model }: Call): boolean {
  const sent = eventLog.last('sent', conversation);
  const first = eventLog.events.find(
    (event) => event.type === 'sent' && event.prefix === sent?.prefix && event.model === model.id,
  );
  return first === sent && !eventLog.last('called', conversation);
}

/** What to count if the process dies during an attempt: its prompt and, for the cap, its reply at its longest. */
export function billIfLost(eventLog: EventLog, call: Call, rates: Rates): EventOf<'calling'>['ifLost'] {
  const { request, size } = call;
  const usage = { ...NO_USAGE, input: size.own };
  usage[!request.prefix.reused ? 'input' : isCold(eventLog, call) ? 'cacheWrite' : 'cacheRead'] += size.shared;
  const unheardUsd = rates.cost({ ...NO_USAGE, output: request.outputLimit });
  return { usage, usd: rates.cost(usage) ?? null, unheardUsd };
}

/** Measures one attempt, so that later estimates use the model's real token rate and speed. Make it just before the call. */
export class CallMeasurement {
  private readonly begunAt = Date.now();
  private firstTokenAt?: number;
  private readonly cold: boolean;
  /** Otherwise its time may include waiting for other calls. */
  private wentFirst: boolean;
  private readonly callsBefore: number;

  constructor(
    private readonly eventLog: EventLog,
    private readonly call: Call,
  ) {
    this.cold = isCold(eventLog, call);
    this.wentFirst = eventLog.openCalls.size === 0;
    this.callsBefore = eventLog.calls.length;
  }

  tokenArrived(): void {
    if (this.firstTokenAt !== undefined) return;
    this.firstTokenAt = Date.now();
    // A server may take a call that was sent a moment later before this one.
    this.wentFirst &&= this.eventLog.calls.length === this.callsBefore;
  }

  /** @param usage As the model reported it. */
  finish(usage: Usage): EventOf<'called'>['measured'] {
    const { model, request, estimatedTokens } = this.call;
    // Search results and replayed thinking count as prompt tokens, and we cannot size either.
    const comparable = promptTokens(usage) > 0 && request.exchanges.length === 0 && !request.prefix.webSearches;
    // Thinking is not streamed to us, so the wait for it counts as writing.
    const readUntil = (!model.thinks && this.firstTokenAt) || this.begunAt;
    return {
      model: model.id,
      ...(comparable && { estimatedTokens }),
      ...(this.wentFirst && this.cold && { readMs: Math.max(0, readUntil - this.begunAt) }),
      ...(this.wentFirst && { writeMs: Math.max(0, Date.now() - readUntil) }),
    };
  }
}

/** Ends the attempts that were open when the process died, whether or not they will be made again. */
export async function meterLost(eventLog: EventLog): Promise<void> {
  await Promise.all(
    [...eventLog.openCalls.values()].map(({ key, conversation, ifLost }) =>
      eventLog.append({ type: 'called', key, conversation, ...ifLost, fault: 'cut' }),
    ),
  );
}
