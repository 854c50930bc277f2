import { IgnoreRules, type OuterRules } from '../../privacy/ignore-rules';
import { pacer } from '../../util/pace';

/** The little that listing needs of a file system. */
export interface Tree {
  /** The names in a folder (blank, or ending in `/`). A subfolder's ends in `/`. Links are left out. */
  names(folder: string): Promise<readonly string[]>;
  text(path: string): Promise<string | undefined>;
}

/** Ignored even where no `.gitignore` says so. */
const ALWAYS = /^(?:\.git|\.hg|\.svn|node_modules)\/?$/i;
const FOLDERS_AT_ONCE = 16;

/** Every file that the `.gitignore` files leave, the shallowest first. No ignored folder is entered. */
export async function listFiles(tree: Tree, outer: readonly OuterRules[]): Promise<string[]> {
  const withRules = new Set<string>();
  const rules = new IgnoreRules(
    async (folder) => (withRules.has(folder) ? tree.text(`${folder}.gitignore`) : undefined),
    outer,
  );
  const pace = pacer();
  const files: string[] = [];
  const folders = [''];
  for (let next = 0; next < folders.length;) {
    const batch = folders.slice(next, next + FOLDERS_AT_ONCE);
    next += batch.length;
    const listings = await Promise.all(batch.map(async (folder) => ({ folder, names: await tree.names(folder) })));
    for (const { folder, names } of listings) {
      if (names.includes('.gitignore')) withRules.add(folder);
      const isIgnored = await rules.within(folder);
      for (const name of names.toSorted()) {
        if (!ALWAYS.test(name) && !isIgnored(name)) (name.endsWith('/') ? folders : files).push(folder + name);
        const pause = pace();
        if (pause) await pause;
      }
    }
  }
  return files;
}

/** Whether `listFiles` would pass over this path. */
export async function isIgnored(tree: Tree, path: string, outer: readonly OuterRules[]): Promise<boolean> {
  if (path.split('/').some((name) => ALWAYS.test(name))) return true;
  return new IgnoreRules((folder) => tree.text(`${folder}.gitignore`), outer).ignores(path);
}
