import type { Deliberation } from '../../app/deliberate/deliberation';
import { InputError } from '../../domain/fault';
import type { Conflict, CurrentReview } from '../../domain/jobs/review';
import type { Folder } from '../../engine/ports/folder';
import { parsePlace } from '../../util/paths';
import type { ResumeFlags } from '../flags';
import { workspacePath } from '../wiring/paths';

/** Dismisses a review's conflicts, or takes that back, as the flags say. */
export async function settleConflicts(job: Deliberation, review: CurrentReview, flags: ResumeFlags): Promise<void> {
  const dismissals = (flags.dismiss ?? []).flatMap((given) => {
    const [, place, reason] = /^(.+?:\d+)=(.*)$/s.exec(given) ?? [];
    if (!place) throw new InputError(`--dismiss takes PATH:LINE=REASON, not "${given}".`);
    return conflictsAt(job.folder, review, place).map(({ id }) => ({ id, reason }));
  });
  const reopened = (flags.reopen ?? []).flatMap((place) => conflictsAt(job.folder, review, place));
  if (reopened.some(({ id }) => dismissals.some((dismissal) => dismissal.id === id))) {
    throw new InputError('Give a conflict --dismiss or --reopen, not both.');
  }
  for (const { id, reason } of dismissals) await job.dismissConflict(id, reason);
  for (const conflict of reopened) {
    if (!review.open.includes(conflict)) await job.dismissConflict(conflict.id, undefined);
  }
}

/** The open and dismissed conflicts at `PATH:LINE`, or with the ADR at `PATH`. Throws if there is none. */
export function conflictsAt(folder: Folder, { open, dismissed }: CurrentReview, place: string): Conflict[] {
  const { path: typed, lines } = parsePlace(place);
  const wanted = workspacePath(folder, typed);
  const found = [...open, ...dismissed].filter(({ path, line, rule }) =>
    lines ? path === wanted && line === lines.from : rule.path === wanted,
  );
  if (found.length === 0) throw new InputError(`This review has no conflict at "${place}". Give its PATH:LINE.`);
  return found;
}
