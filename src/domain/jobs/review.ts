import * as z from 'zod';
import { Quote } from '../deliberation/blocks';
import { InputError } from '../fault';
import type { State } from '../journal/state';
import { ChangeScope } from '../sources/change';

/** Asks whether a change goes against the decisions that bear on it. The change and the records are in the context. */
export const ReviewRequest = z.object({
  job: z.literal('review-changes'),
  scope: ChangeScope,
  /** The user's reason for each conflict that they dismissed in an earlier review, by its id. */
  dismissed: z.record(z.string(), z.string()),
});
export type ReviewRequest = z.infer<typeof ReviewRequest>;

/** Begins the id of every conflict, and so of its entry in the decision log. */
export const CONFLICT_ID = 'conflict-';

/** A changed line that was said to go against a sentence of a record. Code has found both. */
export const Conflict = z.object({
  /** The same in any review for the same record, file and text. */
  id: z.string(),
  /** The record's name and title. */
  title: z.string(),
  rule: Quote,
  path: z.string(),
  /** From 1. A removed line has the number of the line that now follows the gap. */
  line: z.number(),
  text: z.string(),
  removed: z.boolean(),
  message: z.string(),
  /** What a record that allowed the change would be called. */
  alternative: z.string(),
  /** The second opinion. A conflict that the user had already dismissed has none. */
  defence: z.object({ succeeded: z.boolean(), why: z.string(), quotes: z.array(Quote) }).optional(),
});
export type Conflict = z.infer<typeof Conflict>;

/** How the change stands to one record. `unproven` is a conflict that was claimed without the two quotes. */
export const Assessment = z.object({
  path: z.string(),
  title: z.string(),
  /** The gravest first. */
  finding: z.enum(['against', 'unproven', 'cannot-tell', 'carries-out', 'unrelated']),
  why: z.string(),
});
export type Assessment = z.infer<typeof Assessment>;

export const Review = z.object({
  kind: z.literal('review'),
  /** For the history, such as "1 conflict". */
  headline: z.string(),
  conflicts: z.array(Conflict),
  assessments: z.array(Assessment),
});
export type Review = z.infer<typeof Review>;

/** A finished review, after the user's dismissals. Only the open conflicts are reported as conflicts. */
export interface CurrentReview {
  readonly open: readonly Conflict[];
  readonly defended: readonly Conflict[];
  readonly dismissed: readonly (Conflict & { readonly reason: string })[];
  readonly assessments: readonly Assessment[];
}

export const isReview = ({ job }: State): boolean => job?.request.job === 'review-changes';

/** Undefined until there is a result. */
export function reviewOf({ job, logged }: State): CurrentReview | undefined {
  if (job?.request.job !== 'review-changes' || job.result?.kind !== 'review') return undefined;
  const { request, result } = job;
  const reasonFor = ({ id }: Conflict): string | undefined => {
    const entry = logged.entries.findLast((candidate) => candidate.id === id);
    return entry ? (entry.open ? undefined : entry.reason) : request.dismissed[id];
  };
  const standing = result.conflicts.filter(({ defence }) => !defence?.succeeded);
  return {
    open: standing.filter((conflict) => reasonFor(conflict) === undefined),
    defended: result.conflicts.filter(({ defence }) => defence?.succeeded),
    dismissed: standing.flatMap((conflict) => {
      const reason = reasonFor(conflict);
      return reason === undefined ? [] : { ...conflict, reason };
    }),
    assessments: result.assessments,
  };
}

export function conflictIn({ job }: State, id: string): Conflict {
  const conflict = job?.result?.kind === 'review' && job.result.conflicts.find((each) => each.id === id);
  if (!conflict) throw new InputError('That conflict is not in this review. Review the changes again.');
  return conflict;
}
