import { reviewOutcome } from '../../app/review-changes/conflicts';
import { savedAdr } from '../../domain/decisions/logged';
import type { QuoteCounts } from '../../domain/deliberation/blocks';
import type { Level } from '../../domain/deliberation/verdict';
import { explained } from '../../domain/fault';
import { isReview, reviewOf } from '../../domain/jobs/review';
import { isFollowUp, isOpenWhatIf, quoteCounts } from '../../domain/journal/segments';
import { mayWithdraw, type State } from '../../domain/journal/state';
import { mayReturnTo, timelineOf } from '../../domain/journal/timeline';
import type { Context } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import { meterLine, summaryMarkdown } from '../../render/deliberation';
import { renderReport, type OutputFormat } from '../../render/findings';
import { blockMarkdown } from '../../render/result';
import { agendaJson, resultJson } from '../../render/result-json';
import { conflictMessage, notRead, reviewReport, UNFINISHED_REVIEW } from '../../render/review';
import { timelineLines, whatIfMarkdown } from '../../render/timeline';
import { EXIT_CODES } from '../errors';
import { printable, say } from '../terminal';

/** What `--json` prints. Scripts rely on these names. */
interface OutcomeJson {
  readonly id: string | null;
  readonly status: 'complete' | 'paused' | 'failed';
  readonly recommendation: string | null;
  readonly confidence: Level | null;
  readonly quotes: QuoteCounts;
  readonly adr: string | null;
  readonly error: string | null;
}

/** Prints how a command ended, and gives its exit code. */
export type Output = (state: State | undefined, failure?: string) => Promise<number>;

function errorOf(state: State | undefined, failure?: string): string | null {
  return failure ?? (state?.pause?.cause === 'fault' ? explained('terminal', state.pause) : null);
}

export function outcomeJson(state: State | undefined, failure?: string): OutcomeJson {
  const verdict = state?.stage === 'complete' ? state.verdict : undefined;
  const outcome: OutcomeJson = {
    id: state?.id ?? null,
    status: failure === undefined ? (state?.stage === 'complete' ? 'complete' : 'paused') : 'failed',
    recommendation: verdict?.recommendation?.option === undefined ? null : verdict.recommendation.name,
    confidence: verdict?.confidence?.level ?? null,
    quotes: state ? quoteCounts(state) : { found: 0, struck: 0 },
    adr: (state && savedAdr(state).current) ?? null,
    error: errorOf(state, failure),
  };
  return { ...outcome, ...(state && (verdict ? resultJson(state, verdict) : agendaJson(state))) };
}

/** Without `--json` it prints nothing, as the result has been printed already. */
export function deliberationOutput(json: boolean): Output {
  return async (state, failure) => {
    if (json) console.log(JSON.stringify(outcomeJson(state, failure)));
    return state?.stage === 'complete' ? 0 : 1;
  };
}

/** What the latest step gave: the answer to a follow-up, the outcome of a what-if, or else the result. */
export function printResult(state: State): void {
  const last = timelineOf(state).at(-1);
  const segment = last?.kind === 'run' ? last.segment : undefined;
  const answer =
    segment && state.segments.includes(segment) && isFollowUp(segment) && segment.phases.at(-1)?.blocks[0]?.block;
  const whatIf = segment && isOpenWhatIf(segment) && whatIfMarkdown(segment);
  say('');
  process.stdout.write(printable(answer ? `${blockMarkdown(answer, 2)}\n` : whatIf || summaryMarkdown(state, 'lists')));
}

export function sayTimeline(state: State): void {
  const lines = timelineLines(state);
  if (lines.length < 2) return;
  say('', 'Timeline', ...lines);
  say(
    state.setAside.some(isOpenWhatIf) &&
      'A what-if changes nothing until you resume with --keep, or --keep-as FACT to reword it. --drop discards it.',
    timelineOf(state).some((step) => step.kind === 'run' && mayReturnTo(step)) &&
      '--back-to N returns to the verdict of step N.',
  );
}

/** What it cost, and if it is not complete, why and how to continue. */
export function sayWhereItStands(state: State): void {
  const { id, stage, pause, meter } = state;
  say('', `${isReview(state) ? 'Review' : state.job ? 'Reading' : 'Deliberation'} ${id}: ${meterLine(meter)}.`);
  if (stage === 'complete') return;
  say(pause && `Paused. ${explained('terminal', pause)}`);
  for (const { id: question, text, choices, free } of pause?.inquiry?.questions ?? []) {
    const answers = [
      ...choices.map(({ value, label }) => `--answer ${JSON.stringify(`${question}=${value}`)}: ${label}`),
      ...(free ? [`--answer "${question}=YOUR ANSWER"`] : []),
    ];
    say(text, ...answers.map((answer) => `  ${answer}`));
  }
  say(
    `To continue: deliberate resume ${id}${stage === 'brief' ? ' [--option TEXT]' : ''}, with the same --history and model flags.`,
    pause?.cause === 'cap' && meter.unpriced === 0 && 'Add --cap USD for a cap of your own.',
    mayWithdraw(state) &&
      `Add --withdraw to give this up and go back to the ${state.verdict ? 'result before it' : 'brief'}.`,
    pause?.fault === 'refusal' &&
      !state.job &&
      !state.verdict &&
      `Add ${state.segments.length > 0 ? '--withdraw ' : ''}--question TEXT to reword the question.`,
  );
}

/**
 * Prints a review.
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
    return EXIT_CODES[reviewOutcome(review, context)];
  };
}
