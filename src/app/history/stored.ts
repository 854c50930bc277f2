import { withLogged } from '../../domain/decisions/logged';
import type { Ask } from '../../domain/deliberation/brief';
import { InputError } from '../../domain/fault';
import type { JobRequest } from '../../domain/jobs/job';
import type { JournalEvent } from '../../domain/journal/events';
import { foldAll, type State } from '../../domain/journal/state';
import type { Context } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import type { HistoryStore, JournalWriter } from '../../engine/ports/journal';
import { isoDate } from '../../util/text';
import { readLogged } from '../decide/read-logged';
import { Deliberation } from '../deliberate/deliberation';
import type { Ports } from '../deliberate/ports';

/** The host's way to a workspace folder, by its URI. */
export type FolderAt = (uri: string) => Folder;

/** What a host provides. The history adds the journal and the log. */
export type HostPorts = Omit<Ports, 'journal' | 'log'>;

export interface Opened {
  readonly deliberation: Deliberation;
  /** To be closed when done. Without one, another window or terminal has the deliberation, or the host may not write. */
  readonly writer?: JournalWriter;
  /** The journal's lines that could not be read. */
  readonly damaged: readonly number[];
}

/** Sorts by date, and is short enough to type. */
export function newId(): string {
  return `${isoDate(Date.now()).replaceAll('-', '')}-${crypto.randomUUID().slice(0, 8)}`;
}

/**
 * Stores what was asked. Nothing is sent until it is resumed.
 * @param replaces A question that has waited to be started, whose id this takes over if it is still waiting.
 */
export async function beginDeliberation(
  history: HistoryStore,
  ports: HostPorts,
  request: Ask | JobRequest,
  context: Context,
  replaces?: string,
): Promise<Required<Opened>> {
  const id = replaces !== undefined && (await removeIfWaiting(history, replaces)) ? replaces : newId();
  const writer = await history.create(id);
  try {
    const log = history.log(ports.folder.uri);
    const deliberation = await Deliberation.begin({ ...ports, journal: writer, log }, id, request, context);
    return { deliberation, writer, damaged: [] };
  } catch (error) {
    await writer.close();
    await history.delete(id);
    throw error;
  }
}

async function removeIfWaiting(history: HistoryStore, id: string): Promise<boolean> {
  if (!(await history.has(id)) || (await history.isOpen(id))) return false;
  if (foldAll((await history.read(id)).events).stage !== 'asked') return false;
  await history.delete(id);
  return true;
}

/** `portsFor` is given the journal as it stands, so that it can find the folder and the settings. */
export async function openDeliberation(
  history: HistoryStore,
  id: string,
  portsFor: (state: State, events: readonly JournalEvent[]) => Promise<HostPorts & { readonly readOnly?: boolean }>,
): Promise<Opened & { readonly ports: HostPorts }> {
  const { events, damaged, writer: locked } = await history.open(id);
  try {
    const state = foldAll(events);
    const ports = await portsFor(state, events);
    if (ports.readOnly) await locked?.close();
    const writer = ports.readOnly ? undefined : locked;
    // Reopening may complete a write that a crash cut short. A reader sees that, and leaves storing it to the writer.
    const journal = writer ?? { append: async () => {} };
    const deliberation = await Deliberation.reopen({ ...ports, journal, log: history.log(state.folder.uri) }, events);
    return { deliberation, ports, writer, damaged };
  } catch (error) {
    await locked?.close();
    throw error;
  }
}

/** Opens a deliberation for one change. Throws if it is open elsewhere. */
export async function changeStored(
  history: HistoryStore,
  id: string,
  ports: HostPorts,
  work: (deliberation: Deliberation) => Promise<void>,
): Promise<void> {
  const { deliberation, writer } = await openDeliberation(history, id, async () => ports);
  if (!writer) throw new InputError(`${id} is open in another window or terminal.`);
  await work(deliberation).finally(() => writer.close());
}

/** A deliberation with what was decided on it, for reading. It takes no lock. */
export async function readState(history: HistoryStore, id: string, folderAt: FolderAt): Promise<State> {
  const state = foldAll((await history.read(id)).events);
  const { uri } = state.folder;
  return withLogged(state, await readLogged(state, { folder: folderAt(uri), log: history.log(uri) }));
}

export async function checkStored(history: HistoryStore, id: string): Promise<void> {
  if (!(await history.has(id))) throw new InputError(`There is no deliberation ${id} in the history.`);
}

/** Its ADRs and its entries in the decision log stay. */
export async function deleteDeliberation(history: HistoryStore, id: string): Promise<void> {
  await checkStored(history, id);
  await history.delete(id);
  await history.shares.remove(id);
}
