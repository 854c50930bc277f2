import * as z from 'zod';
import { Block, Claim } from './blocks';

export const Level = z.enum(['high', 'medium', 'low']);
export type Level = z.infer<typeof Level>;

export const Confidence = z.object({
  level: Level,
  /** The judge's own rating and reason. */
  rated: Level,
  reason: z.string(),
  /** Each rule that holds the level down, in plain words. */
  doubts: z.array(z.string()),
});
export type Confidence = z.infer<typeof Confidence>;

/** The result of any protocol. An empty string or list is a part that this protocol does not give. */
export const Verdict = z.object({
  /** The recommended option's name, or a few words such as "No judgment". */
  headline: z.string(),
  summary: z.string(),
  /** `option` is the id, where options were compared. */
  recommendation: z.object({ name: z.string(), option: z.string().optional() }).nullable(),
  confidence: Confidence.nullable(),
  /** What weakened the debate. It stands above everything else, wherever the verdict appears. */
  caveats: z.array(z.string()),
  /** The judge chose differently when it read the speeches in reverse order. */
  orderMattered: z.boolean().optional(),
  factors: z.array(z.object({ text: z.string(), claims: z.array(Claim) })),
  /** The unsourced claims under the deciding factors, each with the cheapest check that would settle it. */
  verify: z.array(z.object({ claim: z.string(), check: z.string() })),
  givenUp: z.string(),
  dissent: z.object({ by: z.string(), text: z.string() }).nullable(),
  revisit: z.array(z.string()),
  /** `puzzling`: choosing it would puzzle a newcomer, so it calls for an ADR. */
  options: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      summary: z.string(),
      drawback: z.string(),
      risk: z.string(),
      puzzling: z.boolean(),
    }),
  ),
  /** Whether the debate changed framing's quick answer, as a sentence. */
  quickAnswer: z.string(),
  /** The comparison table and whatever else the protocol adds. */
  blocks: z.array(Block),
});
export type Verdict = z.infer<typeof Verdict>;

export const BLANK_VERDICT: Verdict = {
  headline: '',
  summary: '',
  recommendation: null,
  confidence: null,
  caveats: [],
  factors: [],
  verify: [],
  givenUp: '',
  dissent: null,
  revisit: [],
  options: [],
  quickAnswer: '',
  blocks: [],
};
/** Where an item of an agenda stands. A later one is merged over the earlier. */
export const Settlement = z.object({
  status: z.enum(['open', 'dismissed', 'deliberating', 'chosen', 'applied']).optional(),
  comment: z.string().optional(),
  /** What was chosen, and the text that is to replace the item's quote. */
  choice: z.object({ name: z.string(), rewrite: z.string(), deliberated: z.boolean().optional() }).optional(),
  /** The deliberation that the item went to. */
  deliberation: z.string().optional(),
  /** Why the edit could not be applied, such as that its place has changed. Blank clears it. */
  problem: z.string().optional(),
});
export type Settlement = z.infer<typeof Settlement>;
