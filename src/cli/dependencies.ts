import { fileURLToPath } from 'node:url';
import { shellIn } from '../adapters/shell';
import { History } from '../adapters/storage/history';
import type { HostPorts } from '../app/history/stored';
import type { SaveChoices } from '../app/save-adr';
import { OwnSettings } from '../domain/brief';
import { InputError } from '../domain/fault';
import { NO_USAGE } from '../domain/usage';
import type { Folder } from '../engine/ports/folder';
import type { Models } from '../engine/ports/model';
import { tidyPath } from '../util/paths';
import { connectionFrom, modelsFor } from './connection';
import { oneOf, settingsFrom, type Flags } from './flags';
import { isInteractive, say } from './terminal';

/** What the flags add up to. It is built before anything is sent, so that a wrong flag costs nothing. */
export interface CliDependencies extends HostPorts {
  readonly adrStyle: 'nygard' | 'madr';
  readonly adrChoices: SaveChoices;
}

export function historyOf({ history }: Pick<Flags, 'history'>): History {
  if (history === undefined) return History.shared();
  // As an unset shell variable gives. It would put private code into the current folder, which Git may pick up.
  if (!history.trim()) throw new InputError('--history is empty. Give a folder, or leave the flag out.');
  return new History(history);
}

export function dependenciesOf(
  flags: Flags,
  folder: Folder,
  interrupted: AbortSignal,
  earlier?: OwnSettings,
): CliDependencies {
  const settings = settingsFrom(flags, earlier);
  const connection = connectionFrom(flags);
  const openModels = async (): Promise<Models> => {
    const opened = await modelsFor(connection, flags.model, interrupted, historyOf(flags).dir);
    if (flags.cap !== undefined && opened.strong.cost(NO_USAGE) === undefined && !settings.prices[opened.strong.id]) {
      say(
        `${opened.strong.id} has no known price, so --cap applies only if the service reports what each call costs. Otherwise the cap is ${settings.stepCap} steps. Give the price with --price IN,OUT.`,
      );
    }
    return opened;
  };
  let models: Promise<Models> | undefined;
  return {
    folder,
    settings: () => settings,
    shell: () => (!flags.yes && isInteractive() ? shellIn(fileURLToPath(folder.uri)) : undefined),
    ownSettings: OwnSettings.parse(settings),
    models: () => (models ??= openModels()),
    adrStyle: oneOf('adr-style', flags['adr-style'], ['nygard', 'madr']),
    adrChoices: adrChoicesFrom(flags),
  };
}

/** Read before the run, so that a wrong flag costs nothing. */
function adrChoicesFrom(flags: Flags): SaveChoices {
  const { 'adr-status': status, 'adr-path': path, supersede: supersedes } = flags;
  if (!flags['save-adr'] && (status ?? path ?? supersedes) !== undefined) {
    throw new InputError('--adr-status, --adr-path and --supersede need --save-adr.');
  }
  return { status: oneOf('adr-status', status, ['proposed', 'accepted']), path, supersedes: supersedes?.map(tidyPath) };
}
