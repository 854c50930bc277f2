import { delay, noop } from 'es-toolkit';
import type { Settings } from '../domain/settings';
import type { Budget } from './cost/budget';
import type { EventLog } from './event-log';
import type { Folder } from './ports/folder';
import type { Models } from './ports/model';
import type { Workspace } from './ports/workspace';

export type Sleep = (ms: number, signal: AbortSignal) => Promise<void>;

/** Everything that one stretch of running needs, from a start or a resume to the next pause or the result. */
export interface RunContext {
  readonly eventLog: EventLog;
  readonly models: Models;
  readonly workspace: Workspace;
  readonly folder: Folder;
  readonly settings: Settings;
  readonly budget: Budget;
  readonly signal: AbortSignal;
  readonly sleep: Sleep;
}

/** Ends early, and quietly, when the signal aborts. */
export const sleep: Sleep = (ms, signal) => delay(ms, { signal }).catch(noop);
