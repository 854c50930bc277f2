import { JOURNAL_VERSION, type JournalEvent } from '../../../src/domain/journal/events';
import { EMPTY_STATE } from '../../../src/domain/journal/state';

export const SHOP = { name: 'shop', uri: 'file:///shop' };

export const note = (text: string, at = 3): JournalEvent => ({ type: 'noted', at, note: { kind: 'fact', text } });

/** The first two events of a journal. */
export function opening(id: string, question = 'Which queue?', at = 1, folder = SHOP): JournalEvent[] {
  return [
    { type: 'journal', at, version: JOURNAL_VERSION, id, folder },
    { type: 'asked', at, ask: { question, options: [], protocol: 'court', setup: {} }, context: EMPTY_STATE.context },
  ];
}

export const jsonl = (values: readonly unknown[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join('');
