import {
  latestEntries,
  LEFT_OPEN,
  predates,
  type ListedDecision,
  type LoggedDecision,
} from '../../domain/decisions/decision';
import { ownReason } from '../../domain/decisions/logged';
import { ignoring, InputError } from '../../domain/fault';
import { choiceInDocument, itemEntries, itemState } from '../../domain/jobs/agenda-items';
import { lastFinished } from '../../domain/journal/segments';
import { agendaOf, type State } from '../../domain/journal/state';
import type { Summary } from '../../domain/journal/summary';
import type { Folder } from '../../engine/ports/folder';
import type { HistoryStore } from '../../engine/ports/journal';
import { oneLine, sameName } from '../../util/text';
import { admitted } from '../deliberate/check-input';
import { readState, type FolderAt } from '../history/stored';
import { isAccepted, isStillSaved } from './adr-save-status';
import { entryFor, recordEntry } from './decide';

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
  const entries = await allEntries(history, folderUris);

  /** The file that an entry was written into, if it still records the choice. */
  const recordedIn = async (entry: DecisionInLog | undefined): Promise<string | undefined> =>
    entry && (await isStillThere(entry, folderAt(entry.folderUri), agendas)) ? entry.path : undefined;

  const listed: DecisionInLog[] = [];
  for (const entry of latestEntries(entries)) {
    const path = await recordedIn(entry);
    const earlier = entry.path ? undefined : entries.findLast((other) => other.id === entry.id && other.path);
    const summary = summaries.get(entry.deliberation);
    listed.push({
      ...entry,
      path,
      undonePath: path || entry.open ? undefined : entry.path,
      earlierPath: await recordedIn(earlier),
      predatesVerdict: summary?.recommended !== undefined && predates(entry, summary.recommended),
      deliberationDeleted: !summary && !(await history.has(entry.deliberation)),
    });
  }
  return listed.sort((a, b) => a.at - b.at);
}

/** An item of a document is looked up in its agenda. Any other entry was saved as an ADR. */
async function isStillThere(entry: LoggedDecision, folder: Folder, agendas: readonly State[]): Promise<boolean> {
  const { path, marks } = entry;
  if (path === undefined) return false;
  for (const state of agendas.filter((agenda) => agendaOf(agenda)?.path === path)) {
    const item = agendaOf(state)?.items.find((each) => itemEntries(state, each).some(({ id }) => id === entry.id));
    if (item) return entry.choice === choiceInDocument(itemState(state, item));
  }
  return isStillSaved(folder, { path, marks });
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
  const reasonBy = oneLine(reason) === oneLine(entry.reason) ? entry.reasonBy : 'user';
  const corrected: LoggedDecision = { ...entry, choice, reason, reasonBy, changedAt: Date.now() };
  if (choice === entry.choice) return log.record(corrected);

  const open = sameName(choice, LEFT_OPEN);
  const state = await readableState(history, entry.deliberation, folderAt);
  const segment = state && lastFinished(state);
  if (!state || !segment) return log.record({ ...corrected, open, path: undefined, marks: undefined });
  // The judge's reason for one option is no reason for another.
  const made = entryFor(state, segment, open ? undefined : choice, ownReason(corrected, state));
  await recordEntry(state, { folder: folderAt(folderUri), log }, { ...made, id, at: entry.at, changedAt: made.at });
}

async function allEntries(history: HistoryStore, folderUris?: readonly string[]): Promise<DecisionInLog[]> {
  const logs = (await history.foldersWithLog(folderUris)).map(async (folderUri) =>
    (await history.log(folderUri).entries()).map((entry) => ({ ...entry, folderUri })),
  );
  return (await Promise.all(logs)).flat();
}

/**
 * Brings the log up to date with the workspace's files, which `readState` does for one deliberation. Only those that
 * the log may be behind on are read. Returns the jobs among them.
 */
async function catchUp(
  history: HistoryStore,
  folderAt: FolderAt,
  summaries: readonly Summary[],
  entries: readonly LoggedDecision[],
): Promise<State[]> {
  // The id of an item's entry begins with the id of its document's job.
  const logged = new Set(entries.flatMap(({ id, deliberation }) => [deliberation, id.split('/')[0]]));
  const mayBeBehind = async ({ id, recommended, journalledChoice, adr, folder }: Summary): Promise<boolean> => {
    // With entries but no verdict it is a job, whose edits may have been undone or redone.
    if (logged.has(id)) return recommended === undefined;
    if (!folder.uri) return false;
    return journalledChoice !== undefined || (adr !== undefined && isAccepted(folderAt(folder.uri), adr));
  };
  const jobs: State[] = [];
  for (const summary of summaries) {
    const state = (await mayBeBehind(summary)) ? await readableState(history, summary.id, folderAt) : undefined;
    if (state?.job) jobs.push(state);
  }
  return jobs;
}

const readableState = (history: HistoryStore, id: string, folderAt: FolderAt): Promise<State | undefined> =>
  readState(history, id, folderAt).catch(ignoring(InputError));
