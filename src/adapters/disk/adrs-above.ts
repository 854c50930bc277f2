import { findAdrs } from '../../adr/reading/find';
import { nameOf } from '../../adr/reading/name';
import { adrFolderIn } from '../../adr/reading/recognise';
import type { Folder } from '../../engine/ports/folder';
import { isWithin, parentOf } from '../../util/paths';

/** A part of a repository. Paths start at its top, and a folder's has no `/` at the end. */
export interface Subtree {
  /** Whether a folder holds any of it. */
  enters(folder: string): boolean;
  has(path: string): boolean;
}

/** The files in which ADR tools name their directory. */
const SETTINGS = /(?:^|\/)(?:\.?(?:adr|log4brains)[\w.-]*|\.gitmodules)$/i;
const DOCUMENTATION = /^[._]?(?:docs?|documentation|architecture|design|rfcs?|keps?|site|website|wiki)$/i;

/**
 * The ADRs that a repository keeps above one of its subfolders, and so for that subfolder too. Only the folders on the
 * way down to it and their documentation are looked at, so other packages cost nothing and their ADRs stay their own.
 * @param partOf The repository with only a part of it listed.
 */
export async function adrsAbove(subfolder: string, partOf: (part: Subtree) => Folder): Promise<Subtree> {
  const isOnTheWay = (folder: string): boolean => folder !== subfolder && isWithin(subfolder, folder);
  const isDocumentation = (folder: string): boolean => {
    const branch = folder.split('/').find((_, depth, names) => !isOnTheWay(names.slice(0, depth + 1).join('/'))) ?? '';
    return !isWithin(folder, subfolder) && (DOCUMENTATION.test(branch) || adrFolderIn(`${branch}/`) !== undefined);
  };
  const { records, templates, configured, paths } = await findAdrs(
    partOf({ enters: (folder) => isOnTheWay(folder) || isDocumentation(folder), has: () => true }),
  );

  const found = new Set([...records.map(({ path }) => path), ...templates]);
  const named = [...found].flatMap((path) => adrFolderIn(path) ?? []);
  const homes = [...new Set([...configured, ...named])].filter((home) => !isWithin(subfolder, home));
  // Where records stand among other documents, those others stay outside.
  const mixed = new Set([...found].map(parentOf));
  const settings = new Set(paths.filter((path) => isOnTheWay(parentOf(path)) && SETTINGS.test(path)));
  const inHome = (path: string): boolean => homes.some((home) => isWithin(path, home));
  return {
    enters: (folder) =>
      inHome(folder) || [...homes, ...mixed, ...[...settings].map(parentOf)].some((home) => isWithin(home, folder)),
    has: (path) =>
      inHome(path) || found.has(path) || settings.has(path) || (mixed.has(parentOf(path)) && nameOf(path).id !== ''),
  };
}
