import type { Chronicle } from './chronicle';
import type { EventOf } from './events';
import { NO_USAGE, tokensIn, type Model, type ModelRequest, type Turn, type Usage } from './ports/model';
import { sizeOf } from './sizing';
import { estimateTokens } from './tokens';

// What is billed but not reported is estimated, or the cap would not hold.

/** A finished call's usage. Some gateways report none. */
export function reportedUsage(
  model: Model,
  request: ModelRequest,
  { turn, usage }: { turn: Turn; usage: Usage },
): Usage {
  if (tokensIn(usage) > 0 || model.cost(usage) === undefined) return usage;
  const { shared, tools, own } = sizeOf(request);
  return { ...NO_USAGE, input: shared + tools + own, output: estimateTokens(JSON.stringify(turn.calls)) };
}

/** Meters the prompt of an attempt that was open when the process died. Its reply counts for the cap, at its longest. */
export async function meterLost(
  chronicle: Chronicle,
  sent: EventOf<'sent'>,
  { model, request }: { readonly model: Model; readonly request: ModelRequest },
): Promise<void> {
  const { key, conversation, prefix } = sent;
  const first = chronicle.events.find(
    (event) => event.type === 'sent' && event.prefix === prefix && event.model === model.id,
  );
  const wentAhead = first === sent && !chronicle.last('called', conversation);
  const { shared, tools, own } = sizeOf(request);
  const usage = { ...NO_USAGE, input: own };
  usage[!request.prefix.reused ? 'input' : wentAhead ? 'cacheWrite' : 'cacheRead'] += shared + tools;
  const usd = model.cost(usage) ?? null;
  const unheardUsd = model.cost({ ...NO_USAGE, output: request.outputLimit });
  await chronicle.append({ type: 'called', key, conversation, usage, usd, unheardUsd, fault: 'cut' });
}
