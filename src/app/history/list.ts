import { choiceIn, predates } from '../../domain/decisions/decision';
import { ignoring, InputError } from '../../domain/fault';
import { searchable, type Summary } from '../../domain/journal/summary';
import type { HistoryStore } from '../../engine/ports/journal';
import { groupBy } from '../../util/group';

export interface ListedDeliberation extends Summary {
  /** `failed`: its journal cannot be read. `paused` covers all that waits to be resumed. */
  readonly status: 'complete' | 'running' | 'paused' | 'failed';
  /** What the user chose. */
  readonly choice?: string;
  /** The recommendation has changed since that choice. */
  readonly predatesVerdict: boolean;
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
  const uris = await history.foldersWithLog(folderUris);
  // A log that cannot be read is skipped here. Its own view says why.
  const logs = await Promise.all(uris.map((uri) => history.log(uri).entries().catch(ignoring(InputError))));
  const allEntries = logs.flatMap((entries) => entries ?? []);
  const logged = groupBy(allEntries, ({ deliberation }) => deliberation);

  const found: ListedDeliberation[] = [];
  for (const summary of await history.list(folderUris)) {
    const entries = logged.get(summary.id) ?? [];
    const decided = searchable(entries.map(({ choice, reason }) => `${choice}\n${reason}`).join('\n'));
    if (!words.every((word) => summary.searchText.includes(word) || decided.includes(word))) continue;
    // A document has no verdict, and its entries are about its items.
    const entry = summary.recommended === undefined ? undefined : entries.at(-1);
    found.push({
      ...summary,
      status: await runStatus(history, summary),
      choice: entry ? choiceIn(entry) : summary.journalledChoice,
      predatesVerdict: entry !== undefined && predates(entry, summary.recommended ?? null),
    });
  }
  return found;
}

async function runStatus(
  history: HistoryStore,
  { id, stage, problem }: Summary,
): Promise<ListedDeliberation['status']> {
  if (problem) return 'failed';
  if (stage === 'complete') return 'complete';
  // A crash also leaves a journal at `running`, but nobody has that one open.
  return stage === 'running' && (await history.isOpen(id)) ? 'running' : 'paused';
}
