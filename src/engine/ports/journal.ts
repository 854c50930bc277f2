import type { LoggedDecision } from '../../domain/decision';
import type { JournalEvent } from '../../domain/events';

export interface Journal {
  /** Resolves once the event is stored. Events are stored in the order of the calls. Throws a `storage` fault. */
  append(event: JournalEvent): Promise<void>;
}

/** One workspace folder's decisions. */
export interface DecisionLog {
  /** Each as last corrected. */
  entries(): Promise<LoggedDecision[]>;
  record(decision: LoggedDecision): Promise<void>;
}
