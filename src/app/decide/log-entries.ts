import { choiceOf, type Decision, type LoggedDecision } from '../../domain/decision';
import { InputError } from '../../domain/fault';
import { agendaOf, savedAdr, titleOf, type State } from '../../domain/state';

const LEFT_OPEN = 'Left open';

/** The decision in its plainest form. */
export function checkedDecision({ verdict }: State, decision: Decision): Decision {
  if (!verdict) throw new InputError('There is no result to decide on yet. Let the run finish first.');
  if (decision.kind === 'open') return decision;
  if (decision.kind === 'option' && decision.option === verdict.recommendation?.option) {
    return { kind: 'recommendation' };
  }
  if (!choiceOf(decision, verdict)?.trim()) {
    throw new InputError('Choose one of the options, or write your own direction.');
  }
  return decision;
}

/** The decision log's entry for a deliberation. */
export function entryFor(state: State): LoggedDecision | undefined {
  const { id, decision, verdict } = state;
  if (!decision || !verdict) return undefined;
  return {
    id,
    deliberation: id,
    at: state.updatedAt,
    question: titleOf(state),
    choice: choiceOf(decision, verdict) ?? LEFT_OPEN,
    reason: decision.kind === 'recommendation' ? verdict.summary : decision.kind === 'open' ? '' : decision.reason,
    deliberated: true,
    path: savedAdr(state).current,
  };
}

/** The entry for an item of a document. One that went to a deliberation is logged by that deliberation. */
export function entryForItem(state: State, itemId: string): LoggedDecision | undefined {
  const item = agendaOf(state)?.items.find(({ id }) => id === itemId);
  const { choice, comment, status } = state.settlements[itemId] ?? {};
  if (!item || !choice || choice.deliberated) return undefined;
  const entry = { id: `${state.id}/${itemId}`, deliberation: state.id, at: state.updatedAt, question: item.title };
  if (status === 'open' || status === 'dismissed') {
    return { ...entry, choice: LEFT_OPEN, reason: '', deliberated: false };
  }
  const reason = comment || (item.options[item.recommended]?.name === choice.name ? item.why : '');
  return { ...entry, choice: choice.name, reason, deliberated: false, path: agendaOf(state)?.path };
}
