import * as z from 'zod';
import type { Excerpt, Lookup } from '../../domain/sources/context';
import { GitError } from '../../engine/ports/git';
import { linesOf } from '../../privacy/gate';
import { isAbove } from '../../util/paths';
import { counted } from '../../util/text';
import { clip } from '../excerpt';
import { fileType } from '../file-types';
import { GatedHistory, type PassedCommit } from './gated-history';
import { pathMeant } from './paths';
import { echo, failure, Line, Path, RESULT_CHARACTERS, success, tool, unreadable, type LookupScope } from './tool';

const COMMITS_READ = 200;
const COMMITS_SHOWN = 15;
const BRIEF_MESSAGE = 400;
const FULL_MESSAGE = 2500;
const FILES_NAMED = { log: 4, show: 30 };
const FILES_DIFFED = 6;
const BLAMED_LINES = 200;
const BLAMED_COMMITS = 10;
const BLAMED_RUNS = 50;
/** The commits of one blame share this many characters. */
const BLAME_MESSAGES = 5000;

const SHALLOW = 'This is a shallow clone. Older commits are missing, and the oldest one seems to add every file.';

interface HistoryScope extends LookupScope {
  readonly history: GatedHistory;
}

const LogInput = z.strictObject({
  path: Path.optional().describe('Only commits that changed this file or folder.'),
  text: z.string().max(100).optional().describe('Only commits whose message has all these words.'),
});
const ShowInput = z.strictObject({
  commit: z.string().max(100),
  path: Path.optional().describe("Only this file's diff."),
});
const BlameInput = z.strictObject({ path: Path, from: Line, to: Line.optional() });

export const gitLog = tool(
  'git_log',
  'Lists commits, the newest first. To quote one, give its heading, such as "commit 0a1b2c3d4e", as the path.',
  LogInput,
  withHistory(log),
);
export const gitShow = tool('git_show', "Gives one commit's message and diff.", ShowInput, withHistory(show));
export const gitBlame = tool(
  'git_blame',
  'Says which commits last changed some lines, with their messages.',
  BlameInput,
  withHistory(blame),
);

function withHistory<Input>(
  serve: (scope: HistoryScope, input: Input) => Promise<Lookup>,
): (scope: LookupScope, input: Input) => Promise<Lookup> {
  return async (scope, input) => {
    const raw = await scope.folder.gitHistory();
    if (!raw) return failure('There is no Git history', 'This workspace has no Git history. Use the other tools.');
    try {
      const lookup = await serve({ ...scope, history: new GatedHistory(raw, scope, await raw.moves()) }, input);
      return raw.shallow ? { ...lookup, text: `${lookup.text}\n\n${SHALLOW}` } : lookup;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      return failure(
        'Could not read the Git history',
        'Git could not answer that. This clone may lack part of its history.',
      );
    }
  };
}

async function log(scope: HistoryScope, { path = '', text = '' }: z.infer<typeof LogInput>): Promise<Lookup> {
  const { history } = scope;
  const place = pathMeant(path);
  const words = text.match(/[^\s\p{Cc}]+/gu) ?? [];
  const what = `Listed commits${place && ` to ${echo(scope, place)}`}${text && ` about "${echo(scope, text)}"`}`;
  const paths = place ? history.namesOf(place) : undefined;
  const isOutside = place.startsWith('/') || isAbove(place) || place.includes('\0');
  const commits = isOutside ? [] : await history.raw.log({ paths, words, limit: COMMITS_READ });

  const passed: PassedCommit[] = [];
  for (const commit of commits) {
    const seen = await history.pass(commit, FILES_NAMED.log);
    // Git matched the message before it was masked.
    const matches = seen && words.every((word) => seen.text.toLowerCase().includes(word.toLowerCase()));
    if (matches && passed.push(seen) > COMMITS_SHOWN) break;
  }
  const more = passed.length > COMMITS_SHOWN || (passed.length > 0 && commits.length === COMMITS_READ);
  const shown = passed.slice(0, COMMITS_SHOWN);
  const excerpts = shown.map((commit) => sourceOf(commit, `${top(commit.text, BRIEF_MESSAGE)}\n${commit.filesLine}`));
  return success(`${what}: ${shown.length}${more ? '+' : ''}`, excerpts, [
    shown.length === 0 && 'No commit matches. Left out: merges, other branches, and commits to private files.',
    more && 'There are older ones. Narrow it with a path or words.',
  ]);
}

async function show(scope: HistoryScope, { commit: given, path }: z.infer<typeof ShowInput>): Promise<Lookup> {
  const { history } = scope;
  const revision = given.trim().replace(/^commit\s+/i, '');
  const commit = await history.raw.commit(revision);
  const passed = commit && (await history.pass(commit, FILES_NAMED.show));
  const label = echo(scope, revision);
  if (!commit || !passed) {
    return failure(
      `Could not read commit ${label}`,
      `${label} is no commit that can be read. Use git_log to find one.`,
    );
  }
  const names = path === undefined ? [] : history.namesOf(pathMeant(path));
  const isCode = (each: string): number => Number(fileType(each) === 'code');
  const wanted =
    path === undefined
      ? passed.paths.toSorted((a, b) => isCode(b) - isCode(a)).slice(0, FILES_DIFFED)
      : names.filter((name) => commit.paths.includes(name)).slice(0, FILES_DIFFED);

  const parts = [`${top(passed.text, FULL_MESSAGE)}\n${passed.filesLine}`];
  let isCut = path === undefined && wanted.length < passed.paths.length;
  for (const [at, each] of wanted.entries()) {
    const room = (RESULT_CHARACTERS - parts.join('\n\n').length) / (wanted.length - at);
    const diff = await history.diff(commit, each);
    isCut ||= (diff?.length ?? 0) > room;
    if (diff && room > 0) parts.push(`--- ${scope.gate.mask(each)}\n${top(diff, room)}`);
  }
  return success(
    `Read ${passed.name}`,
    [sourceOf(passed, parts.join('\n\n'))],
    [
      parts.length === 1 && !isCut && 'There is no change of text to show. Binary files and files over 1 MB have none.',
      isCut && `Only part of the diff is shown.${path === undefined ? ' Give a path for more of one file.' : ''}`,
    ],
  );
}

async function blame(scope: HistoryScope, { path, from, to = from }: z.infer<typeof BlameInput>): Promise<Lookup> {
  const { history } = scope;
  const label = echo(scope, path);
  const file = await scope.gate.read(path, { saved: true });
  if ('refused' in file) return unreadable(label, file);
  const { length } = linesOf(file);
  const last = Math.min(to, length, from + BLAMED_LINES - 1);
  if (from > last) return failure(`Could not read ${label}`, `${label} has lines 1 to ${length}.`);
  const real = (await scope.folder.resolve(file.path)) ?? file.path;
  const hasHistory = (await history.admits(real)) && (await history.raw.log({ paths: [real], limit: 1 })).length > 0;
  if (!hasHistory) return failure(`Found no history of ${label}`, `${label} has no history that can be read.`);

  const runs = runsOf(await history.raw.blame(real, from, last), from);
  const ids = [...new Set(runs.flatMap(({ id }) => id ?? []))];
  const room = Math.min(FULL_MESSAGE, BLAME_MESSAGES / Math.min(ids.length, BLAMED_COMMITS));
  const excerpts: Excerpt[] = [];
  for (const id of ids.slice(0, BLAMED_COMMITS)) {
    const commit = await history.raw.commit(id);
    const passed = commit && (await history.pass(commit, 1));
    if (passed) excerpts.push(sourceOf(passed, top(passed.text, room)));
  }
  const lines = runs.map(
    ({ id, first, end }) => `Lines ${first}-${end}: ${id ? `commit ${id.slice(0, 10)}` : 'not committed'}`,
  );
  return success(`Traced ${label}, lines ${from}-${last}: ${counted(ids.length, 'commit')}`, excerpts, [
    lines.slice(0, BLAMED_RUNS).join('\n'),
    (lines.length > BLAMED_RUNS || ids.length > BLAMED_COMMITS || last < Math.min(to, length)) &&
      'Not all is shown. Ask about fewer lines.',
  ]);
}

/** Neighbouring lines from one commit, together. */
function runsOf(ids: readonly (string | undefined)[], from: number): { id?: string; first: number; end: number }[] {
  const runs: { id?: string; first: number; end: number }[] = [];
  for (const [at, id] of ids.entries()) {
    const run = runs.at(-1);
    if (run && run.id === id) run.end++;
    else runs.push({ id, first: from + at, end: from + at });
  }
  return runs;
}

const sourceOf = ({ name }: PassedCommit, text: string): Excerpt => ({
  path: name,
  origin: 'commit',
  firstLine: 1,
  text,
});

/** The beginning of a text, with a mark where it is cut. */
const top = (text: string, characters: number): string =>
  text.length <= characters ? text : `${clip(text, 0, characters).trimEnd()} […]`;
