import { mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { storageFault } from '../../adapters/disk/errors';
import { DiskFolder } from '../../adapters/disk/folder';
import { isSameFolder } from '../../adapters/storage/folder-uri';
import { History } from '../../adapters/storage/history';
import { InputError } from '../../domain/fault';
import type { Folder } from '../../engine/ports/folder';
import { tidyPath } from '../../util/paths';
import type { Flags } from '../flags';

export function historyOf({ history }: Pick<Flags, 'history'>): History {
  if (history === undefined) return History.shared();
  // As an unset shell variable gives. It would put private code into the current folder, which Git may pick up.
  if (!history.trim()) throw new InputError('--history is empty. Give a folder, or leave the flag out.');
  return new History(history);
}

/** The folder that a journal or a log names. It may be gone. */
export const storedFolder = (uri: string): Folder => new DiskFolder(pathOf(uri));

export const pathOf = (uri: string): string => (uri.startsWith('file:') ? fileURLToPath(uri) : '.');

export async function openFolder(dir = '.'): Promise<Folder> {
  const found = await stat(dir).catch(() => undefined);
  if (!found?.isDirectory()) {
    throw new InputError(`${resolve(dir)} is not a folder. Give the project's folder with --workspace.`);
  }
  return new DiskFolder(dir);
}

/** What follows the folder in a full path, which may lead to it through a link. Undefined for any other path. */
export function pathBelow(folder: Folder, given: string): string | undefined {
  for (let dir = dirname(given); isAbsolute(dir) && dir !== dirname(dir); dir = dirname(dir)) {
    if (isSameFolder(pathToFileURL(dir).href, folder.uri)) return given.slice(dir.length + 1).replaceAll(sep, '/');
  }
  return undefined;
}

/** A shell completes a path in full, but the workspace's paths start at its folder. */
export const workspacePath = (folder: Folder, given: string): string =>
  tidyPath(isAbsolute(given) ? (pathBelow(folder, given) ?? relative(pathOf(folder.uri), given)) : given);

export async function writeNewFile(file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text, { flag: 'wx' });
  } catch (error) {
    throw storageFault(file, error);
  }
}
