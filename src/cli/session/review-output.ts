import { reviewOf } from '../../domain/jobs/review';
import type { Context } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import { renderReport, type OutputFormat } from '../../render/findings';
import { conflictMessage, notRead, reviewReport, UNFINISHED_REVIEW } from '../../render/review';
import { errorOf, type Output } from './outcome';

/**
 * Prints a review. The exit code is 1 for a conflict or an unfinished review, and else 2 if text went unread.
 * @param unneeded What was gathered, where that showed that there is nothing to ask a model.
 */
export function reviewOutput(format: OutputFormat | 'json', folder?: Folder, unneeded?: Context): Output {
  return async (state, failure) => {
    const review = state && reviewOf(state);
    const context = failure === undefined ? (unneeded ?? (review && state.context)) : undefined;
    const report = context ? reviewReport(review, context) : UNFINISHED_REVIEW;
    if (format === 'json') {
      const conflicts = review?.open.map((conflict) => {
        const { rule, path, line, text } = conflict;
        return { adr: rule.path, path, line, message: conflictMessage(conflict), text, rule: rule.text };
      });
      const outcome = {
        id: state?.id ?? null,
        status: failure === undefined ? (context ? 'complete' : 'paused') : 'failed',
        error: errorOf(state, failure),
        conflicts: conflicts ?? [],
        decisions: review?.assessments ?? [],
        unread: context ? notRead(context) : [],
        incomplete: report.incomplete,
        summary: report.summary.join(' '),
      };
      console.log(JSON.stringify(outcome));
    } else if (context || format !== 'text') {
      console.log(renderReport({ ...report, prefix: (await folder?.repository())?.prefix }, format));
    }
    return !context || review?.open.length ? 1 : context.cut ? 2 : 0;
  };
}
