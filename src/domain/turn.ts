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
