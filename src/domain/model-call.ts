import * as z from 'zod';

export const Tool = z.object({ name: z.string(), description: z.string(), schema: z.record(z.string(), z.unknown()) });
export type Tool = z.infer<typeof Tool>;

/** What the model gave back in one call. It is journalled, so it must survive JSON. */
export const Turn = z.object({
  /** A provider that enforces a schema reports its reply as a call of the reply tool. */
  calls: z.array(z.object({ id: z.string(), name: z.string(), input: z.unknown() })),
  /** `limit`: output was cut. `garbled`: it was not JSON. `paused`: send the turn back unchanged to continue. */
  stop: z.enum(['done', 'limit', 'garbled', 'paused']),
  /** The turn in the provider's own form, for its adapter alone to send back. */
  native: z.unknown().optional(),
  webSources: z.array(z.object({ title: z.string(), url: z.string() })).optional(),
});
export type Turn = z.infer<typeof Turn>;

/** Tokens of one call. `input` is the part of the prompt that was neither written to the cache nor read from it. */
export const Usage = z.object({
  input: z.number(),
  output: z.number(),
  cacheWrite: z.number(),
  /** The part of `cacheWrite` that is kept for minutes only, at a lower price. */
  cacheWriteBrief: z.number().optional(),
  cacheRead: z.number(),
  webSearches: z.number().optional(),
  /** What the service says that it charged for the call, if it says. */
  reportedUsd: z.number().optional(),
});
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = { input: 0, output: 0, cacheWrite: 0, cacheRead: 0 };

export const promptTokens = ({ input, cacheWrite, cacheRead }: Usage): number => input + cacheWrite + cacheRead;

export const tokensIn = (usage: Usage): number => promptTokens(usage) + usage.output;

const usd = z.number().min(0);

/** USD for a million tokens. */
export const Price = z.strictObject({ input: usd, output: usd, cacheRead: usd.optional() });
export type Price = z.infer<typeof Price>;

/** The prices that the user has set, by model id. */
export const Prices = z.record(z.string(), Price);
export type Prices = z.infer<typeof Prices>;

/** The cost of one call. No discount for the cache is assumed unless the price gives one. */
export function costAt(price: Price, { input, output, cacheWrite, cacheRead }: Usage): number {
  return (
    ((input + cacheWrite) * price.input + cacheRead * (price.cacheRead ?? price.input) + output * price.output) / 1e6
  );
}
