import { choiceIn, type LoggedDecision } from '../../domain/decisions/decision';
import type { Logged } from '../../domain/decisions/logged';
import type { AgendaItem } from '../../domain/jobs/agenda';
import { itemEntries, rewriteFor } from '../../domain/jobs/agenda-items';
import { agendaOf, type State } from '../../domain/journal/state';
import type { Folder } from '../../engine/ports/folder';
import { findPassage } from './passage';

const choicesOn = (state: State, item: AgendaItem): string[] => [
  ...new Set(itemEntries(state, item).flatMap((entry) => choiceIn(entry) ?? [])),
];

/** An item's place in the document as it is now, whether or not an edit has been made there. */
export function passageOf(state: State, item: AgendaItem, document: string): ReturnType<typeof findPassage> {
  const path = agendaOf(state)?.path;
  const read = state.context.items.find((sent) => sent.kind === 'added' && sent.path === path)?.text ?? '';
  const rewrites = choicesOn(state, item).map((choice) => rewriteFor(item, choice));
  return findPassage(document, read, item.quote, rewrites);
}

export async function readPassages(state: State, folder: Folder): Promise<Logged['passages']> {
  const agenda = agendaOf(state);
  const file = agenda && (await folder.read(agenda.path));
  const passages: Record<string, string | null> = {};
  if (!agenda || !file || 'problem' in file) return passages;
  for (const item of agenda.items) {
    const choice = choiceAtPassage(state, item, file.text);
    if (choice !== undefined) passages[item.id] = choice;
  }
  return passages;
}

/** The choice whose text is at an item's place, null for the original text, or undefined if the document does not tell. */
function choiceAtPassage(state: State, item: AgendaItem, document: string): string | null | undefined {
  const choices = choicesOn(state, item);
  const passage = choices.length > 0 && passageOf(state, item, document);
  if (typeof passage !== 'object') return undefined;
  const isOriginal = passage.wording === item.quote.text;
  const isWritten = (choice: string): boolean => rewriteFor(item, choice) === passage.wording;
  const latest = choiceIn(itemEntries(state, item).at(-1));
  // A choice to leave the passage as it is cannot be seen in the document.
  if (latest !== undefined && isWritten(latest)) return isOriginal ? undefined : latest;
  return isOriginal ? null : (choices.findLast(isWritten) ?? null);
}

/** Undo and redo in the document can bring back an edit that the log has moved on from. The document is then right. */
export function entriesFromDocument(state: State): LoggedDecision[] {
  const agenda = agendaOf(state);
  return (agenda?.items ?? []).flatMap((item) => {
    const entries = itemEntries(state, item);
    const latest = entries.at(-1);
    const written = entries.findLast((entry) => choiceIn(entry) === state.logged.passages[item.id]);
    if (!latest || !written || written.open) return [];
    const isBehind = written === latest ? latest.path === undefined : latest.path === agenda?.path;
    return isBehind ? { ...written, id: latest.id, path: agenda?.path, changedAt: Date.now() } : [];
  });
}
