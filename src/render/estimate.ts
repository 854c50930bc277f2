import type { Estimate, Range } from '../domain/plan';
import { amount, dollars } from '../util/wording';

function span({ low, high }: Range, write: (n: number) => string): string {
  return [...new Set([write(low), write(high)])].join('–');
}

/** Dollars where the price is known, else calls and tokens. */
export function price({ usd, calls, tokens }: Estimate): string {
  if (usd) return usd.low < 0.01 && usd.high >= 0.01 ? `up to ${dollars(usd.high)}` : span(usd, dollars);
  return `${span(calls, amount)} ${calls.high === 1 ? 'call' : 'calls'}, ${span(tokens, amount)} tokens`;
}

/** Time is estimated from a hosted model's speed, and a model without a price may be a far slower local one. */
export function duration({ minutes, usd }: Estimate): string {
  const time = minutes.high < 1 ? 'under a minute' : `${span(minutes, (n) => String(Math.max(1, Math.round(n))))} min`;
  return usd ? time : `${time} at a hosted model's speed`;
}
