import { InputError } from './fault';
import type { Assessment, Conflict } from './review';
import type { State } from './state';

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
