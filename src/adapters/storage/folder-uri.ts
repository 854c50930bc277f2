import { realpathSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { memoize } from 'es-toolkit';

/** An editor keeps the link that a folder was opened through, where a shell resolves it. Both name one folder. */
function realUri(uri: string): string {
  try {
    return pathToFileURL(realpathSync.native(fileURLToPath(uri))).href;
  } catch {
    return uri;
  }
}

export const isSameFolder = (a: string, b: string): boolean => a === b || realUri(a) === realUri(b);

/** The path from `parent` down to `folder`: blank if they are the same, undefined if it lies outside. */
export function subfolderPath(parent: string, folder: string): string | undefined {
  const [outer, inner] = [parent, folder].map((uri) => realUri(uri).replace(/\/?$/, '/')) as [string, string];
  return inner.startsWith(outer) ? decodeURIComponent(inner.slice(outer.length, -1)) : undefined;
}

/** A test for these folders and those below them, since a command may be run in any. Without a list, all pass. */
export function withinAny(parents: readonly string[] | undefined): (folder: string) => boolean {
  return memoize((folder: string) => parents?.some((parent) => subfolderPath(parent, folder) !== undefined) ?? true);
}
