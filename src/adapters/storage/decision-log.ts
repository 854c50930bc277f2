import * as fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { LEFT_OPEN, LoggedDecision } from '../../domain/decisions/decision';
import { Fault, InputError } from '../../domain/fault';
import type { DecisionLog } from '../../engine/ports/journal';
import { hash } from '../../util/hash';
import { storageFault } from '../disk/errors';
import { Lock } from '../disk/lock';
import { FILE_MODE, makeFolder, namesIn } from '../disk/own-files';
import { isSameFolder } from './folder-uri';
import { appendLines, firstLine, parseLines } from './json-lines';

export const DECISIONS = 'decisions';

const Header = z.object({ version: z.number(), folder: z.string() });
const FORMAT = { version: 1, entry: z.union([LoggedDecision, Header]) };
/** Another writer holds the lock for one append, so about two seconds of tries is enough. */
const LOCK_TRIES = 120;

/** What the log needs to know about the history that it is part of. */
interface HistoryFolders {
  all(): Promise<string[]>;
  /** The one that has this journal, or else the main one. */
  of(deliberation: string): Promise<string>;
}

interface LogFile {
  readonly path: string;
  /** The workspace folder that its first line names. */
  readonly folderUri?: string;
  readonly bytes: Buffer;
}

/**
 * One workspace folder's decisions. Each history folder may have a file of them, and they are read as one. A change is
 * appended like any entry, so nothing is ever rewritten.
 */
export class DecisionLogFiles implements DecisionLog {
  constructor(
    private readonly history: HistoryFolders,
    private readonly folderUri: string,
  ) {}

  async entries(): Promise<LoggedDecision[]> {
    const timed = (await this.read()).flatMap(({ entries }) => {
      // Within a file the order of the lines counts, whatever the clock did.
      let time = 0;
      return entries.map((entry) => ({ entry, time: (time = Math.max(time, entry.changedAt ?? entry.at)) }));
    });
    return timed.sort((a, b) => a.time - b.time).map(({ entry }) => entry);
  }

  /**
   * A deliberation's entries stay in one file, beside its journal, where an older version looks for them too.
   * Throws a `storage` fault, or an `InputError` for a log that this version cannot read.
   */
  async record(decision: LoggedDecision): Promise<void> {
    try {
      const begun = (await this.read()).findLast(({ entries }) =>
        entries.some(({ id, deliberation }) => id === decision.id || deliberation === decision.deliberation),
      );
      const path = begun?.path ?? join(await this.history.of(decision.deliberation), DECISIONS, this.fileName);
      await append(path, this.folderUri, decision);
    } catch (error) {
      throw error instanceof InputError ? error : storageFault('the decision log', error);
    }
  }

  private get fileName(): string {
    return `${hash(this.folderUri)}.jsonl`;
  }

  private async read(): Promise<{ path: string; entries: LoggedDecision[] }[]> {
    const own = (await logFiles(await this.history.all())).filter(
      ({ path, folderUri }) =>
        basename(path) === this.fileName || (folderUri && isSameFolder(folderUri, this.folderUri)),
    );
    return Promise.all(
      own.map(async ({ path, bytes }) => {
        const { entries } = await parseLines(bytes, FORMAT, path);
        return { path, entries: entries.filter((entry) => 'id' in entry).map(withOpenFlag) };
      }),
    );
  }
}

/** Version 0.1 said only in words that nothing was chosen. */
const withOpenFlag = (entry: LoggedDecision): LoggedDecision =>
  entry.choice === LEFT_OPEN ? { open: true, ...entry } : entry;

/** The logs of all workspace folders. */
export async function logFiles(historyFolders: readonly string[]): Promise<LogFile[]> {
  const files: LogFile[] = [];
  for (const dir of historyFolders) {
    const names = await namesIn(join(dir, DECISIONS));
    for (const name of names.filter((candidate) => candidate.endsWith('.jsonl')).sort()) {
      const path = join(dir, DECISIONS, name);
      const bytes = await fs.readFile(path);
      files.push({ path, bytes, folderUri: Header.safeParse(firstLine(bytes)).data?.folder });
    }
  }
  return files;
}

async function append(path: string, folderUri: string, decision: LoggedDecision): Promise<void> {
  const lock = await Lock.take(dirname(dirname(path)), `decisions-${basename(path, '.jsonl')}`, LOCK_TRIES);
  if (!lock) throw new Fault('storage', 'Another window is writing the decision log.', 'Try again in half a minute.');
  try {
    await makeFolder(dirname(path));
    await fs.appendFile(path, '', { mode: FILE_MODE });
    const { entries, end } = await parseLines(await fs.readFile(path), FORMAT, path);
    const header = entries.length === 0 ? [{ version: FORMAT.version, folder: folderUri }] : [];
    await appendLines(path, end, [...header, decision], true);
  } finally {
    await lock.release();
  }
}
