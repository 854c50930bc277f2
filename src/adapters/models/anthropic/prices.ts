import type { Price, Usage } from '../../../domain/model-call';

/** A cache read costs a tenth of `input` unless the price says otherwise. */
interface ClaudePrice extends Price {
  /** A prompt past this size multiplies every price. */
  readonly longPrompt?: { readonly tokens: number; readonly factor: number };
}

const OPUS: Price = { input: 4, output: 20, cacheRead: 0.2 };
const SONNET: Price = { input: 2, output: 10, cacheRead: 0.1 };
const EARLIER_FABLE: Price = { input: 10, output: 50 };
const EARLIER_OPUS: Price = { input: 5, output: 25 };

/** List prices of December 2026. The Models API gives none. */
const PRICES = new Map<string, ClaudePrice>([
  ['claude-fable-5-2', { input: 8, output: 40 }],
  ['claude-fable-5-1', EARLIER_FABLE],
  ['claude-fable-5', EARLIER_FABLE],
  ['claude-opus-5-6', OPUS],
  ['claude-opus-5-5', OPUS],
  ['claude-opus-5', EARLIER_OPUS],
  ['claude-opus-4-8', EARLIER_OPUS],
  ['claude-opus-4-7', EARLIER_OPUS],
  ['claude-opus-4-6', EARLIER_OPUS],
  ['claude-opus-4-5', EARLIER_OPUS],
  ['claude-sonnet-5-6', SONNET],
  ['claude-sonnet-5-5', SONNET],
  ['claude-sonnet-5', { input: 2, output: 10 }],
  ['claude-sonnet-4-6', { input: 3, output: 15 }],
  ['claude-haiku-5-5', { input: 0.1, output: 0.5, longPrompt: { tokens: 100_000, factor: 5 } }],
  ['claude-haiku-4-5', { input: 1, output: 5 }],
]);

const HOUR_WRITE = 2;
const BRIEF_WRITE = 1.25;
const WEB_SEARCH_USD = 0.01;

export const priceOf = (id: string): ClaudePrice | undefined => PRICES.get(id.replace(/-\d{8}$/, ''));

/** The cost of one call. A write is to the one-hour cache, but for the part that `cacheWriteBrief` counts. */
export function costOf(price: ClaudePrice, usage: Usage): number {
  const { input, output, cacheWrite, cacheRead, cacheWriteBrief = 0, webSearches = 0 } = usage;
  const written = (cacheWrite - cacheWriteBrief) * HOUR_WRITE + cacheWriteBrief * BRIEF_WRITE;
  const tokens =
    (input + written) * price.input + cacheRead * (price.cacheRead ?? price.input / 10) + output * price.output;
  const { longPrompt } = price;
  const factor = longPrompt && input + cacheWrite + cacheRead > longPrompt.tokens ? longPrompt.factor : 1;
  return (tokens * factor) / 1e6 + webSearches * WEB_SEARCH_USD;
}
