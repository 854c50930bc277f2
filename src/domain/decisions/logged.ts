import { sameName } from '../../util/text';
import { allSegments, returnTo, segmentNumbered } from '../journal/segments';
import type { AdrSave, State } from '../journal/state';
import {
  choiceIn,
  choiceOf,
  decisionFor,
  predates,
  recommendedName,
  type Decision,
  type LoggedDecision,
} from './decision';

/** What the decision log and the workspace's files say of one deliberation. None of it is in the journal. */
export interface Logged {
  /** Oldest first. */
  readonly entries: readonly LoggedDecision[];
  /** The indexes in `state.adrs` of the saves that have been undone. */
  readonly removedAdrs: readonly number[];
  /** By item of a document: the choice whose edit stands at its place, or null for the original. Absent if neither. */
  readonly passages: Readonly<Record<string, string | null>>;
  /** Why the log cannot be read. */
  readonly problem?: string;
}

export const NOTHING_LOGGED: Logged = { entries: [], removedAdrs: [], passages: {} };

export const itemKey = (deliberation: string, item: string): string => `${deliberation}/${item}`;

/** The id of its entries in the log. A document's item and the deliberation that it went to share one decision. */
export const decisionKey = ({ id, ask: { parent } }: State): string => (parent ? itemKey(parent.id, parent.item) : id);

export const withLogged = (state: State, logged: Logged): State => withDecision({ ...state, logged });

/** Derives `state.decision`, after the log or the verdict has changed. */
export function withDecision(state: State): State {
  const entry = decisionEntries(state).at(-1);
  return { ...state, decision: entry && decisionIn(entry, state) };
}

/** The entry, put in terms of the present verdict. */
export function decisionIn(entry: LoggedDecision, state: State): Decision | undefined {
  if (!state.verdict) return undefined;
  if (entry.open) return { kind: 'open' };
  const reason = ownReason(entry, state);
  const decision = decisionFor(entry.choice, reason, state.verdict);
  // An option that has been amended since is no longer what the user chose.
  const isSame = sameName(choiceOf(decision, state.verdict) ?? '', entry.choice);
  return isSame ? decision : { kind: 'direction', text: entry.choice, reason };
}

/** Blank if the entry has only the judge's reason. */
export const ownReason = ({ reason }: Pick<LoggedDecision, 'reason'>, state: State): string =>
  allSegments(state).some(({ verdict }) => verdict?.summary === reason) ? '' : reason;

/** All that was decided on a deliberation, oldest first. The last one stands. */
export function decisionEntries(state: State): LoggedDecision[] {
  if (state.job) return [];
  const { entries } = state.logged;
  const unlogged = state.journalledDecisions.filter(({ at }) => at < (entries[0]?.at ?? Infinity));
  return [...unlogged, ...entries].map((entry) => {
    if (entry.segment !== undefined) return entry;
    // Version 0.1 did not say which verdict a decision followed, but it could not go back, so the time tells.
    const segment = allSegments(state).findLast(({ verdict, startedAt }) => verdict && startedAt <= entry.at);
    return segment ? { ...entry, segment: segment.number, recommended: recommendedName(segment.verdict) } : entry;
  });
}

export function decisionPredatesVerdict(state: State): boolean {
  const entry = decisionEntries(state).at(-1);
  return entry !== undefined && predates(entry, recommendedName(state.verdict));
}

/** The state that the decision was made on. Its reasons come from there, and not from a verdict that went another way. */
export function asDecided(state: State): State {
  const segment = segmentNumbered(state, decisionEntries(state).at(-1)?.segment);
  if (!segment) return state;
  const then = withDecision(returnTo(state, segment.number));
  // The chosen option may be gone from the present verdict, even if the recommendation is the same.
  return decisionPredatesVerdict(state) || then.decision?.kind !== state.decision?.kind ? then : state;
}

/** Until the user decides, an ADR proposes the recommendation. */
export function choiceToRecord(state: State): string | undefined {
  const entry = decisionEntries(state).at(-1);
  return entry ? choiceIn(entry) : (recommendedName(state.verdict) ?? undefined);
}

/** The latest save that has not been undone. */
export const standingAdr = ({ adrs, logged }: State): AdrSave | undefined =>
  adrs.findLast((_, index) => !logged.removedAdrs.includes(index));

/** The save that a log entry for this choice names. It may be undone, and so may come back. */
export const adrFor = (state: State, choice: string | undefined): AdrSave | undefined =>
  [standingAdr(state), state.adrs.at(-1)].find((adr) => adr && adr.choice === choice);

/**
 * The saved ADR's path: `current` while it records the choice that stands, and `outdated` once that has changed.
 * `removed` is where the latest save went, if that has been undone and left no earlier one there.
 */
export function savedAdr(state: State): Partial<Record<'current' | 'outdated' | 'removed', string>> {
  const [standing, latest] = [standingAdr(state), state.adrs.at(-1)];
  const removed = latest?.path === standing?.path ? {} : { removed: latest?.path };
  if (!standing) return removed;
  return standing.choice === choiceToRecord(state)
    ? { current: standing.path }
    : { outdated: standing.path, ...removed };
}
