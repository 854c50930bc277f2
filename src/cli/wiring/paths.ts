import { dirname, isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isSameFolder } from '../../adapters/storage/folder-uri';
import { InputError } from '../../domain/fault';
import type { Folder } from '../../engine/ports/folder';
import { tidyPath } from '../../util/paths';

export const pathOf = (uri: string): string => (uri.startsWith('file:') ? fileURLToPath(uri) : '.');

export const isFolder = (folder: Folder, uri: string): boolean => isSameFolder(uri, folder.uri);

/** What follows the folder in a full path, which may lead to it through a link. Undefined for any other path. */
export function pathBelow(folder: Folder, given: string): string | undefined {
  for (let dir = dirname(given); isAbsolute(dir) && dir !== dirname(dir); dir = dirname(dir)) {
    if (isFolder(folder, pathToFileURL(dir).href)) return given.slice(dir.length + 1).replaceAll(sep, '/');
  }
  return undefined;
}

/** A shell completes a path in full, but the workspace's paths start at its folder. */
export const workspacePath = (folder: Folder, given: string): string =>
  tidyPath(isAbsolute(given) ? (pathBelow(folder, given) ?? relative(pathOf(folder.uri), given)) : given);

export async function existingPath(folder: Folder, name: string): Promise<string> {
  const root = pathOf(folder.uri);
  const path = workspacePath(folder, name);
  const file = await folder.read(path);
  if ('problem' in file && file.problem === 'missing') {
    throw new InputError(`There is no file ${name} in ${root}. Paths are relative to the workspace.`);
  }
  if ('problem' in file && file.problem === 'outside') {
    throw new InputError(`${name} leads out of the workspace, so it is never sent. Copy it into ${root} first.`);
  }
  return path;
}
