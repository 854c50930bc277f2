import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Folder } from '../../engine/ports/folder';
import { IgnoreRules, type OuterRules } from '../../privacy/ignore-rules';
import { eachPaced } from '../../util/pace';
import type { Subtree } from './adrs-above';

/** Ignored even where no `.gitignore` says so. */
const ALWAYS = /^(?:\.git|\.hg|\.svn|node_modules)\/?$/i;
const FOLDERS_AT_ONCE = 16;

/** Every file that the `.gitignore` files leave, the shallowest first. No ignored folder is entered. */
export async function walkFiles(root: string, disk: Folder, outer: OuterRules[], part?: Subtree): Promise<string[]> {
  const withRules = new Set<string>();
  const rules = new IgnoreRules(async (folder) => (withRules.has(folder) ? rulesIn(disk, folder) : undefined), outer);
  const files: string[] = [];
  const folders = [''];
  for (let next = 0; next < folders.length;) {
    const batch = folders.slice(next, next + FOLDERS_AT_ONCE);
    next += batch.length;
    const listings = await Promise.all(batch.map(async (folder) => ({ folder, names: await entriesIn(root, folder) })));
    for (const { folder, names } of listings) {
      if (names.includes('.gitignore')) withRules.add(folder);
      const isIgnored = await rules.within(folder);
      await eachPaced(names.sort(), (name) => {
        const path = folder + name;
        const isFolder = name.endsWith('/');
        const isWanted = !part || (isFolder ? part.enters(path.slice(0, -1)) : part.has(path));
        if (isWanted && !ALWAYS.test(name) && !isIgnored(name)) (isFolder ? folders : files).push(path);
      });
    }
  }
  return files;
}

/** Whether `walkFiles` would pass over this path. */
export async function isIgnored(disk: Folder, path: string, outer: OuterRules[]): Promise<boolean> {
  if (path.split('/').some((name) => ALWAYS.test(name))) return true;
  return new IgnoreRules((folder) => rulesIn(disk, folder), outer).ignores(path);
}

/** A subfolder's name ends in `/`. Links are left out. */
async function entriesIn(root: string, folder: string): Promise<string[]> {
  const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => entry.isFile() || entry.isDirectory())
    .map((entry) => (entry.isFile() ? entry.name : `${entry.name}/`));
}

async function rulesIn(disk: Folder, folder: string): Promise<string | undefined> {
  const file = await disk.read(`${folder}.gitignore`, { saved: true });
  return 'text' in file ? file.text : undefined;
}
