import * as z from 'zod';
import { Block, Claim, isSourced, Quote } from './blocks';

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

const Factor = z.object({
  text: z.string(),
  claims: z.array(Claim),
  /** The judge's word on whether the quotes show it. Older verdicts have none. */
  shown: z.boolean().optional(),
});
export type Factor = z.infer<typeof Factor>;

/** A factor counts as shown if it has a found quote, and the judge has not said that its quotes miss the point. */
export const isShown = ({ shown, claims }: Pick<Factor, 'shown' | 'claims'>): boolean =>
  shown !== false && claims.some(isSourced);

/** An option as it stood at the end. */
const WeighedOption = z.object({
  id: z.string(),
  /** As in the brief. */
  name: z.string(),
  summary: z.string(),
  /** Set if the rounds changed it: a name that fits it now, and what changed since the brief. */
  amended: z.object({ name: z.string(), change: z.string() }).optional(),
  pros: z.array(z.string()).default([]),
  cons: z.array(z.string()).default([]),
  /** Only in older verdicts, whose `cons` are filled from it as they are read. */
  drawback: z.string().optional(),
  risk: z.string(),
  /** Found quotes from its advocate's claims, leaving out those that were withdrawn. */
  quotes: z.array(Quote).default([]),
  /** Choosing it would puzzle a newcomer, so it calls for an ADR. */
  puzzling: z.boolean(),
});
export type WeighedOption = z.infer<typeof WeighedOption>;

export const finalName = ({ name, amended }: WeighedOption): string => amended?.name ?? name;

/** The result of any protocol. An empty string or list is a part that this protocol, or an older version, does not give. */
export const Verdict = z.object({
  /** The recommended option's name as amended, or a few words such as "No judgment". */
  headline: z.string(),
  summary: z.string().default(''),
  /** What called for a decision, as a statement. */
  problem: z.string().default(''),
  /** Where options were compared, `option` is the id and `name` is as in the brief. */
  recommendation: z.object({ name: z.string(), option: z.string().optional() }).nullable().default(null),
  /** Parts that the recommendation takes from rivals. `from` is the rival's name. */
  borrowed: z.array(z.object({ from: z.string(), text: z.string() })).default([]),
  confidence: Confidence.nullable().default(null),
  /** What weakened the debate. It stands above everything else, wherever the verdict appears. */
  caveats: z.array(z.string()).default([]),
  /** The judge chose differently when it read the speeches in reverse order. */
  orderMattered: z.boolean().optional(),
  factors: z.array(Factor).default([]),
  hingesOn: z.string().default(''),
  /** Inferences that nobody tested, each with the cheapest check that would settle it. */
  verify: z.array(z.object({ claim: z.string(), check: z.string() })).default([]),
  /** How to carry out the recommendation. `isNew` marks a path that the workspace did not have. */
  steps: z
    .array(
      z.object({ text: z.string(), files: z.array(z.object({ path: z.string(), isNew: z.boolean().optional() })) }),
    )
    .default([]),
  /** What came to light on the way and holds whatever is decided, such as a bug. */
  sideFindings: z.array(z.object({ text: z.string(), quotes: z.array(Quote) })).default([]),
  /** The experiments whose results it weighed. `command` is blank for a result that the user got elsewhere. */
  measurements: z
    .array(z.object({ id: z.string(), question: z.string(), command: z.string(), figures: z.string() }))
    .default([]),
  givenUp: z.string().default(''),
  dissent: z.object({ by: z.string(), text: z.string() }).nullable().default(null),
  revisit: z.array(z.string()).default([]),
  options: z.array(WeighedOption).default([]),
  /** Framing's quick answer, as a sentence to stand beside the result. */
  quickAnswer: z.string().default(''),
  /** The comparison table and whatever else the protocol adds. */
  blocks: z.array(Block).default([]),
});
export type Verdict = z.infer<typeof Verdict>;

export const recommendedOption = ({ options, recommendation }: Verdict): WeighedOption | undefined =>
  options.find(({ id }) => id === recommendation?.option);

/** An option goes by its name as the rounds left it, since parts of the one in the brief may have been withdrawn. */
export function recommendedName(verdict: Verdict | undefined): string | null {
  const option = verdict && recommendedOption(verdict);
  return option ? finalName(option) : (verdict?.recommendation?.name ?? null);
}

/** `reworded`: the same option amended, or an answer in other words. Code cannot tell whether its meaning has changed. */
export function changeBetween(before: Verdict, after: Verdict): 'stands' | 'changed' | 'reworded' {
  const [was, now] = [before.recommendation, after.recommendation];
  if (!was !== !now || (recommendedOption(after) && was?.name !== now?.name)) return 'changed';
  // An answer that was not approved is stored only as its headline.
  const answerOf = (verdict: Verdict): string => recommendedName(verdict) ?? verdict.headline;
  return answerOf(before) === answerOf(after) ? 'stands' : 'reworded';
}

export const BLANK_VERDICT: Verdict = Verdict.parse({ headline: '' });
