import pLimit from 'p-limit';
import { Fault } from '../../domain/fault';
import { JOURNAL_VERSION, JournalEvent } from '../../domain/journal/events';
import { migrateEvent } from '../../domain/journal/migrate';
import type { JournalWriter } from '../../engine/ports/journal';
import { storageFault } from '../disk/errors';
import type { Lock } from '../disk/lock';
import { appendLines, type End, type LineFormat } from './json-lines';

export const JOURNAL: LineFormat<JournalEvent> = {
  version: JOURNAL_VERSION,
  entry: JournalEvent,
  migrate: migrateEvent,
};

/** The one writer of a journal. It holds the lock until it is closed. */
export class JournalFile implements JournalWriter {
  private readonly queue = pLimit(1);

  constructor(
    private readonly file: string,
    private readonly lock: Lock,
    private end: End,
  ) {}

  append(event: JournalEvent): Promise<void> {
    return this.queue(async () => {
      try {
        if (!(await this.lock.renew())) {
          throw new Fault(
            'storage',
            'This deliberation was closed here, or another window or terminal has taken it over.',
            'Continue there, or open it again from the history.',
          );
        }
        this.end = await appendLines(this.file, this.end, [event], event.type === 'called');
      } catch (error) {
        this.end = { ...this.end, torn: true };
        throw storageFault('the journal', error);
      }
    });
  }

  /** Waits for what is being stored, then gives up the lock. */
  close(): Promise<void> {
    return this.queue(() => this.lock.release());
  }
}
