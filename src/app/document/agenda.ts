import type { AgendaItem, Settlement } from '../../domain/agenda';
import { isFound } from '../../domain/blocks';
import type { Ask } from '../../domain/brief';
import { MASK } from '../../domain/context';
import { choiceOf } from '../../domain/decision';
import { InputError } from '../../domain/fault';
import { agendaOf, type State } from '../../domain/state';
import { DEFAULT_PROTOCOL } from '../../protocols';
import { defused, inline } from '../../util/markdown';

function itemOf(state: State, id: string): AgendaItem {
  const item = agendaOf(state)?.items.find((candidate) => candidate.id === id);
  if (!item) throw new InputError(`This document has no item ${id}.`);
  return item;
}

/** Chooses an option, or without one the recommendation. Nothing is edited until the user has seen the edit. */
export function choose(state: State, itemId: string, option?: number): Settlement {
  const item = itemOf(state, itemId);
  const chosen = item.options[option ?? item.recommended];
  if (!chosen) throw new InputError(`Item ${itemId} has no such option.`);
  return {
    status: 'chosen',
    problem: '',
    choice: { name: chosen.name, rewrite: defused(chosen.rewrite, item.quote.text) },
  };
}

/** The document with an item's chosen edit made; or why its place is no longer certain. */
export function editFor(state: State, itemId: string, document: string): { text: string } | { problem: string } {
  const { quote } = itemOf(state, itemId);
  const { choice, status } = state.settlements[itemId] ?? {};
  if (!choice) return { problem: 'Choose an option first.' };
  if (!isFound(quote)) {
    return { problem: 'The passage that was quoted is not in the document, so make this change by hand.' };
  }
  if (choice.rewrite.includes(MASK)) {
    return { problem: 'The new text holds a masked secret, so make this change by hand.' };
  }

  const [before, after] = [asIn(document, quote.text), asIn(document, choice.rewrite)];
  if (status === 'applied' && after && document.includes(after)) {
    return { problem: 'This edit is in the document already.' };
  }

  const pieces = document.split(before);
  if (pieces.length === 1) {
    return {
      problem:
        'This passage has changed since it was read. Look at it again, and edit it by hand or read the document anew.',
    };
  }
  const place = pieces.length === 2 ? 1 : placeAtLine(pieces, before, quote.from);
  if (place === undefined) {
    return { problem: 'This passage now stands in several places, so make this change by hand.' };
  }
  return { text: pieces.slice(0, place).join(before) + after + pieces.slice(place).join(before) };
}

const asIn = (document: string, text: string): string =>
  text.replace(/\r?\n/g, document.includes('\r\n') ? '\r\n' : '\n');

/** The items whose edit the user has undone or redone, each with the status that the document now bears out. */
export function restated(state: State, document: string): { id: string; status: 'chosen' | 'applied' }[] {
  return (agendaOf(state)?.items ?? []).flatMap(({ id, quote }) => {
    const { choice, status } = state.settlements[id] ?? {};
    if (!choice || (status !== 'chosen' && status !== 'applied')) return [];
    const [before, after] = [asIn(document, quote.text), asIn(document, choice.rewrite)];
    // Where one text holds the other, only the longer tells them apart.
    const stands = (text: string, other: string): boolean =>
      document.includes(text) && (text.includes(other) || !document.includes(other));
    if (status === 'applied') return stands(before, after) ? { id, status: 'chosen' } : [];
    return after && stands(after, before) ? { id, status: 'applied' } : [];
  });
}

/** Which of several occurrences, counting from 1, begins on a line. */
function placeAtLine(pieces: readonly string[], separator: string, wanted: number): number | undefined {
  const breaks = (text: string): number => text.split('\n').length - 1;
  let line = 1;
  for (const [index, piece] of pieces.slice(0, -1).entries()) {
    line += breaks(piece);
    if (line === wanted) return index + 1;
    line += breaks(separator);
  }
  return undefined;
}

/** The deliberation for one item, starting from its options. */
export function askFor({ title, options, escalation }: AgendaItem): Ask {
  const protocol = escalation?.protocol ?? DEFAULT_PROTOCOL;
  return { question: title, options: options.map(({ name }) => name), protocol, setup: {} };
}

export const askAbout = (state: State, item: string): Ask => ({
  ...askFor(itemOf(state, item)),
  parent: { id: state.id, item },
});

/** What a decision in an item's own deliberation means for that item. Undefined while it is open. */
export function settlementFrom(parent: State, child: State): Settlement | undefined {
  const name = child.decision && child.verdict && choiceOf(child.decision, child.verdict);
  if (!name || !child.ask.parent) return undefined;
  const item = itemOf(parent, child.ask.parent.item);
  const offered = item.options.find((option) => option.name === name);
  const rewrite = offered
    ? defused(offered.rewrite, item.quote.text)
    : `${item.quote.text} **Decided:** ${inline(name)}`;
  return { status: 'chosen', problem: '', choice: { name, rewrite, deliberated: true }, deliberation: child.id };
}
