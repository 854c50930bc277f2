import { latestEntries, LEFT_OPEN, type LoggedDecision } from '../../domain/decisions/decision';
import { InputError } from '../../domain/fault';
import { CONFLICT_ID, conflictIn, type ReviewRequest } from '../../domain/jobs/review';
import type { State } from '../../domain/journal/state';
import type { ChangeScope } from '../../domain/sources/change';
import type { DecisionLog } from '../../engine/ports/journal';

/** Asks for a review, with the conflicts that the user has dismissed before. */
export async function reviewRequest(scope: ChangeScope, log: DecisionLog): Promise<ReviewRequest> {
  const dismissals = latestEntries(await log.entries()).filter(({ id, open }) => id.startsWith(CONFLICT_ID) && !open);
  const dismissed = Object.fromEntries(dismissals.map(({ id, reason }) => [id, reason]));
  return { job: 'review-changes', scope, dismissed };
}

/**
 * A dismissal is a small decision, so the decision log remembers it, for as long as the line's text stays the same.
 * Without a reason, the entry takes a dismissal back.
 */
export function dismissalEntry(state: State, id: string, reason: string | undefined): LoggedDecision {
  const { path, title } = conflictIn(state, id);
  if (reason?.trim() === '') throw new InputError('Give a reason for dismissing the conflict.');
  return {
    id,
    deliberation: state.id,
    at: Date.now(),
    question: `Does ${path} go against ${title}?`,
    choice: reason === undefined ? LEFT_OPEN : 'Conflict dismissed',
    reason: reason?.trim() ?? '',
    open: reason === undefined,
    deliberated: false,
  };
}
