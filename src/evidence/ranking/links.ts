import type { Folder } from '../../engine/ports/folder';
import { eachPaced } from '../../util/pace';
import { baseOf, parentOf, tidyPath } from '../../util/paths';
import { definitionsIn } from '../definitions';
import type { Scores } from './text';

/** The file that the user selected in, or else the first that they added. Its text has passed the gate. */
export interface Focus {
  readonly path: string;
  readonly lines: readonly string[];
  /** The lines that they chose, from 1. */
  readonly from: number;
  readonly to: number;
}

const MOST_REFERENCES = 200;
const MOST_NAMES = 12;
/** A name or a reference that fits more files than this points to none of them. */
const MOST_TARGETS = 30;

const FILE_NAME = /(?<![\w./-])[\w./-]{1,150}\.[a-z]\w{0,5}\b/g;
const IMPORT = /^\s*(?:import|from|use|using|require\w*|#\s*include|(?:pub )?mod)\b|\b(?:from |require\(|import\()['"]/;
/** In Go's `import (…)`, each has a line of its own. */
const LISTED_IMPORT = /^\s+(?:\w+ )?"[\w.-]+\/[\w./-]+"$/;

export const isImport = (line: string): boolean => IMPORT.test(line) || LISTED_IMPORT.test(line);

/** The files whose names or paths these documents give. A better document counts for more, and a long list for less. */
export async function namedIn(
  documents: readonly { readonly text: string; readonly score: number }[],
  paths: readonly string[],
): Promise<Scores> {
  const references = documents.flatMap(({ text, score }) => {
    const names = [...new Set(text.match(FILE_NAME))].slice(0, MOST_REFERENCES);
    const worth = score / Math.sqrt(names.length);
    return names.map((name) => ({ ending: name.replace(/^.*(?:\.\/|\/blob\/[^/]+\/)|^\//, ''), worth }));
  });
  const targets = await byEnding(new Set(references.map(({ ending }) => ending)), paths, (path) => path);
  const sums: Scores = new Map();
  for (const { ending, worth } of references) {
    const named = targets.get(ending) ?? [];
    for (const path of named) sums.set(path, (sums.get(path) ?? 0) + worth / named.length);
  }
  return new Map([...sums].map(([path, sum]) => [path, Math.sqrt(sum)]));
}

/** The files that the subject's file imports. An import counts in full if the chosen lines use a name from it. */
export async function importedBy({ path, lines, from, to }: Focus, paths: readonly string[]): Promise<Scores> {
  const chosen = lines.slice(from - 1, to).filter((line) => !isImport(line));
  const used = new Set(chosen.join('\n').match(/\w+/g));
  const imports = lines
    .filter(isImport)
    .slice(0, MOST_REFERENCES)
    .map((line) => {
      const names = line.match(/\w+/g)?.filter((name) => !/^(?:import|from|const|type|as|use)$/.test(name)) ?? [];
      return { endings: endingsOf(line, path), worth: names.some((name) => used.has(name)) ? 1 : 0.4 };
    });
  const targets = await byEnding(new Set(imports.flatMap(({ endings }) => endings)), paths, moduleName);
  const scores: Scores = new Map();
  for (const { endings, worth } of imports) {
    const files = endings.map((ending) => targets.get(ending)).find(Boolean) ?? [];
    for (const file of files) scores.set(file, Math.max(scores.get(file) ?? 0, worth / Math.sqrt(files.length)));
  }
  return scores;
}

/** The files that use a name which the chosen lines define or lie within, each with those names. */
export async function usersOf(
  { path, lines, from, to }: Focus,
  paths: readonly string[],
  folder: Folder,
  signal?: AbortSignal,
): Promise<Map<string, string[]>> {
  const names = definitionsIn(lines)
    .filter((definition) => definition.line <= to && definition.to >= from && /^\w{4,}$/.test(definition.name))
    .slice(0, MOST_NAMES)
    .map(({ name }) => name);
  if (names.length === 0) return new Map();
  const { files } = await folder.scan(paths, new RegExp(String.raw`\b(?:${names.join('|')})\b`, 'g'), { signal });
  const holders = new Map<string, number>();
  await eachPaced(files, ({ words }) => words.forEach(([name]) => holders.set(name, (holders.get(name) ?? 0) + 1)));
  const users = new Map<string, string[]>();
  await eachPaced(files, (file) => {
    const telling = file.words.map(([name]) => name).filter((name) => (holders.get(name) ?? 0) <= MOST_TARGETS);
    if (telling.length > 0 && file.path !== path) users.set(file.path, telling);
  });
  return users;
}

/** The ways in which an import may end a path, the most exact first. */
function endingsOf(line: string, importer: string): string[] {
  const quoted = /["'<]([^"'<>\s]+)["'>]/.exec(line)?.[1];
  const dotted = /\b(?:import|from|use|using|mod)\s+(?:static\s+)?([\w.:]+)/.exec(line)?.[1] ?? '';
  if (quoted?.startsWith('.')) return [`/${tidyPath(`${importer}/../${withoutExtension(quoted)}`)}`];
  const parts = (quoted ? withoutExtension(quoted).split('/') : dotted.split(/[.:]+/)).filter(Boolean);
  if (dotted.startsWith('.')) {
    return [`/${tidyPath(`${importer}/${'../'.repeat(dotted.search(/[^.]|$/))}${parts.join('/')}`)}`];
  }
  // Go: a host, the module's name, and then the folder from the top.
  if (importer.endsWith('.go')) return parts.slice(1).map((_, at) => `/${parts.slice(at + 1).join('/')}`);
  // It may begin with a package's name that is no folder, and end in a name within the file.
  const modules = quoted || parts.length < 3 ? [parts] : [parts, parts.slice(0, -1)];
  const isLocal = /^(?:crate|super|self|[@~])$/.test(parts[0] ?? '');
  const fewest = isLocal || (parts.length === 1 && !/\b(?:import|require)\b.*['"]/.test(line)) ? 1 : 2;
  return modules
    .flatMap((names) => names.map((_, at) => names.slice(at)).filter(({ length }) => length >= fewest))
    .map((names) => names.join('/'));
}

const withoutExtension = (path: string): string => path.replace(/\.(?:[cm]?[jt]sx?|h|hpp|rb|proto|vue|svelte)$/, '');

/** What a file may be imported as: itself, or its folder if it stands for that. */
function moduleName(path: string): string {
  const bare = path.replace(/\.\w+$/, '');
  const standsForFolder = /\/(?:index|__init__|mod)$/.test(bare) || path.endsWith('.go');
  return standsForFolder ? parentOf(bare) : bare;
}

/** For each ending, the files whose name ends with it. An ending that begins with `/` is a whole path. */
async function byEnding(
  endings: ReadonlySet<string>,
  paths: readonly string[],
  nameOf: (path: string) => string,
): Promise<Map<string, string[]>> {
  const bases = new Set([...endings].map(baseOf));
  const targets = new Map<string, string[]>();
  await eachPaced(endings.size > 0 ? paths : [], (path) => {
    const name = nameOf(path);
    if (!bases.has(baseOf(name))) return;
    const tails = name.split('/').map((_, at, parts) => parts.slice(at).join('/'));
    for (const ending of [`/${name}`, ...tails].filter((tail) => endings.has(tail))) {
      const files = targets.get(ending) ?? [];
      if (files.length <= MOST_TARGETS) targets.set(ending, [...files, path]);
    }
  });
  return new Map([...targets].filter(([, files]) => files.length <= MOST_TARGETS));
}
