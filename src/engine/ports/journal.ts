import type { LoggedDecision } from '../../domain/decisions/decision';
import type { JournalEvent } from '../../domain/journal/events';
import type { Summary } from '../../domain/journal/summary';

export interface Journal {
  /** Resolves once the event is stored. Events are stored in the order of the calls. Throws a `storage` fault. */
  append(event: JournalEvent): Promise<void>;
}

/** It holds the journal's lock until it is closed. */
export interface JournalWriter extends Journal {
  close(): Promise<void>;
}

export interface StoredJournal {
  readonly events: JournalEvent[];
  /** The numbers of the lines that could not be read and were skipped. */
  readonly damaged: number[];
}

/** One workspace folder's decisions. */
export interface DecisionLog {
  /** All that was ever recorded, oldest first. A later entry replaces an earlier one with its id. */
  entries(): Promise<LoggedDecision[]>;
  record(decision: LoggedDecision): Promise<void>;
}

/** All journals and decision logs. `folderUris` limits an answer to those workspace folders and the ones below them. */
export interface HistoryStore {
  readonly shares: Shares;
  create(id: string): Promise<JournalWriter>;
  /** There is no writer while another holds the lock. */
  open(id: string): Promise<StoredJournal & { readonly writer?: JournalWriter }>;
  delete(id: string): Promise<void>;
  has(id: string): Promise<boolean>;
  read(id: string): Promise<StoredJournal>;
  /** Whether a window or a terminal has it open for writing. */
  isOpen(id: string): Promise<boolean>;
  /** The latest first. A journal too damaged to tell its folder is listed for every folder. */
  list(folderUris?: readonly string[]): Promise<Summary[]>;
  log(folderUri: string): DecisionLog;
  /** The folders that were asked for, and those below them that have a log. */
  foldersWithLog(folderUris?: readonly string[]): Promise<string[]>;
}

/** Why coding agents may read a deliberation. */
export interface Share {
  /** Set if an agent asked the question: the files that it named. Otherwise the user shared it. */
  readonly asked?: { readonly files: readonly string[] };
}

/** The deliberations that coding agents may read. It is kept apart from the journals, which only one process may write. */
export interface Shares {
  get(id: string): Promise<Share | undefined>;
  set(id: string, share: Share): Promise<void>;
  remove(id: string): Promise<void>;
}
