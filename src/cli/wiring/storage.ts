import { mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { storageFault } from '../../adapters/disk/errors';
import { DiskFolder } from '../../adapters/disk/folder';
import { History } from '../../adapters/storage/history';
import { InputError } from '../../domain/fault';
import type { Folder } from '../../engine/ports/folder';
import type { Flags } from '../flags';
import { pathOf } from './paths';

export function historyOf({ history }: Pick<Flags, 'history'>): History {
  if (history === undefined) return History.shared();
  // As an unset shell variable gives. It would put private code into the current folder, which Git may pick up.
  if (!history.trim()) throw new InputError('--history is empty. Give a folder, or leave the flag out.');
  return new History(history);
}

/** The folder that a journal or a log names. It may be gone. */
export const storedFolder = (uri: string): Folder => new DiskFolder(pathOf(uri));

export async function openFolder(dir = '.'): Promise<Folder> {
  const found = await stat(dir).catch(() => undefined);
  if (!found?.isDirectory()) {
    throw new InputError(`${resolve(dir)} is not a folder. Give the project's folder with --workspace.`);
  }
  return new DiskFolder(dir);
}

export async function writeNewFile(file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text, { flag: 'wx' });
  } catch (error) {
    throw storageFault(file, error);
  }
}
