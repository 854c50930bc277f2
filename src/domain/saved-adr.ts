import { choiceToRecord } from './decision-log-state';
import type { AdrSave, State } from './state';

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
