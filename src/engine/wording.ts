import { oneLine } from './markdown';
import type { Estimate, Range } from './plan';

/** "1 quote", "3 quotes". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** "a, b and c". */
export const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? 'under $0.01' : `$${usd.toFixed(2)}`);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Whether two names differ only in letter case and white space. */
export const sameName = (a: string, b: string): boolean => oneLine(a).toLowerCase() === oneLine(b).toLowerCase();

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export const amount = (n: number): string => compact.format(Math.round(n));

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
