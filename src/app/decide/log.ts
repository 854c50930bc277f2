import { itemEntries, itemStates } from '../../domain/agenda-items';
import { latestEntries, LEFT_OPEN, predates, type ListedDecision, type LoggedDecision } from '../../domain/decision';
import { InputError } from '../../domain/fault';
import { lastFinished } from '../../domain/segments';
import type { State } from '../../domain/state';
import type { Summary } from '../../domain/summary';
import type { Folder } from '../../engine/ports/folder';
import type { HistoryStore } from '../../engine/ports/journal';
import { sameName } from '../../util/wording';
import { admitted } from '../deliberate/user-input';
import { readState, type FolderAt } from '../history/stored';
import { entryFor, recordEntry } from './decide';
import { isAccepted, isStillSaved } from './saved-adrs';

export interface DecisionInLog extends ListedDecision {
  /** The workspace folder whose log it is in. */
  readonly folderUri: string;
}

/** What was decided in these folders and below them, oldest first, checked against the files and the history. */
export async function listDecisions(
  history: HistoryStore,
  folderAt: FolderAt,
  folderUris?: readonly string[],
): Promise<DecisionInLog[]> {
  const summaries = new Map((await history.list(folderUris)).map((summary) => [summary.id, summary]));
  const agendas = await catchUp(history, folderAt, [...summaries.values()], await allEntries(history, folderUris));
  const unapplied = new Set(
    agendas.flatMap((state) =>
      itemStates(state).flatMap(({ item, status }) =>
        status === 'applied' ? [] : (itemEntries(state, item).at(-1)?.id ?? []),
      ),
    ),
  );
  const documents = new Set(agendas.map(({ job }) => job?.result && 'path' in job.result && job.result.path));

  const entries = await allEntries(history, folderUris);
  const listed: DecisionInLog[] = [];
  for (const entry of latestEntries(entries)) {
    const { path, id, deliberation, folderUri } = entry;
    const isUndone = (saved: LoggedDecision): Promise<boolean> | boolean =>
      saved.path === undefined ||
      (documents.has(saved.path)
        ? unapplied.has(id)
        : isStillSaved(folderAt(folderUri), { ...saved, path: saved.path }).then((is) => !is));
    const undone = await isUndone(entry);
    const earlier = path === undefined ? entries.findLast((other) => other.id === id && other.path) : undefined;
    const { recommended } = summaries.get(deliberation) ?? {};
    listed.push({
      ...entry,
      path: undone ? undefined : path,
      undonePath: undone && !entry.open ? path : undefined,
      earlierPath: earlier && !(await isUndone(earlier)) ? earlier.path : undefined,
      predatesVerdict: recommended !== undefined && predates(entry, recommended),
      deliberationDeleted: !summaries.has(deliberation) && !(await history.has(deliberation)),
    });
  }
  return listed.sort((a, b) => a.at - b.at);
}

/** Changes the words of a logged decision. Every view of its deliberation follows. */
export async function correctDecision(
  history: HistoryStore,
  folderAt: FolderAt,
  { id, folderUri }: Pick<DecisionInLog, 'id' | 'folderUri'>,
  typed: { readonly choice: string; readonly reason: string },
): Promise<void> {
  const { choice, reason } = admitted('This', { choice: typed.choice.trim(), reason: typed.reason.trim() });
  if (!choice) throw new InputError('Say what was decided.');
  const log = history.log(folderUri);
  const entry = (await log.entries()).findLast((candidate) => candidate.id === id);
  if (!entry) throw new InputError('That decision is not in the log.');
  const corrected = { choice, reason, at: entry.at, changedAt: Date.now() };
  if (sameName(choice, entry.choice)) return log.record({ ...entry, ...corrected });

  const open = sameName(choice, LEFT_OPEN);
  const state = await readableState(history, entry.deliberation, folderAt);
  const segment = state && lastFinished(state);
  if (!state || !segment) return log.record({ ...entry, ...corrected, open, path: undefined, marks: undefined });
  // The judge's reason for one option is no reason for another.
  const own = state.segments.some(({ verdict }) => verdict?.summary === reason) ? '' : reason;
  const made = entryFor(state, segment, open ? undefined : choice, own);
  await recordEntry(state, { folder: folderAt(folderUri), log }, { ...made, id, at: entry.at, changedAt: made.at });
}

async function allEntries(history: HistoryStore, folderUris?: readonly string[]): Promise<DecisionInLog[]> {
  const logs = (await history.foldersWithLog(folderUris)).map(async (folderUri) =>
    (await history.log(folderUri).entries()).map((entry) => ({ ...entry, folderUri })),
  );
  return (await Promise.all(logs)).flat();
}

/**
 * Reading a deliberation brings the log up to date with its files. Most need no reading: only documents with a
 * decided item, which are returned, and those that seem decided and have no entry.
 */
async function catchUp(
  history: HistoryStore,
  folderAt: FolderAt,
  summaries: readonly Summary[],
  entries: readonly LoggedDecision[],
): Promise<State[]> {
  const logged = new Set(entries.flatMap(({ id, deliberation }) => [deliberation, id.split('/')[0]]));
  const states: State[] = [];
  for (const { id, recommended, journalledChoice, adr, folder } of summaries) {
    const seemsDecided = async (at: Folder): Promise<boolean> =>
      journalledChoice !== undefined || (adr !== undefined && isAccepted(at, adr));
    const wanted = logged.has(id)
      ? recommended === undefined
      : folder.uri && (await seemsDecided(folderAt(folder.uri)));
    const state = wanted ? await readableState(history, id, folderAt) : undefined;
    if (state?.job) states.push(state);
  }
  return states;
}

const readableState = (history: HistoryStore, id: string, folderAt: FolderAt): Promise<State | undefined> =>
  readState(history, id, folderAt).catch((error: unknown) =>
    error instanceof InputError ? undefined : Promise.reject(error),
  );
