import { reviewOf, type Assessment, type Conflict, type CurrentReview } from '../domain/jobs/review';
import type { State } from '../domain/journal/state';
import { includedItems, type Context } from '../domain/sources/context';
import { counted, oneLine } from '../util/text';
import { unreadSentences } from './decisions';
import { renderReport, type Report, type ReportEntry } from './findings';

const TITLE = 'Review against decisions';
const CONFLICT = { id: 'decision-conflict', title: 'Goes against a decision' };
const UNCONFIRMED = { id: 'decision-unconfirmed', title: 'Could not be confirmed' };

export const FINDING_LABELS: Readonly<Record<Assessment['finding'], string>> = {
  against: 'A conflict was claimed',
  unproven: 'A conflict was claimed, but its quotes were not found',
  'cannot-tell': 'Cannot be told from code',
  'carries-out': 'Carries it out',
  unrelated: 'Does not bear',
};

export function conflictMessage({ title, message, removed }: Conflict): string {
  return oneLine(`${removed ? 'A line removed here goes' : 'Goes'} against ${title}. ${message}`);
}

/** The files and records that a review left out, with those that the user unticked. */
export function notRead({ items, leftOut }: Context): Context['leftOut'] {
  const unticked = items.filter(({ included }) => !included).map(({ path }) => ({ path, reason: 'unticked' }));
  return [...leftOut, ...unticked];
}

export const isCleared = ({ finding }: Assessment): boolean => finding === 'carries-out' || finding === 'unrelated';

const isInDoubt = ({ finding }: Assessment): boolean => finding === 'unproven' || finding === 'cannot-tell';

/** It claims no conflict only for what was read, and says so where something was not. */
export function reviewHeadline(
  { open, assessments }: Pick<CurrentReview, 'open' | 'assessments'>,
  context: Context,
): string {
  if (open.length > 0) return counted(open.length, 'conflict');
  const unsettled = assessments.some(isInDoubt) ? 'No confirmed conflict' : 'No open conflict';
  const what = assessments.every(isCleared) ? 'No conflict found' : unsettled;
  return notRead(context).length > 0 || context.cut ? `${what} in what was read` : what;
}

export function reviewScope({ assessments }: CurrentReview, context: Context): string {
  const files = new Set(includedItems(context).flatMap(({ kind, path }) => (kind === 'diff' ? path : [])));
  return `A model read ${counted(files.size, 'changed file')} beside ${counted(assessments.length, 'decision')}.`;
}

/** Without a review, the context's notices say why none was needed. */
export function reviewReport(review: CurrentReview | undefined, context: Context): Report {
  const conflicts = (review?.open ?? []).map((conflict): ReportEntry => {
    const { path, line, rule } = conflict;
    const related = [{ path: rule.path, line: rule.from, message: `"${rule.text}"` }];
    return { rule: CONFLICT, level: 'error', path, line, message: conflictMessage(conflict), related };
  });
  const doubts = (review?.assessments ?? []).filter(isInDoubt).map(({ path, finding, why }): ReportEntry => {
    return { rule: UNCONFIRMED, level: 'note', path, message: `${FINDING_LABELS[finding]}. ${why}` };
  });
  const { defended = [], dismissed = [] } = review ?? {};
  const summary = [
    review && `${reviewHeadline(review, context)}. ${reviewScope(review, context)}`,
    defended.length > 0 && `${counted(defended.length, 'claimed conflict')} did not survive the defence.`,
    ...dismissed.map(({ path, line, title, reason }) => `You dismissed ${path}:${line} against ${title}: ${reason}`),
    ...context.notices,
    ...unreadSentences(notRead(context)),
  ];
  return {
    title: TITLE,
    findings: [...conflicts, ...doubts],
    summary: summary.filter((line) => typeof line === 'string'),
    incomplete: context.cut,
  };
}

export const UNFINISHED_REVIEW: Report = {
  title: TITLE,
  findings: [],
  summary: ['The review did not finish, so nothing is known about this change.'],
  incomplete: true,
};

export function reviewMarkdown(state: State): string {
  const review = reviewOf(state);
  return `${renderReport(review ? reviewReport(review, state.context) : UNFINISHED_REVIEW, 'markdown')}\n`;
}
