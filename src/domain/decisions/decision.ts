import * as z from 'zod';
import { sameName } from '../../util/text';
import { finalName, recommendedName, type Verdict, type WeighedOption } from '../deliberation/verdict';

export const LEFT_OPEN = 'Left open';

/** One line of the decision log, which is the only record of what was decided. Of the optional fields, version 0.1 wrote only `path`. */
export const LoggedDecision = z.object({
  /** A later entry with the same id replaces the earlier one. */
  id: z.string(),
  /** The deliberation that it came from. */
  deliberation: z.string(),
  /** When it was decided. */
  at: z.number(),
  question: z.string(),
  choice: z.string(),
  /** The user's own, or the judge's if they took the recommendation and gave none. */
  reason: z.string(),
  reasonBy: z.enum(['user', 'judge']).optional(),
  /** False for an item of a document that was settled without a debate. */
  deliberated: z.boolean(),
  /** The ADR or document that it was written into. Only that file can tell whether it is still there. */
  path: z.string().optional(),
  /** Nothing was chosen. `choice` is then only a label. */
  open: z.boolean().optional(),
  /** When this line was written, if that was after the decision. */
  changedAt: z.number().optional(),
  /** The segment whose verdict it was made on, and what that recommended. */
  segment: z.number().optional(),
  recommended: z.string().nullable().optional(),
  /** Some of the lines that saving added to `path`, if that file was there before. */
  marks: z.array(z.string()).optional(),
});
export type LoggedDecision = z.infer<typeof LoggedDecision>;

/** An entry as the log shows it. `path` is set only while that file records it. */
export interface ListedDecision extends LoggedDecision {
  /** It was written into this file, and is no longer there. */
  readonly undonePath?: string;
  /** This file records an earlier choice. */
  readonly earlierPath?: string;
  /** The recommendation has changed since. */
  readonly predatesVerdict?: boolean;
  readonly deliberationDeleted?: boolean;
}

export const choiceIn = (entry: LoggedDecision | undefined): string | undefined =>
  entry?.open ? undefined : entry?.choice;

/** Whether the decision was made under another recommendation than this one. */
export const predates = ({ open, recommended }: LoggedDecision, recommendation: string | null): boolean =>
  !open && recommended !== undefined && recommended !== recommendation;

/** Each decision as it now stands, in the order first made. */
export const latestEntries = <Entry extends LoggedDecision>(entries: readonly Entry[]): Entry[] => [
  ...new Map(entries.map((entry) => [entry.id, entry])).values(),
];

/** The user's own choice. */
export const Decision = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('recommendation'), reason: z.string().optional() }),
  z.object({ kind: z.literal('option'), option: z.string(), reason: z.string() }),
  z.object({ kind: z.literal('direction'), text: z.string(), reason: z.string() }),
  z.object({ kind: z.literal('open') }),
]);
export type Decision = z.infer<typeof Decision>;

/** The words for what was chosen, or undefined while it is open. */
export function choiceOf(decision: Decision, verdict: Verdict): string | undefined {
  switch (decision.kind) {
    case 'recommendation':
      return recommendedName(verdict) ?? undefined;
    case 'option': {
      const option = verdict.options.find(({ id }) => id === decision.option);
      return option && finalName(option);
    }
    case 'direction':
      return decision.text;
    case 'open':
      return undefined;
  }
}

/** The decision that these words stand for under a verdict: one of its options by name, or else a direction. */
export function decisionFor(choice: string, reason: string, { options, recommendation }: Verdict): Decision {
  const option =
    options.find(({ name }) => sameName(name, choice)) ?? options.find((other) => sameName(finalName(other), choice));
  const isRecommended = option ? option.id === recommendation?.option : sameName(choice, recommendation?.name ?? '');
  if (isRecommended) return { kind: 'recommendation', ...(reason && { reason }) };
  return option ? { kind: 'option', option: option.id, reason } : { kind: 'direction', text: choice, reason };
}

export const reasonOf = (decision: Decision | undefined): string =>
  (decision && 'reason' in decision && decision.reason) || '';

/** The judge's reason stands in if the user took the recommendation and gave none. */
export function loggedReason(
  decision: Decision | undefined,
  verdict: Verdict | undefined,
  own: string,
): Pick<LoggedDecision, 'reason' | 'reasonBy'> {
  const isJudges = !own && verdict && decision?.kind === 'recommendation';
  return isJudges ? { reason: verdict.summary, reasonBy: 'judge' } : { reason: own, reasonBy: 'user' };
}

/** A choice calls for an ADR when it would puzzle a newcomer, or is a direction of the user's own. */
export function callsForAdr(decision: Decision, verdict: Verdict): boolean {
  return decision.kind === 'direction' || choiceMade(verdict, decision).chosen?.puzzling === true;
}

/** A decision as it stands to its verdict. */
export interface ChoiceMade {
  /** Undefined while it is open. */
  readonly choice: string | undefined;
  readonly chosen: WeighedOption | undefined;
  /** It takes the recommendation, so the verdict's reasons and steps are its own. */
  readonly follows: boolean;
  /** In the user's own words. */
  readonly ownReason: string;
}

/** Until the user decides, it is the recommendation. */
export function choiceMade(verdict: Verdict, decision: Decision = { kind: 'recommendation' }): ChoiceMade {
  const advised = verdict.recommendation;
  const id = decision.kind === 'option' ? decision.option : decision.kind === 'recommendation' && advised?.option;
  const chosen = verdict.options.find((option) => option.id === id);
  return {
    chosen,
    choice: choiceOf(decision, verdict),
    follows: advised !== null && (decision.kind === 'recommendation' || id === advised.option),
    ownReason: reasonOf(decision).trim(),
  };
}
