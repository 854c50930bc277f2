import { join } from 'node:path';
import * as z from 'zod';
import { hash } from '../../util/hash';
import { namesIn, readJson, writeAtomically } from '../disk/own-files';

// Version 0.1 of the extension kept its history in the editor's own storage, and a window that still runs it writes
// there. So that folder is linked, not moved: the shared history has a small file that names it.

const LINKS = 'links';
const Link = z.object({ version: z.literal(1), path: z.string() });

export async function linkedFolders(dir: string): Promise<string[]> {
  const names = await namesIn(join(dir, LINKS)).catch((): string[] => []);
  const links = await Promise.all(names.sort().map((name) => readJson(join(dir, LINKS, name), Link)));
  return links.flatMap((link) => link?.path ?? []);
}

export async function linkFolder(dir: string, path: string): Promise<void> {
  if ((await linkedFolders(dir)).includes(path)) return;
  await writeAtomically(join(dir, LINKS, `${hash(path)}.json`), JSON.stringify({ version: 1, path }));
}
