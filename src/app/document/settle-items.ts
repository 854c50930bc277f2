import { LEFT_OPEN, type LoggedDecision } from '../../domain/decisions/decision';
import { itemKey } from '../../domain/decisions/logged';
import { isFound } from '../../domain/deliberation/blocks';
import { InputError } from '../../domain/fault';
import type { AgendaItem } from '../../domain/jobs/agenda';
import { choiceInDocument, itemEntries, itemState, type ItemState } from '../../domain/jobs/agenda-items';
import { agendaOf, type State } from '../../domain/journal/state';
import { MASK } from '../../domain/sources/context';
import type { Deliberation } from '../deliberate/deliberation';
import { passageOf } from './in-document';
import { withLineEndsOf } from './passage';

/** Where an edit was made, as offsets into the document. */
export interface Edited {
  readonly start: number;
  readonly end: number;
}

/** Why an edit is left to the user. */
const PROBLEMS = {
  unquoted: 'The passage that was quoted is not in the document, so make this change by hand.',
  masked: 'The new text holds a masked secret, so make this change by hand.',
  changed: 'This passage has changed since it was read. Edit it by hand, or have the document read again.',
  ambiguous: 'This passage now stands in several places, so make this change by hand.',
};

interface CurrentItem extends ItemState {
  /** The document's. */
  readonly path: string;
  /** The latest in the log. */
  readonly entry?: LoggedDecision;
}

export function itemOf(state: State, id: string): CurrentItem {
  const agenda = agendaOf(state);
  const item = agenda?.items.find((candidate) => candidate.id === id);
  if (!agenda || !item) throw new InputError(`This document has no item ${id}.`);
  return { ...itemState(state, item), path: agenda.path, entry: itemEntries(state, item).at(-1) };
}

/** Chooses an option, or without one the recommendation. Nothing is edited until the user has seen the edit. */
export async function choose(job: Deliberation, id: string, option?: number): Promise<void> {
  const { item, comment, choice } = itemOf(job.state, id);
  const chosen = item.options[option ?? item.recommended];
  if (!chosen) throw new InputError(`Item ${id} has no such option.`);
  if (choice?.name === chosen.name) return;
  await job.settle(id, { problem: '' });
  await job.record(newEntry(job.state, id, chosen.name, comment || recommendedReason(item, chosen.name)));
}

/** A comment is also the reason for the item's choice, unless that has one from elsewhere. */
export async function comment(job: Deliberation, id: string, text: string): Promise<void> {
  const { choice, reason } = itemOf(job.state, id);
  await job.settle(id, { comment: text });
  const { item, entry, comment: masked } = itemOf(job.state, id);
  if (!entry || !choice || reason) return;
  await job.record({ ...entry, reason: masked || recommendedReason(item, choice.name), changedAt: Date.now() });
}

/** Writes the chosen text in place of the passage, or of an earlier choice's text. If it cannot, the item says why. */
export async function apply(job: Deliberation, id: string): Promise<Edited | undefined> {
  await job.refresh();
  const { path, entry, choice, status } = itemOf(job.state, id);
  if (!choice || !entry) throw new InputError(`Choose an option for item ${id} first.`);
  if (status === 'applied') return undefined;

  const { edited, problem = '' } = await replacePassage(job, id, choice.rewrite);
  await job.settle(id, { problem });
  if (edited) await job.record({ ...entry, path, changedAt: Date.now() });
  return edited;
}

/** Opens an item again, or dismisses it. Its choice is taken back, in the document and in the log. */
export async function takeBack(
  job: Deliberation,
  id: string,
  status: 'open' | 'dismissed',
): Promise<Edited | undefined> {
  await job.refresh();
  const before = itemOf(job.state, id);
  const { item, path } = before;
  const isInDocument = choiceInDocument(before) !== undefined;
  const { edited, problem } = isInDocument ? await replacePassage(job, id, item.quote.text) : {};
  const stuck = `The earlier edit could not be taken out of ${path}, because its passage has changed. Look at it there.`;
  await job.settle(id, { status, problem: problem ? stuck : '' });
  if (before.choice || isInDocument) {
    await job.record({ ...newEntry(job.state, id, LEFT_OPEN, ''), open: true, ...(isInDocument && { path }) });
  }
  return edited;
}

/** Gives the place of the new text, or why it was not written. */
async function replacePassage(
  { state, folder }: Deliberation,
  id: string,
  text: string,
): Promise<{ edited?: Edited; problem?: string }> {
  const { item, path } = itemOf(state, id);
  if (!isFound(item.quote)) return { problem: PROBLEMS.unquoted };
  if (text.includes(MASK)) return { problem: PROBLEMS.masked };
  const file = await folder.read(path);
  if ('problem' in file) throw new InputError(`${path} can no longer be edited: it is ${file.problem}.`);
  const passage = passageOf(state, item, file.text);
  if (typeof passage === 'string') return { problem: PROBLEMS[passage] };

  const written = withLineEndsOf(file.text, text);
  const { start, end } = passage;
  if (!(await folder.replace(path, file.text, file.text.slice(0, start) + written + file.text.slice(end)))) {
    throw new InputError(`${path} changed just as the edit was to be made, so it was left alone. Try again.`);
  }
  return { edited: { start, end: start + written.length } };
}

const recommendedReason = ({ options, recommended, why }: AgendaItem, choice: string): string =>
  options[recommended]?.name === choice ? why : '';

/** An item that has been deliberated stays that deliberation's decision, so that both show the change. */
function newEntry(state: State, itemId: string, choice: string, reason: string): LoggedDecision {
  const { item, entry } = itemOf(state, itemId);
  const { id = itemKey(state.id, itemId), deliberation = state.id, deliberated = false } = entry ?? {};
  return { id, deliberation, deliberated, at: Date.now(), question: item.title, choice, reason, open: false };
}
