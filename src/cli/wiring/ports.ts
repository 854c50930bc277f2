import { once } from 'es-toolkit';
import { shellIn } from '../../adapters/shell';
import type { HostPorts } from '../../app/history/stored';
import { OwnSettings } from '../../domain/deliberation/brief';
import { NO_USAGE } from '../../domain/model-call';
import type { Folder } from '../../engine/ports/folder';
import type { Models } from '../../engine/ports/model';
import { settingsFrom, type Flags } from '../flags';
import { isInteractive, say } from '../terminal';
import { connectionFrom, modelsFor } from './models';
import { pathOf } from './paths';
import { historyOf } from './storage';

/** Built before anything is sent, so that a wrong flag costs nothing. */
export function portsFrom(flags: Flags, folder: Folder, interrupted: AbortSignal, earlier?: OwnSettings): HostPorts {
  const settings = settingsFrom(flags, earlier);
  const connection = connectionFrom(flags);
  const { dir } = historyOf(flags);
  const openModels = async (): Promise<Models> => {
    const opened = await modelsFor(connection, flags.model, interrupted, dir);
    if (flags.cap !== undefined && opened.strong.cost(NO_USAGE) === undefined && !settings.prices[opened.strong.id]) {
      say(
        `${opened.strong.id} has no known price, so --cap applies only if the service reports what each call costs. Otherwise the cap is ${settings.stepCap} steps. Give the price with --price IN,OUT.`,
      );
    }
    return opened;
  };
  return {
    folder,
    settings: () => settings,
    shell: () => (!flags.yes && isInteractive() ? shellIn(pathOf(folder.uri)) : undefined),
    ownSettings: OwnSettings.parse(settings),
    models: once(openModels),
  };
}
