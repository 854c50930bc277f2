import type { EventOf } from '../../domain/events';
import type { Turn } from '../../domain/turn';
import { NO_USAGE, tokensIn, type Usage } from '../../domain/usage';
import { estimateTokens } from '../../util/tokens';
import type { EventLog } from '../event-log';
import type { Model } from '../ports/model';
import type { Sized } from './sizing';

// What is billed but not reported is estimated, or the cap would not hold.

export interface Call extends Sized {
  readonly key: string;
  readonly conversation: string;
  readonly model: Model;
}

/** A finished call's usage. Some gateways report none. */
export function reportedUsage({ model, size }: Call, { turn, usage }: { turn: Turn; usage: Usage }): Usage {
  if (tokensIn(usage) > 0 || model.cost(usage) === undefined) return usage;
  const input = size.shared + size.tools + size.own;
  return { ...NO_USAGE, input, output: estimateTokens(JSON.stringify(turn.calls)) };
}

/** What to count if the process dies during an attempt: its prompt and, for the cap, its reply at its longest. */
export function billIfLost(
  eventLog: EventLog,
  { conversation, model, request, size }: Call,
): EventOf<'calling'>['ifLost'] {
  const sent = eventLog.last('sent', conversation);
  const first = eventLog.events.find(
    (event) => event.type === 'sent' && event.prefix === sent?.prefix && event.model === model.id,
  );
  const goesAhead = first === sent && !eventLog.last('called', conversation);
  const usage = { ...NO_USAGE, input: size.own };
  usage[!request.prefix.reused ? 'input' : goesAhead ? 'cacheWrite' : 'cacheRead'] += size.shared + size.tools;
  const unheardUsd = model.cost({ ...NO_USAGE, output: request.outputLimit });
  return { usage, usd: model.cost(usage) ?? null, unheardUsd };
}

/** Ends the attempts that were open when the process died, whether or not they will be made again. */
export async function meterLost(eventLog: EventLog): Promise<void> {
  await Promise.all(
    [...eventLog.openCalls.values()].map(({ key, conversation, ifLost }) =>
      eventLog.append({ type: 'called', key, conversation, ...ifLost, fault: 'cut' }),
    ),
  );
}
