import type { LoggedDecision } from '../decisions/decision';
import { decisionEntries } from '../decisions/logged';
import type { Verdict } from '../deliberation/verdict';
import { allSegments, isFollowUp, isOpenWhatIf, segmentNumbered } from './segments';
import type { AdrSave, Segment, State } from './state';

/** A verdict, a follow-up or a what-if. */
export interface RunStep {
  readonly kind: 'run';
  readonly segment: Segment;
  /** The verdict that stood when it began. */
  readonly followed?: Verdict;
  /**
   * `current` gave the present verdict, and `earlier` covers the others that still count. `open` and `dropped` are
   * what-ifs. `set-aside` is what the user has gone back from.
   */
  readonly status: 'current' | 'earlier' | 'unfinished' | 'given-up' | 'open' | 'dropped' | 'set-aside';
}

export interface DecisionStep {
  readonly kind: 'decision';
  readonly entry: LoggedDecision;
  readonly followed?: Verdict;
  readonly current: boolean;
}

export interface AdrStep {
  readonly kind: 'adr';
  readonly adr: AdrSave;
  readonly removed: boolean;
}

export type TimelineStep = RunStep | DecisionStep | AdrStep;

/** All that came of a deliberation and all that the user did about it, in order. */
export function timelineOf(state: State): TimelineStep[] {
  const runs = runSteps(state);
  // The clock may have been set back, but nothing comes before the verdict that it was made on.
  const placed = (step: TimelineStep, at: number, segment = 0) => {
    const begun = runs.findLast((run) => run.segment.startedAt < at)?.segment.number ?? 0;
    return { step, after: Math.max(begun, segment), at };
  };
  return [
    ...runs.map((step) => ({ step, after: step.segment.number, at: 0 })),
    ...decisionSteps(state).map((step) => placed(step, step.entry.changedAt ?? step.entry.at, step.entry.segment)),
    ...state.adrs.map((adr, index) =>
      placed({ kind: 'adr', adr, removed: state.logged.removedAdrs.includes(index) }, adr.at, adr.segment),
    ),
  ]
    .sort((a, b) => a.after - b.after || a.at - b.at)
    .map(({ step }) => step);
}

/** Whether the user can make this run's verdict the present one. */
export const mayReturnTo = ({ segment, status }: RunStep): boolean =>
  segment.verdict !== undefined && !isFollowUp(segment) && status !== 'current';

function runSteps(state: State): RunStep[] {
  const all = allSegments(state);
  const current = state.segments.findLast((segment) => segment.verdict && !isFollowUp(segment));
  const statusOf = (segment: Segment): RunStep['status'] => {
    if (segment === current) return 'current';
    if (state.segments.includes(segment)) return segment.verdict ? 'earlier' : 'unfinished';
    if (!segment.verdict) return 'given-up';
    return isOpenWhatIf(segment) ? 'open' : segment.dropped ? 'dropped' : 'set-aside';
  };
  const wasRepeated = ({ verdict, parent, amendment }: Segment, index: number): boolean =>
    !verdict &&
    all.slice(index + 1).some((later) => later.parent === parent && later.amendment?.text === amendment?.text);
  return all
    .filter((segment, index) => !wasRepeated(segment, index))
    .map((segment) => ({
      kind: 'run',
      segment,
      followed: segmentNumbered(state, segment.parent)?.verdict,
      status: statusOf(segment),
    }));
}

/** Without the entries that only add a path. */
function decisionSteps(state: State): DecisionStep[] {
  const changes = decisionEntries(state).filter((entry, index, all) => {
    const before = all[index - 1];
    return (
      before?.choice !== entry.choice || before.reason !== entry.reason || before.recommended !== entry.recommended
    );
  });
  return changes.map((entry, index) => ({
    kind: 'decision',
    entry,
    followed: segmentNumbered(state, entry.segment)?.verdict,
    current: index === changes.length - 1,
  }));
}
