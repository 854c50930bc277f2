import type { OwnSettings } from '../../domain/deliberation/brief';
import type { Settings } from '../../domain/settings';
import type { Folder } from '../../engine/ports/folder';
import type { DecisionLog, Journal } from '../../engine/ports/journal';
import type { Models } from '../../engine/ports/model';
import type { Shell } from '../../engine/ports/shell';
import type { Sleep } from '../../engine/run-context';

/** The world, as the editor, the terminal or a test provides it. */
export interface Ports {
  readonly folder: Folder;
  readonly journal: Journal;
  readonly log: DecisionLog;
  /** Asked anew for each run, so that a paused one can continue with another model. May throw a `Fault`. */
  models(): Promise<Models>;
  settings(): Settings;
  /** Journalled with each run, for a host that keeps no settings of its own. */
  readonly ownSettings?: OwnSettings;
  /** Undefined unless a person is there to approve each command. */
  shell?(): Shell | undefined;
  readonly sleep?: Sleep;
}
