import * as z from 'zod';
import { lastLineOf, type Excerpt, type Lookup } from '../domain/context';
import { isGeneratedRecord, isMachineMade, type RecordPlaces } from '../domain/file-kinds';
import type { Tool } from '../domain/turn';
import type { Folder } from '../engine/ports/folder';
import { linesOf, type Passed, type Refused } from '../privacy/gate';
import { maskSecrets } from '../privacy/masking/secrets';
import { fenced } from '../util/markdown';
import { pacer } from '../util/pace';
import { tidyPath } from '../util/paths';
import { clip } from './excerpt';

/** The folder for one lookup. Its `folder` may only suggest paths: names pass `admits`, and text comes from `open`. */
export interface ResearchScope {
  readonly folder: Pick<Folder, 'list' | 'search' | 'openPaths'>;
  readonly places?: RecordPlaces;
  admits(path: string): Promise<boolean>;
  open(path: string): Promise<Passed | Refused>;
}

const RESULT_CHARACTERS = 6000;
const LISTED_NAMES = 120;
const MATCHES = 20;
const MATCHES_IN_A_FILE = 3;
const MATCH_CHARACTERS = 200;
const FILES_OPENED = 200;
const SEARCH_MS = 3000;

const Path = z.string().max(400);
const Line = z.int().min(1).max(1_000_000);

const TOOLS = [
  tool(
    'list_files',
    'Lists the files under a folder of the workspace.',
    z.object({ folder: Path.optional().describe('Relative to the workspace. Leave it out for the top.') }),
    list,
  ),
  tool(
    'search_files',
    'Finds the lines that hold a word or phrase, in any letter case. The text is literal: no patterns or operators.',
    z.object({
      text: z
        .string()
        .trim()
        .min(2)
        .max(MATCH_CHARACTERS / 2),
    }),
    search,
  ),
  tool(
    'read_file',
    'Reads a file, about 150 lines at a time. What you read can be quoted.',
    z.object({ path: Path, from: Line.optional().describe('The first line, from 1.'), to: Line.optional() }),
    read,
  ),
];

export const RESEARCH_TOOLS: readonly Tool[] = TOOLS.map(({ definition }) => definition);

export async function research(scope: ResearchScope, name: string, input: unknown): Promise<Lookup> {
  const known = TOOLS.find(({ definition }) => definition.name === name);
  const names = RESEARCH_TOOLS.map((each) => each.name).join(', ');
  if (!known) return failure('Asked for a tool that does not exist', `There is no such tool. There are: ${names}.`);
  return known.run(scope, input).catch(() => failure('A lookup failed', 'The workspace could not be read just now.'));
}

function tool<Input>(
  name: string,
  description: string,
  Input: z.ZodType<Input>,
  serve: (scope: ResearchScope, input: Input) => Promise<Lookup>,
): { definition: Tool; run(scope: ResearchScope, input: unknown): Promise<Lookup> } {
  const { $schema: _, ...schema } = z.toJSONSchema(Input);
  return {
    definition: { name, description, schema },
    async run(scope, input) {
      // Models often write null for what they mean to leave out.
      const given = Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => value !== null));
      const parsed = Input.safeParse(given);
      return parsed.success
        ? serve(scope, parsed.data)
        : failure(`Called ${name} wrongly`, z.prettifyError(parsed.error));
    },
  };
}

async function list(scope: ResearchScope, { folder = '' }: { folder?: string }): Promise<Lookup> {
  const tidy = tidyPath(folder).replace(/^\/$/, '');
  const prefix = tidy && `${tidy}/`;
  const label = echo(tidy) || 'the workspace';
  const paths = (await scope.folder.list()).filter((path) => path.startsWith(prefix));
  // In a large folder each subfolder stands for all its files.
  const nameOf = (path: string): string =>
    paths.length <= LISTED_NAMES ? path : path.slice(0, path.indexOf('/', prefix.length) + 1) || path;

  const names = new Set<string>();
  const pace = pacer();
  let room = RESULT_CHARACTERS;
  let more = false;
  for (const path of paths) {
    if (names.has(nameOf(path))) continue;
    await pace();
    if (!(await scope.admits(path))) continue;
    room -= nameOf(path).length + 1;
    more = room < 0 || names.size === LISTED_NAMES;
    if (more) break;
    names.add(nameOf(path));
  }
  if (names.size === 0) return failure(`Listed ${label}: nothing there`, `There are no files under ${label}.`);
  const lines = [...[...names].sort(), ...(more ? ['(There are more. Search, or list a subfolder.)'] : [])];
  return { summary: `Listed ${label}`, text: maskSecrets(lines.join('\n')), isError: false, excerpts: [] };
}

/** Lines are matched in the text that passed the gate, so a guess at a masked secret is never confirmed. */
async function search(scope: ResearchScope, { text }: { text: string }): Promise<Lookup> {
  const found = await scope.folder.search([text], { deadlineMs: SEARCH_MS });
  const paths = [...new Set([...found.matches.map(({ path }) => path), ...scope.folder.openPaths()])];
  const candidates = paths.filter((path) => !isGeneratedRecord(path, scope.places) && !isMachineMade(path));
  const excerpts: Excerpt[] = [];
  const pace = pacer();
  let more = false;
  let opened = 0;
  for (const path of candidates) {
    await pace();
    if (!(await scope.admits(path))) continue;
    if (++opened > FILES_OPENED) break;
    const file = await scope.open(path);
    const lines = 'text' in file ? matchingLines(file, text.toLowerCase()) : [];
    const room = Math.min(MATCHES_IN_A_FILE, MATCHES - excerpts.length);
    excerpts.push(...lines.slice(0, room));
    more ||= lines.length > room;
    if (more && excerpts.length === MATCHES) break;
  }
  more ||= excerpts.length > 0 && opened > FILES_OPENED;

  const notes = [
    ...(excerpts.length === 0 ? ['No line holds that text.'] : []),
    ...(more ? ['There are more matches. Search for something narrower, or read a file.'] : []),
    ...(found.cut ? ['The search reached its deadline, so some files were not searched.'] : []),
  ];
  const count = `${excerpts.length}${more ? '+' : ''} ${excerpts.length === 1 && !more ? 'match' : 'matches'}`;
  return {
    summary: `Searched for "${echo(text)}": ${count}${found.cut ? ', cut at the deadline' : ''}`,
    text: [...excerpts.map(shown), ...notes].join('\n\n'),
    isError: false,
    excerpts,
  };
}

/** Up to one more than a result shows, which tells that there are more. */
function matchingLines({ path, text }: Passed, term: string): Excerpt[] {
  const excerpts: Excerpt[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const at = line.toLowerCase().indexOf(term);
    if (at < 0) continue;
    const start = line.length > MATCH_CHARACTERS ? Math.max(0, at - MATCH_CHARACTERS / 4) : 0;
    excerpts.push({ path, firstLine: index + 1, text: clip(line, start, start + MATCH_CHARACTERS) });
    if (excerpts.length > MATCHES_IN_A_FILE) break;
  }
  return excerpts;
}

async function read(
  scope: ResearchScope,
  { path, from = 1, to }: { path: string; from?: number; to?: number },
): Promise<Lookup> {
  const file = await scope.open(path);
  const label = echo(path);
  if ('refused' in file) {
    // A private file gets the same answer as a missing one, so that a role cannot learn even its name.
    const why = file.problem === 'too-large' || file.problem === 'binary' ? file.refused : 'not available';
    return failure(`Could not read ${label}`, `${label} is ${why}. List or search to find what can be read.`);
  }
  const lines = linesOf(file);
  const asked = lines.slice(from - 1, to);
  if (asked.length === 0) return failure(`Could not read ${label}`, `${label} has lines 1 to ${lines.length}.`);

  const whole = asked.join('\n');
  const end = whole.length > RESULT_CHARACTERS ? whole.lastIndexOf('\n', RESULT_CHARACTERS) : whole.length;
  const excerpt = { path: file.path, firstLine: from, text: clip(whole, 0, end > 0 ? end : RESULT_CHARACTERS) };
  const last = lastLineOf(excerpt);
  const notes = [
    ...(end < 0 ? [`Line ${last} is too long to show whole.`] : []),
    ...(last < lines.length ? [`The file goes on to line ${lines.length}.`] : []),
  ];
  return {
    summary: `Read ${label}, lines ${from}-${last}`,
    text: [shown(excerpt), ...notes].join('\n\n'),
    isError: false,
    excerpts: [excerpt],
  };
}

const shown = (excerpt: Excerpt): string =>
  `### ${excerpt.path} (lines ${excerpt.firstLine}-${lastLineOf(excerpt)})\n${fenced(excerpt.text)}`;

/** A model's own words, made fit to repeat on one line. */
const echo = (text: string): string => maskSecrets(text).replace(/\s+/g, ' ');

function failure(summary: string, text: string): Lookup {
  return { summary, text, isError: true, excerpts: [] };
}
