import * as fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { LoggedDecision } from '../../domain/decision';
import { Fault, InputError } from '../../domain/fault';
import type { DecisionLog } from '../../engine/ports/journal';
import { hash } from '../../util/hash';
import { isMissing, storageFault } from '../disk/errors';
import { appendLines, FILE_MODE, FOLDER_MODE, parseLines, type Lines } from './json-lines';
import { Lock } from './lock';

const Header = z.object({ version: z.number(), folder: z.string() });
const FORMAT = { version: 1, entry: z.union([LoggedDecision, Header]) };
/** Another writer holds the lock for one append, so about two seconds of tries is ample. */
const LOCK_TRIES = 120;

/** One workspace folder's decisions. A correction is appended like any entry, so nothing is ever rewritten. */
export class Decisions implements DecisionLog {
  private readonly name: string;
  private readonly file: string;

  constructor(
    history: string,
    private readonly locks: string,
    private readonly folderUri: string,
  ) {
    this.name = hash(folderUri);
    this.file = join(history, 'decisions', `${this.name}.jsonl`);
  }

  /** In the order first made, each as last corrected. */
  async entries(): Promise<LoggedDecision[]> {
    const decisions = (await this.read()).entries.filter((entry) => 'id' in entry);
    return [...new Map(decisions.map((decision) => [decision.id, decision])).values()];
  }

  /** Throws a `storage` fault, or an `InputError` for a log that this version cannot read. */
  async record(decision: LoggedDecision): Promise<void> {
    let lock: Lock | undefined;
    try {
      lock = await Lock.take(this.locks, `decisions-${this.name}`, LOCK_TRIES);
      if (!lock) {
        throw new Fault('storage', 'Another window is writing the decision log.', 'Try again in half a minute.');
      }
      await fs.mkdir(dirname(this.file), { recursive: true, mode: FOLDER_MODE });
      await fs.appendFile(this.file, '', { mode: FILE_MODE });
      const { entries, end } = await this.read();
      const header = entries.length === 0 ? [{ version: FORMAT.version, folder: this.folderUri }] : [];
      await appendLines(this.file, end, [...header, decision], true);
    } catch (error) {
      throw error instanceof InputError ? error : storageFault('the decision log', error);
    } finally {
      await lock?.release();
    }
  }

  private async read(): Promise<Lines<z.infer<typeof FORMAT.entry>>> {
    const bytes = await fs.readFile(this.file).catch((error: unknown) => {
      if (isMissing(error)) return Buffer.alloc(0);
      throw error;
    });
    return parseLines(bytes, FORMAT, this.file);
  }
}
