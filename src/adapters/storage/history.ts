import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import type { JournalEvent } from '../../domain/events';
import { InputError } from '../../domain/fault';
import { codeOf, isMissing, storageFault } from '../disk/errors';
import { Decisions } from './decision-log';
import { JOURNAL, Writer } from './journal-writer';
import { FILE_MODE, parseLines, type Lines } from './json-lines';
import { cardsOf, removeDrafts } from './listing-cache';
import { Lock } from './lock';
import { searchable, type Card, type Summary } from './summary';

export type { Summary, Writer };

export interface Recorded {
  readonly events: JournalEvent[];
  /** The numbers of the lines that could not be read and were skipped. */
  readonly damaged: number[];
}

/** An id becomes a file name, so it has no dot or slash, and is no name that Windows keeps for a device. */
const ID = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[a-z\d][\w-]{0,99}$/i;

/**
 * The deliberations kept in one folder, each as `ID.jsonl`. A journal that is missing, or that this version cannot
 * read, gives an `InputError` and is left as it is. A failed write gives a `storage` fault.
 */
export class History {
  private readonly locks: string;

  constructor(private readonly dir: string) {
    this.locks = join(dir, 'locks');
  }

  async create(id: string): Promise<Writer> {
    const file = this.fileOf(id);
    const taken = new InputError(`There is already a deliberation ${id}. Resume it, or begin another.`);
    const lock = await this.lock(id);
    if (!lock) throw taken;
    try {
      await fs.writeFile(file, '', { flag: 'wx', mode: FILE_MODE });
    } catch (error) {
      await lock.release();
      throw codeOf(error) === 'EEXIST' ? taken : storageFault('the journal', error);
    }
    return new Writer(file, lock, { offset: 0 });
  }

  async read(id: string): Promise<Recorded> {
    const { entries, damaged } = await this.lines(id);
    return { events: entries, damaged };
  }

  /** There is no writer while another holds the lock. */
  async open(id: string): Promise<Recorded & { readonly writer?: Writer }> {
    const file = this.fileOf(id);
    await fs.access(file).catch((error: unknown) => Promise.reject(this.unavailable(id, error)));
    // The lock comes before the reading, or another writer could add to the journal in between.
    const lock = await this.lock(id);
    try {
      const { entries, damaged, end } = await this.lines(id);
      return { events: entries, damaged, writer: lock && new Writer(file, lock, end) };
    } catch (error) {
      await lock?.release();
      throw error;
    }
  }

  /** The latest first. A journal too damaged to tell its folder is listed for every folder. */
  async list(folderUris?: readonly string[]): Promise<Summary[]> {
    return (await this.cards(folderUris)).map(({ summary }) => summary);
  }

  /** Those whose question, options, verdict or decision hold every word of `text`. */
  async search(text: string, folderUris?: readonly string[]): Promise<Summary[]> {
    const wanted = searchable(text).split(/\s+/);
    const cards = await this.cards(folderUris);
    return cards.filter(({ words }) => wanted.every((word) => words.includes(word))).map(({ summary }) => summary);
  }

  /** Close its writer first. Its entries in the decision log stay. */
  async delete(id: string): Promise<void> {
    const file = this.fileOf(id);
    const lock = await this.lock(id);
    if (!lock) throw new InputError('This deliberation is open in another window or terminal. Close it there first.');
    try {
      await fs.rm(file, { force: true });
    } finally {
      await lock.release();
    }
    await removeDrafts(this.dir);
    // This drops its words from the listing's cache.
    await this.cards();
  }

  log(folderUri: string): Decisions {
    return new Decisions(this.dir, this.locks, folderUri);
  }

  private fileOf(id: string): string {
    if (!ID.test(id)) {
      throw new InputError(
        `${JSON.stringify(id.slice(0, 60))} is not a deliberation's id. Give the name of its journal, without the folder or ".jsonl".`,
      );
    }
    return join(this.dir, `${id}.jsonl`);
  }

  private async lock(id: string): Promise<Lock | undefined> {
    try {
      return await Lock.take(this.locks, id);
    } catch (error) {
      throw storageFault(`to the history folder ${this.dir}`, error);
    }
  }

  private async lines(id: string): Promise<Lines<JournalEvent>> {
    const bytes = await fs
      .readFile(this.fileOf(id))
      .catch((error: unknown) => Promise.reject(this.unavailable(id, error)));
    const lines = await parseLines(bytes, JOURNAL, `${id}.jsonl`);
    if (lines.entries.length > 0) return lines;
    throw new InputError(`${id}.jsonl is empty: the deliberation ended before anything was stored. Begin a new one.`);
  }

  private unavailable(id: string, error: unknown): InputError {
    return new InputError(
      isMissing(error)
        ? `There is no deliberation ${id} in ${this.dir}. Check the id and the history folder.`
        : `${id}.jsonl in ${this.dir} could not be read (${codeOf(error)}). Check its permissions.`,
    );
  }

  private async cards(folderUris?: readonly string[]): Promise<Card[]> {
    const names = await fs.readdir(this.dir).catch((error: unknown) => {
      if (isMissing(error)) return [];
      throw error;
    });
    const ids = names.flatMap((name) => /^(.*)\.jsonl$/.exec(name)?.[1] ?? []).filter((id) => ID.test(id));
    return (await cardsOf(this.dir, ids))
      .filter(({ summary: { folder } }) => !folderUris || !folder.uri || folderUris.includes(folder.uri))
      .sort((a, b) => b.summary.updatedAt - a.summary.updatedAt);
  }
}
