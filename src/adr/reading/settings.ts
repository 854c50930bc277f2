import type { Folder } from '../../engine/ports/folder';
import { baseOf, follow, parentOf } from '../../util/paths';
import { readText } from '../document/file';
import { isForeign } from './recognise';

/** A settings file that is named after ADRs, such as `.adr.json`, `adrs.toml`, `.radrrc.yml` or `.adr/config.yaml`. */
const TOOL = String.raw`(?:[mr]?adr(?:s|gen|[-_]?kit|[-_]?tools)?|log4brains|phpadr|pyadr)`;
const DATA = String.raw`\.(?:jsonc?|ya?ml|toml|ini|cfg|conf)`;
const SETTINGS_FILE = new RegExp(
  String.raw`(?:^|/)(?:\.?${TOOL}(?:rc|[-_.](?:config|settings))?${DATA}|\.${TOOL}(?:rc|[-_.]?(?:dir|config))|\.${TOOL}/(?:config|settings)${DATA})$`,
  'i',
);
/** A key such as `path`, `adrFolder` or `adr_dir`, with its value, in JSON, YAML or TOML. */
const DIRECTORY_KEY =
  /(?:^[ \t-]*|[{,]\s*)["']?(?:(?:adrs?|decisions?|records?|docs?)[-_]?)?(dir|directory|folder|path|home|location)["']?[ \t]*[:=][ \t]*["']?([^"'#,\r\n{[]+)/gim;

/** The directories that ADR tools' settings name, those nearest the top first. */
export async function configuredFolders(folder: Folder, paths: readonly string[]): Promise<string[]> {
  const files = paths.filter((path) => SETTINGS_FILE.test(path) && !isForeign(parentOf(path)));
  const baseFor = (path: string): string => parentOf(path.replace(/\/(?:config|settings)\.\w+$/i, ''));
  const named = files
    .sort((a, b) => baseFor(a).length - baseFor(b).length)
    .map(async (path) => {
      const directories = directoriesIn((await readText(folder, path)).replace(/^\uFEFF/, ''));
      return directories.flatMap((directory) => follow(baseFor(path), directory.trim()) ?? []);
    });
  return (await Promise.all(named)).flat();
}

function directoriesIn(text: string): string[] {
  if (!/[:=]/.test(text)) return text.trim().split(/\r?\n/, 1).filter(Boolean);
  const settings = [...text.matchAll(DIRECTORY_KEY)].filter(([, , value = '']) => !/template|\.\w+\s*$/i.test(value));
  // Beside a key that says "ADR", a bare `path` is that of a package.
  const specific = settings.filter(([setting]) => /^\W*(?:adr|decision|record)/i.test(setting));
  return (specific.length > 0 ? specific : settings).map(([, , value = '']) => value);
}

const SUBMODULE_PATH = /^[ \t\uFEFF]*path[ \t]*=[ \t]*"?([^"\r\n]+)/gm;

/** The directories of Git submodules, whose records are another project's. */
export async function submodules(folder: Folder, paths: readonly string[]): Promise<string[]> {
  const listed = paths
    .filter((path) => baseOf(path) === '.gitmodules')
    .map(async (path) => {
      const settings = [...(await readText(folder, path)).matchAll(SUBMODULE_PATH)];
      return settings.flatMap(([, directory = '']) => follow(parentOf(path), directory.trim()) || []);
    });
  return (await Promise.all(listed)).flat();
}
