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
});
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = { input: 0, output: 0, cacheWrite: 0, cacheRead: 0 };

export const tokensIn = ({ input, output, cacheWrite, cacheRead }: Usage): number =>
  input + output + cacheWrite + cacheRead;
