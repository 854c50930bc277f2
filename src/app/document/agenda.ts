import { LEFT_OPEN, type LoggedDecision } from '../../domain/decisions/decision';
import { itemKey } from '../../domain/decisions/logged';
import { isFound } from '../../domain/deliberation/blocks';
import type { Ask } from '../../domain/deliberation/brief';
import { InputError } from '../../domain/fault';
import type { AgendaItem } from '../../domain/jobs/agenda';
import { itemEntries, itemState } from '../../domain/jobs/agenda-items';
import { agendaOf, type State } from '../../domain/journal/state';
import { MASK } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import { DEFAULT_PROTOCOL } from '../../protocols';
import type { Deliberation } from '../deliberate/deliberation';
import { passageOf } from './in-document';
import { withLineEndsOf } from './passage';

type DocumentJob = Pick<Deliberation, 'state' | 'settle' | 'record' | 'refresh'>;

/** Where an edit was made, as offsets into the document. */
export interface Edited {
  readonly start: number;
  readonly end: number;
}

const NOT_FOUND = {
  changed: 'This passage has changed since it was read. Edit it by hand, or have the document read again.',
  ambiguous: 'This passage now stands in several places, so make this change by hand.',
};

export function itemOf(state: State, id: string): { item: AgendaItem; path: string } {
  const agenda = agendaOf(state);
  const item = agenda?.items.find((candidate) => candidate.id === id);
  if (!agenda || !item) throw new InputError(`This document has no item ${id}.`);
  return { item, path: agenda.path };
}

/** Chooses an option, or without one the recommendation. Nothing is edited until the user has seen the edit. */
export async function choose(agenda: DocumentJob, id: string, option?: number): Promise<void> {
  const { item } = itemOf(agenda.state, id);
  const chosen = item.options[option ?? item.recommended];
  if (!chosen) throw new InputError(`Item ${id} has no such option.`);
  const { comment, choice } = itemState(agenda.state, item);
  if (choice?.name === chosen.name) return;
  await agenda.settle(id, { problem: '' });
  await agenda.record(
    entryOn(agenda.state, item, { choice: chosen.name, reason: comment || reasonFor(item, chosen.name) }),
  );
}

/** A comment is also the reason for the item's choice, unless that has one from elsewhere. */
export async function comment(agenda: DocumentJob, id: string, text: string): Promise<void> {
  const { item } = itemOf(agenda.state, id);
  const { choice, reason } = itemState(agenda.state, item);
  await agenda.settle(id, { comment: text });
  const entry = itemEntries(agenda.state, item).at(-1);
  if (!entry || !choice || reason) return;
  const given = itemState(agenda.state, item).comment || reasonFor(item, choice.name);
  await agenda.record({ ...entry, reason: given, changedAt: Date.now() });
}

/** Writes the chosen text in place of the passage, or of an earlier choice's text. If it cannot, the item says why. */
export async function apply(agenda: DocumentJob, folder: Folder, id: string): Promise<Edited | undefined> {
  await agenda.refresh();
  const { item, path } = itemOf(agenda.state, id);
  const { choice, status } = itemState(agenda.state, item);
  const entry = itemEntries(agenda.state, item).at(-1);
  if (!choice || !entry) throw new InputError('Choose an option first.');
  if (status === 'applied') return undefined;

  const edited = await replacePassage(agenda.state, folder, id, choice.rewrite);
  await agenda.settle(id, { problem: typeof edited === 'string' ? edited : '' });
  if (typeof edited === 'string') return undefined;
  await agenda.record({ ...entry, path, changedAt: Date.now() });
  return edited;
}

/** Opens an item again, or dismisses it. Its choice is taken back, in the document and in the log. */
export async function takeBack(
  agenda: DocumentJob,
  folder: Folder,
  id: string,
  status: 'open' | 'dismissed',
): Promise<Edited | undefined> {
  await agenda.refresh();
  const { item, path } = itemOf(agenda.state, id);
  const before = itemState(agenda.state, item);
  const isInDocument = before.status === 'applied' || before.stale !== undefined;
  const edited = isInDocument ? await replacePassage(agenda.state, folder, id, item.quote.text) : undefined;
  const problem = `The earlier edit could not be taken out of ${path}, because its passage has changed. Look at it there.`;
  await agenda.settle(id, { status, problem: typeof edited === 'string' ? problem : '' });
  if (before.choice || isInDocument) {
    const open = entryOn(agenda.state, item, { choice: LEFT_OPEN, reason: '' });
    await agenda.record({ ...open, open: true, ...(isInDocument && { path }) });
  }
  return typeof edited === 'string' ? undefined : edited;
}

/** Gives the place of the new text, or why it was not written. */
async function replacePassage(state: State, folder: Folder, id: string, text: string): Promise<Edited | string> {
  const { item, path } = itemOf(state, id);
  if (!isFound(item.quote)) return 'The passage that was quoted is not in the document, so make this change by hand.';
  if (text.includes(MASK)) return 'The new text holds a masked secret, so make this change by hand.';
  const file = await folder.read(path);
  if ('problem' in file) throw new InputError(`${path} can no longer be edited: it is ${file.problem}.`);
  const passage = passageOf(state, item, file.text);
  if (typeof passage === 'string') return NOT_FOUND[passage];

  const written = withLineEndsOf(file.text, text);
  const { start, end } = passage;
  if (!(await folder.replace(path, file.text, file.text.slice(0, start) + written + file.text.slice(end)))) {
    throw new InputError(`${path} changed just as the edit was to be made, so it was left alone. Try again.`);
  }
  return { start, end: start + written.length };
}

const reasonFor = ({ options, recommended, why }: AgendaItem, choice: string): string =>
  options[recommended]?.name === choice ? why : '';

/** An item that has been deliberated stays that deliberation's decision, so that both show the change. */
function entryOn(state: State, item: AgendaItem, words: Pick<LoggedDecision, 'choice' | 'reason'>): LoggedDecision {
  const first = { id: itemKey(state.id, item.id), deliberation: state.id, deliberated: false };
  const { id, deliberation, deliberated } = itemEntries(state, item).at(-1) ?? first;
  return { id, deliberation, deliberated, at: Date.now(), question: item.title, ...words };
}

/** The deliberation for one item, starting from its options. */
export function askFor({ title, options, escalation }: AgendaItem): Ask {
  const protocol = escalation?.protocol ?? DEFAULT_PROTOCOL;
  return { question: title, options: options.map(({ name }) => name), protocol, setup: {} };
}

export const askAbout = (state: State, id: string): Ask => ({
  ...askFor(itemOf(state, id).item),
  parent: { id: state.id, item: id },
});
