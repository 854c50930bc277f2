import { filterAsync } from 'es-toolkit';
import { lastLineOf, type ContextItem } from '../domain/sources/context';
import type { Gate } from '../privacy/gate';
import { eachPaced } from '../util/pace';
import type { Found } from './budget';
import { definitionsIn } from './definitions';
import type { Picker } from './picker';
import type { Query } from './ranking/query';
import { best } from './ranking/rank';

const MAP_TOKENS = 1200;
/** A workspace with no more files than this is mapped by their names. */
const NAMED_FILES = 40;
const FOLDERS = 36;
const FOLDER_DEPTH = 3;
const OUTLINED_FILES = 6;
const DEFINITIONS_A_FILE = 8;
const RUNNERS_UP = 8;
/** The part of the best file's score that earns a file its name here. */
const RUNNER_UP_FLOOR = 0.1;

/**
 * Lets a speaker find what the context lacks: the folders, and the definitions and files near the subject.
 * @param gate It must know the items, so that the map names no file that the user unticked.
 */
export async function workspaceMap(
  picker: Picker,
  gate: Gate,
  code: readonly Found[],
  items: readonly ContextItem[],
): Promise<Found[]> {
  const { types, scores, query } = picker.ranking;
  const shown = new Set(items.map(({ path }) => path));
  const isNew = (path: string): boolean => !shown.has(path) && types.get(path) !== 'noise';
  const floor = RUNNER_UP_FLOOR * (scores.get(code[0]?.candidate.path ?? '') ?? Infinity);
  const isRunnerUp = (path: string): boolean =>
    types.get(path) === 'code' && isNew(path) && (scores.get(path) ?? 0) > floor;
  const definitions = titled(
    'Definitions that the excerpts leave out, with their lines:',
    outlines(code, items, query),
  );
  const lines =
    types.size <= NAMED_FILES
      ? [...titled('Other files:', await sendable([...types.keys()].filter(isNew), gate)), ...definitions]
      : [
          ...titled('The largest folders:', await largestFolders(types.keys(), gate)),
          ...definitions,
          ...titled('Other files that may be related:', await best(scores, RUNNERS_UP, gate, isRunnerUp)),
        ];
  const text = gate.mask(lines.join('\n'));
  return picker.listing('map', 'Map of the workspace', 'Names only, to find the rest by', text, MAP_TOKENS);
}

const titled = (title: string, lines: readonly string[]): string[] => (lines.length > 0 ? [title, ...lines] : []);

const sendable = (paths: readonly string[], gate: Gate): Promise<string[]> =>
  filterAsync(paths, async (path) => !(await gate.denial(path)));

/** A line for each top folder, with its subfolders. A folder is named only if it holds a file that may be read. */
async function largestFolders(paths: Iterable<string>, gate: Gate): Promise<string[]> {
  const files = new Map<string, string[]>();
  await eachPaced(paths, (path) => {
    for (let depth = 0, end = path.indexOf('/'); end > 0 && depth < FOLDER_DEPTH; depth++) {
      const folder = path.slice(0, end + 1);
      if (!files.get(folder)?.push(path)) files.set(folder, [path]);
      end = path.indexOf('/', end + 1);
    }
  });
  // A folder counts for less the deeper it is, and so never comes before the one that holds it.
  const sizes = [...files].map(([folder, { length }]) => ({ folder, size: length / 4 ** folder.split('/').length }));
  const folders: string[] = [];
  for (const { folder } of sizes.sort((a, b) => b.size - a.size).slice(0, FOLDERS)) {
    if ((await sendable(files.get(folder)?.slice(0, 5) ?? [], gate)).length > 0) folders.push(folder);
  }
  const tops = new Map<string, string[]>();
  for (const folder of folders.sort()) {
    const top = folder.slice(0, folder.indexOf('/') + 1);
    tops.set(top, [...(tops.get(top) ?? []), ...(folder === top ? [] : [folder.slice(top.length)])]);
  }
  return [...tops].map(([top, within]) => (within.length > 0 ? `${top} (${within.join(' ')})` : top));
}

function outlines(code: readonly Found[], items: readonly ContextItem[], query: Query): string[] {
  const sent = items.filter(({ included, partial }) => included && partial);
  const cut = code.filter(({ candidate }) => sent.some(({ id }) => id === candidate.id));
  return cut.slice(0, OUTLINED_FILES).flatMap(({ candidate: { id, path, text } }) => {
    const isShown = (line: number): boolean =>
      sent.some((item) => item.id === id && item.firstLine <= line && line <= lastLineOf(item));
    const main = definitionsIn(text.split('\n'))
      .filter(({ line }) => !isShown(line))
      .map((each) => ({ ...each, worth: query.weightIn(each.name) + Math.log1p(each.to - each.line) }))
      .sort((a, b) => b.worth - a.worth)
      .slice(0, DEFINITIONS_A_FILE)
      .sort((a, b) => a.line - b.line);
    return main.length > 0 ? `${path}: ${main.map(({ name, line }) => `${name} ${line}`).join(', ')}` : [];
  });
}
