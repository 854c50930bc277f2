import { defused, inline } from '../../util/markdown';
import { sameName } from '../../util/text';
import { choiceIn, type LoggedDecision } from '../decisions/decision';
import { itemKey } from '../decisions/logged';
import { agendaOf, type State } from '../journal/state';
import type { AgendaItem, Settlement } from './agenda';

/** An item of a document and where it stands. The log says what was chosen, and the document whether that is applied. */
export interface ItemState {
  readonly item: AgendaItem;
  readonly status: NonNullable<Settlement['status']>;
  /** `rewrite` is the text that is to replace the item's quote. */
  readonly choice?: { readonly name: string; readonly rewrite: string };
  /** The reason in the log, unless it only repeats the comment or the recommendation's. */
  readonly reason?: string;
  /** Another choice, whose edit is still in the document. */
  readonly stale?: string;
  readonly comment?: string;
  readonly problem?: string;
}

/** All that was decided on an item, here or in its own deliberation, oldest first. */
export function itemEntries(state: State, item: AgendaItem): LoggedDecision[] {
  const key = itemKey(state.id, item.id);
  const { deliberation: child, choice, status } = state.settlements[item.id] ?? {};
  const entries = state.logged.entries.filter(({ id, deliberation }) => id === key || deliberation === child);
  if (entries.length > 0 || !choice || status === 'open' || status === 'dismissed') return entries;
  // Version 0.1 had the choice in the journal too, and a journal may have come without its log.
  const path = status === 'applied' ? agendaOf(state)?.path : undefined;
  const about = { id: key, deliberation: state.id, at: state.updatedAt, question: item.title };
  return [{ ...about, choice: choice.name, reason: '', deliberated: choice.deliberated ?? false, path }];
}

export function rewriteFor({ options, quote }: AgendaItem, choice: string): string {
  const offered = options.find(({ name }) => sameName(name, choice));
  return offered ? defused(offered.rewrite, quote.text) : `${quote.text} **Decided:** ${inline(choice)}`;
}

export function itemState(state: State, item: AgendaItem): ItemState {
  const { status: marked, comment, problem } = state.settlements[item.id] ?? {};
  const entry = itemEntries(state, item).at(-1);
  const name = choiceIn(entry);
  const passage = state.logged.passages[item.id];
  const shared = { item, comment, problem, stale: passage && passage !== name ? passage : undefined };
  if (!entry || name === undefined) {
    return { ...shared, status: marked === 'dismissed' || marked === 'deliberating' ? marked : 'open' };
  }
  // An edit that the user has reworded since can no longer be found, and still counts.
  const applied = passage === undefined ? entry.path === agendaOf(state)?.path : passage === name;
  return {
    ...shared,
    status: applied ? 'applied' : 'chosen',
    choice: { name, rewrite: rewriteFor(item, name) },
    reason: [comment, item.why].includes(entry.reason) ? undefined : entry.reason,
  };
}

/** The choice whose edit the document holds, if any. */
export const choiceInDocument = ({ status, choice, stale }: ItemState): string | undefined =>
  status === 'applied' ? choice?.name : stale;

/** The text that applying the item's choice would replace. */
export const textToReplace = ({ item, stale }: ItemState): string =>
  stale ? rewriteFor(item, stale) : item.quote.text;

/** Whether its recommendation may be taken together with others. One that needs a deliberation is left out. */
export const isRoutine = ({ item, status }: ItemState): boolean => status === 'open' && !item.escalation?.automatic;

export const itemStates = (state: State): ItemState[] =>
  agendaOf(state)?.items.map((item) => itemState(state, item)) ?? [];
