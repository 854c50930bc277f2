import type { Estimate } from '../domain/deliberation/plan';
import { amount, counted, dollars, isUnderACent } from '../util/text';

/** "about 3, up to 9", or just "about 3" if the two read the same. `isTiny` is for a figure such as "under a minute". */
function likelyAndMost(likely: string, most: string, isTiny = false): string {
  if (isTiny) return likely === most ? likely : `up to ${most}`;
  return likely === most ? `about ${likely}` : `about ${likely}, up to ${most}`;
}

/** Dollars for the models that have a price, and calls and tokens for the rest. */
export function price({ likely, most }: Estimate): string {
  const likelyCalls = Math.max(1, Math.round(likely.unpriced.calls));
  const mostCalls = most.unpriced.calls;
  const calls =
    likelyCalls === mostCalls
      ? counted(mostCalls, 'call')
      : likelyAndMost(counted(likelyCalls, 'call'), String(mostCalls));
  if (likely.usd === undefined || most.usd === undefined) {
    return `${calls} (about ${amount(likely.unpriced.tokens)} tokens)`;
  }
  const usd = likelyAndMost(dollars(likely.usd), dollars(most.usd), isUnderACent(likely.usd));
  return mostCalls === 0 ? usd : `${usd}, plus ${calls} with no known price`;
}

export function duration({ likely, most }: Estimate): string {
  if (likely.seconds === undefined || most.seconds === undefined) return 'time unknown until the model has answered';
  return likelyAndMost(timeSpan(likely.seconds), timeSpan(most.seconds), likely.seconds < 60);
}

function timeSpan(seconds: number): string {
  if (seconds < 60) return 'under a minute';
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${Math.round(minutes / 60)} hours`;
}
