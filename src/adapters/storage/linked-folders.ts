import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { hash } from '../../util/hash';
import { parseJson } from '../json';
import { FILE_MODE, FOLDER_MODE } from './json-lines';

// Version 0.1 of the extension kept its history in the editor's own storage, and a window that still runs it writes
// there. So that folder is linked, not moved: the shared history has a small file that names it.

const LINKS = 'links';
const Link = z.object({ version: z.literal(1), path: z.string() });

export async function linkedFolders(dir: string): Promise<string[]> {
  const names = await fs.readdir(join(dir, LINKS)).catch((): string[] => []);
  const texts = await Promise.all(
    names.sort().map((name) => fs.readFile(join(dir, LINKS, name), 'utf8').catch(() => '')),
  );
  return texts.flatMap((text) => Link.safeParse(parseJson(text)).data?.path ?? []);
}

export async function linkFolder(dir: string, path: string): Promise<void> {
  if ((await linkedFolders(dir)).includes(path)) return;
  await fs.mkdir(join(dir, LINKS), { recursive: true, mode: FOLDER_MODE });
  await fs.writeFile(join(dir, LINKS, `${hash(path)}.json`), JSON.stringify({ version: 1, path }), { mode: FILE_MODE });
}
