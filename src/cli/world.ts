import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Ports } from '../deliberation/ports';
import type { Ask } from '../engine/brief';
import type { Folder } from '../engine/ports/folder';
import type { Models } from '../engine/ports/model';
import { History } from '../history/history';
import { connectionFrom, modelsFor } from './connection';
import { oneOf, settingsFrom, type Flags } from './flags';

/** What the flags add up to. It is built before anything is sent, so that a wrong flag costs nothing. */
export interface World extends Omit<Ports, 'journal'> {
  readonly adrStyle: 'nygard' | 'madr';
}

export const historyOf = (flags: Flags): History =>
  new History(flags.history ?? join(homedir(), '.deliberate', 'history'));

export function worldOf(flags: Flags, folder: Folder, begunWith?: Ask['settings']): World {
  const settings = settingsFrom(flags, begunWith);
  const connection = connectionFrom(flags);
  let models: Promise<Models> | undefined;
  return {
    folder,
    log: historyOf(flags).log(folder.uri),
    settings: () => settings,
    models: () => (models ??= modelsFor(connection, flags.model)),
    adrStyle: oneOf('adr-style', flags['adr-style'], ['nygard', 'madr']),
  };
}
