import { Fault } from '../../domain/fault';
import type { EventOf } from '../../domain/journal/events';
import { NO_USAGE, promptTokens, tokensIn, type Turn, type Usage } from '../../domain/model-call';
import { estimateTokens } from '../../util/tokens';
import type { EventLog } from '../event-log';
import type { CallOptions } from '../ports/model';
import type { Rates } from './rates';
import type { Call } from './sizing';

// What is billed but not reported is estimated, or the cap would not hold.

/** Makes one attempt at a call. Journals its cost, and its token count and speed for later estimates. */
export async function meteredCall(eventLog: EventLog, call: Call, rates: Rates, options: CallOptions): Promise<Turn> {
  const { key, conversation, model, request, estimatedTokens } = call;
  const journalEnd = (usage: Usage, end: Pick<EventOf<'called'>, 'fault' | 'turn' | 'measured'>): Promise<void> =>
    eventLog.append({ type: 'called', key, conversation, usage, usd: rates.cost(usage) ?? null, ...end });

  const cold = isCold(eventLog, call);
  const begunAt = Date.now();
  const callsBefore = eventLog.calls.length;
  // Only a call that went first is timed, since any other may have waited for its turn.
  let wentFirst = eventLog.openCalls.size === 0;
  let firstTokenAt: number | undefined;
  const onReply = (json: string): void => {
    // A server may take a call that was sent a moment later before this one.
    if (firstTokenAt === undefined) wentFirst &&= eventLog.calls.length === callsBefore;
    firstTokenAt ??= Date.now();
    options.onReply(json);
  };

  await eventLog.append({ type: 'calling', key, conversation, ifLost: billIfLost(call, rates, cold) });
  const { turn, usage } = await model.call(request, { ...options, onReply }).catch(async (error: unknown) => {
    if (error instanceof Fault) await journalEnd(error.details.usage ?? NO_USAGE, { fault: error.kind });
    throw error;
  });

  // Search results and replayed thinking count as prompt tokens, and we cannot size either.
  const comparable = promptTokens(usage) > 0 && request.exchanges.length === 0 && !request.prefix.webSearches;
  // Thinking is not streamed to us, so the wait for it counts as writing.
  const readUntil = (!model.thinks && firstTokenAt) || begunAt;
  const measured = {
    model: model.id,
    ...(comparable && { estimatedTokens }),
    ...(wentFirst && cold && { readMs: Math.max(0, readUntil - begunAt) }),
    ...(wentFirst && { writeMs: Math.max(0, Date.now() - readUntil) }),
  };
  // The reply and its cost are one event, so no crash can fall between them.
  await journalEnd(billedUsage(call, rates, turn, usage), { turn, measured });
  return turn;
}

/** Some gateways report no usage. */
function billedUsage({ size }: Call, rates: Rates, turn: Turn, reported: Usage): Usage {
  if (tokensIn(reported) > 0 || !rates.priced) return reported;
  return {
    ...reported,
    input: size.shared + size.own,
    output: rates.tokens(estimateTokens(JSON.stringify(turn.calls))),
  };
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
function billIfLost({ request, size }: Call, rates: Rates, cold: boolean): EventOf<'calling'>['ifLost'] {
  const usage = { ...NO_USAGE, input: size.own };
  const cached = cold ? 'cacheWrite' : 'cacheRead';
  usage[request.prefix.reused ? cached : 'input'] += size.shared;
  const unheardUsd = rates.cost({ ...NO_USAGE, output: request.outputLimit });
  return { usage, usd: rates.cost(usage) ?? null, unheardUsd };
}

/** Ends the attempts that were open when the process died, whether or not they will be made again. */
export async function meterLost(eventLog: EventLog): Promise<void> {
  await Promise.all(
    [...eventLog.openCalls.values()].map(({ key, conversation, ifLost }) =>
      eventLog.append({ type: 'called', key, conversation, ...ifLost, fault: 'cut' }),
    ),
  );
}
