import * as z from 'zod';
import { outlineOf } from '../../adr/document/outline';
import { lastLineOf, type Excerpt, type Lookup } from '../../domain/sources/context';
import { isProse } from '../../domain/sources/file-kinds';
import { linesOf, type Passed } from '../../privacy/gate';
import { definitionsIn, type Definition } from '../definitions';
import { clip } from '../excerpt';
import { echo, failure, Line, Path, RESULT_CHARACTERS, success, tool, unreadable, type LookupScope } from './tool';

/** A long range is shown in parts of about this many lines, so that no line is far from a line number. */
const PART_LINES = 40;
const NAMED_DEFINITIONS = 40;

const Input = z.strictObject({
  path: Path,
  from: Line.optional().describe('The first line, from 1.'),
  to: Line.optional(),
  definition: z.string().max(100).optional().describe('In place of lines: a function, class, type or heading.'),
});

export const readFile = tool(
  'read_file',
  'Reads a file, about 170 lines at a time. What you read can be quoted.',
  Input,
  read,
);

async function read(scope: LookupScope, { path, definition, ...range }: z.infer<typeof Input>): Promise<Lookup> {
  const file = await scope.gate.read(path);
  const label = echo(scope, path);
  if ('refused' in file) return unreadable(label, file);
  const lines = linesOf(file);
  const named = definition === undefined ? [] : definitionsNamed(definition, namedParts(file), lines);
  if (definition !== undefined && named.length === 0) {
    const text = `No definition of ${echo(scope, definition)} was recognised in ${label}. Search for the name.`;
    return failure(`Could not find ${echo(scope, definition)} in ${label}`, `${text} ${contents(file, 0)}`.trim());
  }
  const { from = 1, to = lines.length } = named[0] ?? range;
  const whole = lines.slice(from - 1, to).join('\n');
  if (from > Math.min(to, lines.length)) {
    return failure(`Could not read ${label}`, `${label} has lines 1 to ${lines.length}.`);
  }

  const end = whole.length > RESULT_CHARACTERS ? whole.lastIndexOf('\n', RESULT_CHARACTERS) : whole.length;
  const excerpt = { path: file.path, firstLine: from, text: clip(whole, 0, end < 0 ? RESULT_CHARACTERS : end) };
  const last = lastLineOf(excerpt);
  const others = named.slice(1, 10).map(({ line }) => line);
  const lookup = success(`Read ${label}, lines ${from}-${last}`, inParts(excerpt), [
    end < 0 && `Line ${last} is too long to show whole.`,
    named[0] && last < to ? `The definition continues to line ${to}.` : false,
    others.length > 0 && `The same name is also defined at line ${others.join(', ')}.`,
    !named[0] && last < lines.length && `The file continues to line ${lines.length}.`,
    last < Math.min(to, lines.length) && contents(file, last),
  ]);
  // One excerpt, so that a quote may run from one part into the next.
  return { ...lookup, excerpts: [excerpt] };
}

/** Its definitions, or a document's sections. */
function namedParts(file: Passed): Definition[] {
  if (!isProse(file.path)) return definitionsIn(linesOf(file));
  return outlineOf(file.path, file.text).sections.map(({ heading, line, start, end }) => ({
    name: heading,
    line: line + 1,
    from: start + 1,
    to: end,
  }));
}

/** The best first. `Queue.push` is the `push` that lies within `Queue`, or that names it on its first line. */
function definitionsNamed(given: string, all: readonly Definition[], lines: readonly string[]): Definition[] {
  const [name = '', owner] = given
    .replace(/\(.*/, '')
    .trim()
    .split(/[.:#]+/)
    .reverse();
  const owners = all.filter((each) => each.name === owner);
  const isOwned = ({ line }: Definition): boolean =>
    owner !== undefined &&
    (owners.some(({ from, to }) => from <= line && line <= to) || !!lines[line - 1]?.includes(owner));
  const exact = all.filter((each) => each.name === name || each.name === given);
  const loose = all.filter((each) => each.name.toLowerCase() === given.trim().toLowerCase());
  return (exact.length > 0 ? exact : loose).toSorted((a, b) => Number(isOwned(b)) - Number(isOwned(a)));
}

/** What the rest of a file holds, so that the next lookup can go straight there. */
function contents(file: Passed, after: number): string {
  const largest = namedParts(file)
    .filter(({ line }) => line > after)
    .sort((a, b) => b.to - b.line - (a.to - a.line))
    .slice(0, NAMED_DEFINITIONS);
  const names = largest.sort((a, b) => a.line - b.line).map(({ name, line }) => `${clip(name, 0, 60)} ${line}`);
  return names.length > 0
    ? `Its main parts${after > 0 ? ' from here' : ''}, with their lines: ${names.join(', ')}.`
    : '';
}

/** Cuts only after a blank line. */
function inParts(whole: Excerpt): Excerpt[] {
  const lines = whole.text.split('\n');
  const starts = [0];
  for (const [at, line] of lines.entries()) {
    if (at - (starts.at(-1) ?? 0) >= PART_LINES && line.trim() && !lines[at - 1]?.trim()) starts.push(at);
  }
  return starts.map((start, at) => ({
    ...whole,
    firstLine: whole.firstLine + start,
    text: lines.slice(start, starts[at + 1]).join('\n'),
  }));
}
