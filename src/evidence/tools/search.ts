import { escapeRegExp, sumBy, union } from 'es-toolkit';
import * as z from 'zod';
import { lastLineOf, type Excerpt, type Lookup } from '../../domain/sources/context';
import { isGeneratedRecord } from '../../domain/sources/file-kinds';
import type { FileMatches, Scan } from '../../engine/ports/folder';
import { passagesText } from '../../engine/steps/prefix';
import { eachPaced } from '../../util/pace';
import { counted } from '../../util/text';
import { definedName } from '../definitions';
import { clip } from '../excerpt';
import { fileType, type FileType } from '../file-types';
import { isImport } from '../ranking/links';
import { matching, TOO_MANY_WILDCARDS } from './paths';
import { echo, failure, Path, RESULT_CHARACTERS, success, tool, type LookupScope } from './tool';

const FILES_OPENED = 200;
const CHARACTERS_OPENED = 8_000_000;
const FILES_SHOWN = 12;
const FILES_NAMED = 15;
const MATCHES_SHOWN = 30;
/** Tests repeat themselves. */
const MATCHES_IN_A_TEST = 2;
const LINES_COUNTED = 1000;
const LINE_CHARACTERS = 200;
/** A sane pattern takes milliseconds on the largest file. One that backtracks without end is stopped by this. */
const FILE_LIMIT_MS = 1500;
const SEARCH_LIMIT_MS = 60_000;

const TOO_SLOW =
  'The pattern takes too long, so the search was stopped. Simplify it: a repetition within a repetition, such as (a+)+, is the usual cause.';

const WEIGHTS: Record<FileType, number> = { code: 1, data: 0.6, prose: 0.6, test: 0.4, noise: 0.1 };

const Input = z.strictObject({
  text: z.string().trim().min(2).max(200).describe('Plain text, or a JavaScript regular expression.'),
  path: Path.optional().describe('Only in this file, folder or glob.'),
  around: z.int().min(0).max(20).optional().describe('Lines to show around each match. The default is 2.'),
});

export const searchFiles = tool(
  'search_files',
  'Finds the lines that match, in any letter case, with the best files first. What it shows can be quoted.',
  Input,
  search,
);

/** A file with matches in the text that passed the gate. */
interface Hit {
  readonly path: string;
  readonly lines: readonly string[];
  /** Lines and columns count from 0. Definitions come first and imports last. */
  readonly matches: readonly { readonly line: number; readonly column: number; readonly worth: number }[];
  readonly score: number;
}

async function search(scope: LookupScope, { text, path = '', around = 2 }: z.infer<typeof Input>): Promise<Lookup> {
  const what = `Searched for "${echo(scope, text)}"${path && ` in ${echo(scope, path)}`}`;
  const listed = await matching(union(await scope.folder.list(), scope.folder.openPaths()), path);
  if (!listed) return failure(`${what}: not done`, TOO_MANY_WILDCARDS);
  if (path && !(await anyAdmitted(scope, listed))) {
    return failure(`${what}: no such files`, `There are no files in ${echo(scope, path)}, so nothing was searched.`);
  }
  const { pattern, isPlain } = patternOf(text);
  const found = await hitsIn(scope, listed, pattern);
  if (!found) return failure(`${what}: the pattern is too slow`, TOO_SLOW);

  const { hits, finished } = found;
  const total = sumBy(hits, ({ matches }) => matches.length);
  const atLeast = !finished || hits.some(({ matches }) => matches.length === LINES_COUNTED) ? 'at least ' : '';
  const { excerpts, rest } = toShow(hits, around);
  const hidden = sumBy(rest, ({ count }) => count);
  const named = rest.slice(0, FILES_NAMED).map((file) => `${file.path} (${file.count})`);
  const count = `${atLeast}${total} ${total === 1 ? 'match' : 'matches'}`;
  return success(`${what}: ${total === 0 && !finished ? 'not finished' : count}`, excerpts, [
    isPlain && 'That is no valid regular expression, so it was taken as plain text.',
    total === 0 &&
      finished &&
      'No line matches. Not searched: files that are private, ignored by Git, binary or over 1 MB.',
    hidden > 0 &&
      `Not shown: ${atLeast}${counted(hidden, 'more matching line')} in ${counted(rest.length, 'file')}, ${rest.length > named.length ? 'among them' : 'namely'} ${scope.gate.mask(named.join(', '))}.`,
    !finished && 'The search did not cover every file. Narrow it with a path or a longer text.',
  ]);
}

/** The text matches both as a regular expression and literally, so that `send(a)` needs no escapes. */
function patternOf(text: string): { pattern: RegExp; isPlain: boolean } {
  const literal = escapeRegExp(text);
  try {
    // Compiled alone first, or an open bracket could pair up with one in the literal.
    const { source } = new RegExp(text.replace(/^\(\?i\)/, ''));
    return { pattern: new RegExp(literal === text ? text : `${source}|${literal}`, 'gim'), isPlain: false };
  } catch {
    return { pattern: new RegExp(literal, 'gim'), isPlain: true };
  }
}

async function anyAdmitted({ gate }: LookupScope, paths: readonly string[]): Promise<boolean> {
  for (const path of paths) if (!(await gate.denial(path))) return true;
  return false;
}

/**
 * The best file first, or undefined if the pattern is too slow. The files as they are on disk only suggest where to
 * look. All that is said, counts included, comes from the text that passed the gate, so a guess at a masked secret or a
 * private file is never confirmed.
 */
async function hitsIn(
  scope: LookupScope,
  paths: readonly string[],
  pattern: RegExp,
): Promise<{ hits: Hit[]; finished: boolean } | undefined> {
  const suggested = await suggest(scope, paths, pattern);
  if (!suggested) return undefined;
  const { texts, more } = await open(scope, suggested.files);
  const { files, finished, stuckOn } = await scanPassed(scope, texts, pattern);
  if (stuckOn !== undefined) return undefined;
  const hits: Hit[] = [];
  await eachPaced(files, (file) => void hits.push(hitOf(file, texts.get(file.path) ?? '')));
  return { hits: hits.sort((a, b) => b.score - a.score), finished: suggested.finished && finished && !more };
}

/** The files that may match. Undefined if the pattern is too slow on text that a role may see. */
async function suggest(
  scope: LookupScope,
  paths: readonly string[],
  pattern: RegExp,
): Promise<{ files: string[]; finished: boolean } | undefined> {
  const options = { offsets: 1, fileLimitMs: FILE_LIMIT_MS, signal: AbortSignal.timeout(SEARCH_LIMIT_MS) };
  const slow: string[] = [];
  for (;;) {
    const rest = paths.filter((path) => !slow.includes(path));
    const { files, finished, stuckOn } = await scope.folder.scan(rest, pattern, options);
    if (stuckOn === undefined) return { files: [...files.map(({ path }) => path), ...slow], finished };
    // A secret or a slow disk may be the cause, and neither must change the answer. So try the masked text.
    const { texts } = await open(scope, [stuckOn]);
    if ((await scanPassed(scope, texts, pattern)).stuckOn !== undefined) return undefined;
    slow.push(stuckOn);
  }
}

/** Code first, in case there are too many. */
async function open(
  { gate, places }: LookupScope,
  paths: readonly string[],
): Promise<{ texts: Map<string, string>; more: boolean }> {
  const byType: Record<FileType, string[]> = { code: [], data: [], prose: [], test: [], noise: [] };
  await eachPaced(paths, (path) => {
    if (!isGeneratedRecord(path, places)) byType[fileType(path)].push(path);
  });
  const texts = new Map<string, string>();
  let room = CHARACTERS_OPENED;
  let more = false;
  await eachPaced(Object.values(byType).flat(), async (path) => {
    if (more || (await gate.denial(path))) return;
    more = texts.size === FILES_OPENED || room < 0;
    const file = more ? undefined : await gate.read(path);
    if (!file || 'refused' in file) return;
    texts.set(path, file.text);
    room -= file.text.length;
  });
  return { texts, more };
}

function scanPassed({ folder }: LookupScope, texts: ReadonlyMap<string, string>, pattern: RegExp): Promise<Scan> {
  const limits = { fileLimitMs: FILE_LIMIT_MS, signal: AbortSignal.timeout(SEARCH_LIMIT_MS) };
  return folder.scan([...texts.keys()], pattern, { texts, offsets: LINES_COUNTED, ...limits });
}

function hitOf({ path, offsets }: FileMatches, text: string): Hit {
  const lines = text.replace(/\n$/, '').split('\n');
  let [line, start] = [0, 0];
  const matches = offsets.map((offset) => {
    while (offset > start + (lines[line]?.length ?? Infinity)) start += (lines[line++]?.length ?? 0) + 1;
    const [words, column] = [lines[line] ?? '', offset - start];
    const name = definedName(words);
    const defines = name !== undefined && column < words.lastIndexOf(name) + name.length;
    return { line, column, worth: defines ? 2 : Number(!isImport(words.slice(0, LINE_CHARACTERS))) };
  });
  matches.sort((a, b) => b.worth - a.worth);
  const score = WEIGHTS[fileType(path)] * (Math.log1p(matches.length) + 1.5 * (matches[0]?.worth ?? 0));
  return { path, lines, matches, score };
}

/** What fits in a result, and for each file how many matching lines that leaves out. */
function toShow(
  hits: readonly Hit[],
  around: number,
): { excerpts: Excerpt[]; rest: { path: string; count: number }[] } {
  const share = Math.max(3, Math.floor(MATCHES_SHOWN / Math.min(hits.length, FILES_SHOWN)));
  const excerpts: Excerpt[] = [];
  let room = RESULT_CHARACTERS - 1000;
  const rest = hits.map((hit, rank) => {
    // Each file leaves some room for the next few.
    const most = hits.length === 1 ? room : Math.min(room, Math.max(room / 2, 1500));
    let parts: Excerpt[] = [];
    const sizeOf = (some: readonly Excerpt[]): number => passagesText(some).length;
    const wanted = hits.length > 1 && fileType(hit.path) === 'test' ? MATCHES_IN_A_TEST : share;
    for (let count = 1; rank < FILES_SHOWN && count <= Math.min(wanted, hit.matches.length); count++) {
      const longer = excerptsOf(hit, count, around);
      if (sizeOf(longer) > most && (rank > 0 || count > 1)) break;
      parts = longer;
    }
    excerpts.push(...parts);
    room -= sizeOf(parts);
    const isShown = (line: number): boolean =>
      parts.some((part) => part.firstLine <= line + 1 && line + 1 <= lastLineOf(part));
    return { path: hit.path, count: hit.matches.filter(({ line }) => !isShown(line)).length };
  });
  return { excerpts, rest: rest.filter(({ count }) => count > 0) };
}

/** The first matches with their surroundings. A long line stands alone and is cut, since an excerpt has no gaps. */
function excerptsOf({ path, lines, matches }: Hit, count: number, around: number): Excerpt[] {
  const isShort = (line: number): boolean => (lines[line]?.length ?? Infinity) <= LINE_CHARACTERS;
  const spans: { from: number; to: number; column: number }[] = [];
  for (const { line, column } of matches.slice(0, count).sort((a, b) => a.line - b.line)) {
    let [from, to] = [line, line];
    while (isShort(line) && line - from < around && isShort(from - 1)) from--;
    while (isShort(line) && to - line < around && isShort(to + 1)) to++;
    const last = spans.at(-1);
    if (last && from <= last.to + 1 && isShort(line) && isShort(last.to)) last.to = to;
    else spans.push({ from, to, column });
  }
  return spans.map(({ from, to, column }) => {
    const text = lines.slice(from, to + 1).join('\n');
    const start = Math.max(0, column - LINE_CHARACTERS / 2);
    return { path, firstLine: from + 1, text: isShort(from) ? text : clip(text, start, start + 2 * LINE_CHARACTERS) };
  });
}
