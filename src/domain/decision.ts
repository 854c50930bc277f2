import * as z from 'zod';
import type { Verdict } from './verdict';

export const LoggedDecision = z.object({
  /** A later entry with the same id corrects the earlier one. */
  id: z.string(),
  /** The deliberation that it came from. */
  deliberation: z.string(),
  at: z.number(),
  question: z.string(),
  choice: z.string(),
  reason: z.string(),
  /** False for an item of a document that was settled without a debate. */
  deliberated: z.boolean(),
  /** The ADR or document that records it. */
  path: z.string().optional(),
});
export type LoggedDecision = z.infer<typeof LoggedDecision>;

/** Each decision as it now stands, in the order first made. */
export const latestEntries = (entries: readonly LoggedDecision[]): LoggedDecision[] => [
  ...new Map(entries.map((entry) => [entry.id, entry])).values(),
];

/** The user's own choice. */
export const Decision = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('recommendation') }),
  z.object({ kind: z.literal('option'), option: z.string(), reason: z.string() }),
  z.object({ kind: z.literal('direction'), text: z.string(), reason: z.string() }),
  z.object({ kind: z.literal('open') }),
]);
export type Decision = z.infer<typeof Decision>;

/** The words for what was chosen, or undefined while it is open. */
export function choiceOf(decision: Decision, verdict: Verdict): string | undefined {
  switch (decision.kind) {
    case 'recommendation':
      return verdict.recommendation?.name;
    case 'option':
      return verdict.options.find(({ id }) => id === decision.option)?.name;
    case 'direction':
      return decision.text;
    case 'open':
      return undefined;
  }
}

/** A choice calls for an ADR when it would puzzle a newcomer, or is a direction of the user's own. */
export function callsForAdr(decision: Decision, verdict: Verdict): boolean {
  if (decision.kind === 'open') return false;
  if (decision.kind === 'direction') return true;
  const chosen = decision.kind === 'option' ? decision.option : verdict.recommendation?.option;
  return verdict.options.some(({ id, puzzling }) => id === chosen && puzzling);
}
