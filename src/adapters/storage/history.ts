import * as fs from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { uniqWith } from 'es-toolkit';
import * as z from 'zod';
import { InputError } from '../../domain/fault';
import type { JournalEvent } from '../../domain/journal/events';
import type { Summary } from '../../domain/journal/summary';
import type { DecisionLog, HistoryStore, JournalWriter, Shares, StoredJournal } from '../../engine/ports/journal';
import { hash } from '../../util/hash';
import { isWindowsDevice } from '../../util/paths';
import { codeOf, isMissing, storageFault } from '../disk/errors';
import { Lock } from '../disk/lock';
import { FILE_MODE, makeFolder, namesIn, readJson, writeAtomically } from '../disk/own-files';
import { ShareFiles } from './agent-shares';
import { DecisionLogFiles, DECISIONS, logFiles } from './decision-log';
import { isSameFolder, withinAny } from './folder-uri';
import { JOURNAL, JournalFile } from './journal-writer';
import { parseLines, type Lines } from './json-lines';
import { removeTemporaryFiles, summariesIn } from './summary-cache';
import { watchFolders } from './watch';

/** An id becomes a file name, so it has no dot or slash, and is no name that Windows keeps for a device. */
const isId = (id: string): boolean => /^[a-z\d][\w-]{0,99}$/i.test(id) && !isWindowsDevice(id);

/**
 * The deliberations in a history folder and in the folders linked to it, each as `ID.jsonl`. A journal that is missing,
 * or that this version cannot read, gives an `InputError` and is left as it is. A failed write gives a `storage` fault.
 */
export class History implements HistoryStore {
  readonly dir: string;
  readonly shares: Shares;
  private readonly linked = new Set<string>();

  constructor(dir: string) {
    this.dir = resolve(dir);
    this.shares = new ShareFiles(join(this.dir, 'agents'));
  }

  /** The history that the editor and the terminal share. */
  static shared(): History {
    return new History(process.env.DELIBERATE_HISTORY?.trim() || join(homedir(), '.deliberate', 'history'));
  }

  /** Makes another history folder part of this one: at once in this process, and for others once it is stored. */
  async link(path: string): Promise<void> {
    this.linked.add(path);
    if ((await linkedFolders(this.dir)).includes(path)) return;
    await writeAtomically(join(this.dir, LINKS, `${hash(path)}.json`), JSON.stringify({ version: 1, path }));
  }

  async create(id: string): Promise<JournalWriter> {
    const file = journalFile(this.dir, id);
    const taken = new InputError(`There is already a deliberation ${id}. Resume it, or begin another.`);
    const lock = await takeLock(this.dir, id);
    if (!lock) throw taken;
    try {
      await fs.writeFile(file, '', { flag: 'wx', mode: FILE_MODE });
    } catch (error) {
      await lock.release();
      throw codeOf(error) === 'EEXIST' ? taken : storageFault('the journal', error);
    }
    return new JournalFile(file, lock, { offset: 0 });
  }

  async has(id: string): Promise<boolean> {
    return isId(id) && (await this.foldersWith(id)).length > 0;
  }

  async read(id: string): Promise<StoredJournal> {
    const { entries, damaged } = await readJournal(await this.find(id), id);
    return { events: entries, damaged };
  }

  async open(id: string): Promise<StoredJournal & { readonly writer?: JournalWriter }> {
    const dir = await this.find(id);
    // The lock comes before the reading, or another writer could add to the journal in between.
    const lock = await takeLock(dir, id);
    try {
      const { entries, damaged, end } = await readJournal(dir, id);
      return { events: entries, damaged, writer: lock && new JournalFile(journalFile(dir, id), lock, end) };
    } catch (error) {
      await lock?.release();
      throw error;
    }
  }

  async isOpen(id: string): Promise<boolean> {
    const [dir] = await this.foldersWith(id);
    return dir !== undefined && Lock.isHeld(dir, id);
  }

  async list(folderUris?: readonly string[]): Promise<Summary[]> {
    const byId = new Map<string, Summary>();
    // Of two copies of a journal, the one in the first folder is opened, so that one is listed.
    for (const dir of (await this.folders()).reverse()) {
      for (const summary of await summariesIn(dir, await idsIn(dir))) byId.set(summary.id, summary);
    }
    const isWanted = withinAny(folderUris);
    return [...byId.values()]
      .filter(({ folder }) => !folder.uri || isWanted(folder.uri))
      .sort((a, b) => b.updatedAt - a.updatedAt);
  }

  /** Close its writer first. Its entries in the decision log stay. */
  async delete(id: string): Promise<void> {
    for (const dir of await this.foldersWith(id)) {
      const lock = await takeLock(dir, id);
      if (!lock) throw new InputError('This deliberation is open in another window or terminal. Close it there first.');
      await fs.rm(journalFile(dir, id), { force: true }).finally(() => lock.release());
      await removeTemporaryFiles(dir);
      // This drops its text from the cache.
      await summariesIn(dir, await idsIn(dir));
    }
  }

  log(folderUri: string): DecisionLog {
    const of = async (id: string): Promise<string> => (isId(id) && (await this.foldersWith(id))[0]) || this.dir;
    return new DecisionLogFiles({ all: () => this.folders(), of }, folderUri);
  }

  async foldersWithLog(folderUris?: readonly string[]): Promise<string[]> {
    const named = (await logFiles(await this.folders())).flatMap(({ folderUri }) => folderUri ?? []);
    return uniqWith([...(folderUris ?? []), ...named.filter(withinAny(folderUris))], isSameFolder);
  }

  /**
   * Reports changes to journals and logs, by any process. Returns a function that stops it.
   * @param running The ids of the caller's own runs, which it hears of without the disk.
   */
  watch(onChange: () => void, running: () => string[] = () => []): () => void {
    const folders = async (): Promise<string[]> => {
      await makeFolder(this.dir).catch(() => undefined);
      return (await this.folders()).flatMap((dir) => [dir, join(dir, DECISIONS)]);
    };
    return watchFolders(folders, onChange, (file) => running().some((id) => file === `${id}.jsonl`));
  }

  /** The main one first. */
  private async folders(): Promise<string[]> {
    return [...new Set([this.dir, ...this.linked, ...(await linkedFolders(this.dir))])];
  }

  private async foldersWith(id: string): Promise<string[]> {
    const found: string[] = [];
    for (const dir of await this.folders()) {
      // One that may not be read is there all the same, and reading it says what is wrong.
      if (!isMissing(await fs.access(journalFile(dir, id)).catch((error: unknown) => error))) found.push(dir);
    }
    return found;
  }

  private async find(id: string): Promise<string> {
    const [dir] = await this.foldersWith(id);
    if (dir !== undefined) return dir;
    throw new InputError(`There is no deliberation ${id} in the history. It may have been deleted.`);
  }
}

function journalFile(dir: string, id: string): string {
  if (isId(id)) return join(dir, `${id}.jsonl`);
  throw new InputError(
    `${JSON.stringify(id.slice(0, 60))} is not a deliberation's id. Give the name of its journal, without the folder or ".jsonl".`,
  );
}

async function takeLock(dir: string, id: string): Promise<Lock | undefined> {
  try {
    return await Lock.take(dir, id);
  } catch (error) {
    throw storageFault(`to the history folder ${dir}`, error);
  }
}

async function readJournal(dir: string, id: string): Promise<Lines<JournalEvent>> {
  const bytes = await fs.readFile(journalFile(dir, id)).catch((error: unknown) => {
    throw new InputError(`${id}.jsonl in ${dir} could not be read (${codeOf(error)}). Check its permissions.`);
  });
  const lines = await parseLines(bytes, JOURNAL, `${id}.jsonl`);
  if (lines.entries.length > 0) return lines;
  throw new InputError(`${id}.jsonl is empty: the deliberation ended before anything was stored. Begin a new one.`);
}

async function idsIn(dir: string): Promise<string[]> {
  const names = await namesIn(dir);
  return names.flatMap((name) => /^(.*)\.jsonl$/.exec(name)?.[1] ?? []).filter(isId);
}

// Version 0.1 of the extension kept its history in the editor's own storage, and a window that still runs it writes
// there. So that folder is linked, not moved: the shared history has a small file that names it.

const LINKS = 'links';
const Link = z.object({ version: z.literal(1), path: z.string() });

async function linkedFolders(dir: string): Promise<string[]> {
  const names = await namesIn(join(dir, LINKS)).catch((): string[] => []);
  const links = await Promise.all(names.sort().map((name) => readJson(join(dir, LINKS, name), Link)));
  return links.flatMap((link) => link?.path ?? []);
}
