import { searchable, type Summary } from '../../domain/summary';
import type { HistoryStore } from '../../engine/ports/journal';

export interface ListedDeliberation extends Summary {
  /** `failed`: its journal cannot be read. `paused` covers all that waits to be resumed. */
  readonly status: 'complete' | 'running' | 'paused' | 'failed';
}

export interface HistoryQuery {
  /** Only deliberations begun in these workspace folders or below them. */
  readonly folderUris?: readonly string[];
  /** Only those whose question, options, verdict or decision hold every word of this. */
  readonly text?: string;
}

/** The latest first. */
export async function listDeliberations(
  history: HistoryStore,
  { folderUris, text = '' }: HistoryQuery = {},
): Promise<ListedDeliberation[]> {
  const words = searchable(text).split(/\s+/);
  const found = (await history.list(folderUris)).filter(({ searchText }) =>
    words.every((word) => searchText.includes(word)),
  );
  return Promise.all(found.map(async (summary) => ({ ...summary, status: await statusOf(history, summary) })));
}

async function statusOf(history: HistoryStore, { id, stage, problem }: Summary): Promise<ListedDeliberation['status']> {
  if (problem) return 'failed';
  if (stage === 'complete') return 'complete';
  // A crash also leaves a journal at `running`, but nobody has that one open.
  return stage === 'running' && (await history.isOpen(id)) ? 'running' : 'paused';
}
