import { sameName } from '../../util/text';
import { recommendedName } from '../deliberation/verdict';
import { allSegments, returnTo, segmentNumbered } from '../journal/segments';
import type { AdrSave, State } from '../journal/state';
import { choiceIn, choiceOf, decisionFor, predates, type Decision, type LoggedDecision } from './decision';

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
  const entry = currentEntry(state);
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
export function ownReason({ reason, reasonBy }: LoggedDecision, state: State): string {
  if (reasonBy) return reasonBy === 'user' ? reason : '';
  // An older entry does not say whose reason it is.
  return allSegments(state).some(({ verdict }) => verdict?.summary === reason) ? '' : reason;
}

/** All that was decided on a deliberation, oldest first. */
export function decisionEntries(state: State): LoggedDecision[] {
  if (state.job) return [];
  const { entries } = state.logged;
  const unlogged = state.journalledDecisions.filter(({ at }) => at < (entries[0]?.at ?? Infinity));
  return [...unlogged, ...entries].map((entry) => {
    if (entry.segment !== undefined) return entry;
    // Version 0.1 did not log the segment. It had no way back to an earlier verdict, so it is the latest one by then.
    const segment = allSegments(state).findLast(({ verdict, startedAt }) => verdict && startedAt <= entry.at);
    return segment ? { ...entry, segment: segment.number, recommended: recommendedName(segment.verdict) } : entry;
  });
}

export const currentEntry = (state: State): LoggedDecision | undefined => decisionEntries(state).at(-1);

export function decisionPredatesVerdict(state: State): boolean {
  const entry = currentEntry(state);
  return entry !== undefined && predates(entry, recommendedName(state.verdict));
}

/** The state as it was when the user decided, so that an ADR takes its reasons from the verdict that they saw. */
export function asDecided(state: State): State {
  const segment = segmentNumbered(state, currentEntry(state)?.segment);
  if (!segment) return state;
  const then = withDecision(returnTo(state, segment.number));
  // The chosen option may be gone from the present verdict, even if the recommendation is the same.
  return decisionPredatesVerdict(state) || then.decision?.kind !== state.decision?.kind ? then : state;
}

/** Until the user decides, an ADR proposes the recommendation. */
export function choiceToRecord(state: State): string | undefined {
  const entry = currentEntry(state);
  return entry ? choiceIn(entry) : (recommendedName(state.verdict) ?? undefined);
}

/** The latest save of an ADR that has not been undone. */
export const standingAdr = ({ adrs, logged }: State): AdrSave | undefined =>
  adrs.findLast((_, index) => !logged.removedAdrs.includes(index));

/** The saved ADR that records this choice. A save that was undone counts too, as a redo may bring it back. */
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
