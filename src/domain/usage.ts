import * as z from 'zod';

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
