import { labelOf } from '../../adr/citations';
import { readRecord } from '../../adr/reading/record';
import { isRetired } from '../../adr/reading/status';
import { latestEntries, LEFT_OPEN, type LoggedDecision } from '../../domain/decisions/decision';
import { InputError } from '../../domain/fault';
import {
  CONFLICT_ID,
  conflictIn,
  type Conflict,
  type CurrentReview,
  type ReviewRequest,
} from '../../domain/jobs/review';
import type { State } from '../../domain/journal/state';
import { parseDiffText, type ChangeScope } from '../../domain/sources/change';
import { MASK, type Context } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import type { DecisionLog } from '../../engine/ports/journal';
import { Gate, type GateOptions } from '../../privacy/gate';
import { oneLine } from '../../util/text';
import { sendable } from '../deliberate/check-input';
import type { StartRequest } from '../deliberate/preparation';
import { LONGEST_LINE } from './split';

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

/** @param read What was read, once the review has finished or turned out to need no model. */
export function reviewOutcome(review?: CurrentReview, read?: Context): 'passed' | 'failed' | 'incomplete' {
  if (!read || review?.open.length) return 'failed';
  return read.cut ? 'incomplete' : 'passed';
}

/** `from` and `to` are the columns that the line's text takes up. */
type LocatedConflict = Conflict & { readonly from: number; readonly to: number };

/**
 * The conflicts that still apply, at the lines where they now are. One is over once its added line is gone, its removed
 * line is back, or its record is no longer in force.
 */
export async function locateConflicts(folder: Folder, conflicts: readonly Conflict[]): Promise<LocatedConflict[]> {
  const located = conflicts.map(async (conflict) => {
    const [record, file] = await Promise.all([folder.read(conflict.rule.path), folder.read(conflict.path)]);
    const status = 'text' in record && readRecord(conflict.rule.path, record.text).status;
    if (!status || isRetired(status)) return [];
    const lines = 'text' in file ? file.text.split('\n') : [];
    const line = lineOf(conflict, lines);
    if (line === undefined) return [];
    const text = lines[line - 1]?.trimEnd() ?? '';
    return [{ ...conflict, line, from: text.length - text.trimStart().length, to: text.length }];
  });
  return (await Promise.all(located)).flat();
}

function lineOf({ text, line, removed }: Conflict, lines: readonly string[]): number | undefined {
  const pieces = oneLine(text).split(MASK);
  const isSame = (other: string): boolean =>
    pieces.length > 1 ? pieces.every((piece) => other.includes(piece)) : other === pieces[0];
  const [nearest] = lines
    .flatMap((other, at) => (isSame(oneLine(other.slice(0, LONGEST_LINE))) ? at + 1 : []))
    .sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  if (!removed) return nearest;
  // The same words may always have stood elsewhere in the file.
  return nearest !== undefined && Math.abs(nearest - line) <= 2 ? undefined : Math.max(1, Math.min(line, lines.length));
}

/** A deliberation between the recorded decision and the change that goes against it. */
export async function supersedingStart(
  folder: Folder,
  state: State,
  id: string,
  options: Pick<GateOptions, 'exclude'> = {},
): Promise<StartRequest> {
  const conflict = conflictIn(state, id);
  const { rule, path, alternative } = conflict;
  // The question and the pasted change come from these two files, and either may have been closed since the review.
  const exclude = [...(state.context.exclude ?? []), ...(options.exclude ?? [])];
  const gate = new Gate(folder, { exclude });
  const { title: decision } = readRecord(rule.path, (await sendable(gate, rule.path)).text);
  const denied = await gate.diffDenial([path]);
  if (denied) throw new InputError(`${path} cannot be sent: ${denied}.`);
  const label = labelOf(rule);
  const diffs = state.context.items.filter((item) => item.kind === 'diff' && item.included && item.path === path);
  const isDeleted = diffs.every(({ text }) => parseDiffText(text).every(({ sign }) => sign === '-'));
  return {
    ask: {
      question: oneLine(`Should ${label} (${decision}) be superseded, to allow the change to ${path}?`),
      options: [decision, alternative || `Allow the change to ${path}`].map(oneLine),
      revisits: rule.path,
    },
    wanted: {
      exclude: state.context.exclude,
      files: [{ path: rule.path }, ...(isDeleted ? [] : [{ path }])],
      pasted: [
        `This change is only proposed, though the files already have it. A review found: ${conflict.message}\n\nThe change to ${path}, with + before added lines and - before removed ones:\n\n${diffs.map(({ text }) => text).join('\n…\n')}`,
      ],
    },
    origin: `From a conflict with ${label}`,
  };
}
