import { fieldItems, fieldsOf, type MetadataField } from '../document/fields';
import { isPlaceholder, LONGEST_PHRASE, plain } from '../document/markup';
import {
  bodySections,
  contains,
  filledLines,
  outlineOf,
  titleSection,
  type Outline,
  type Section,
} from '../document/outline';
import { evidenceIn, type Evidence } from '../drift/comment';
import { dateIn } from '../language/dates';
import { linksOf, type AdrLink } from './links';
import { nameOf } from './name';
import { listedOptions, yStatementAt } from './options';
import { statusOf, type Status } from './status';
import { recordTitle } from './title';

export interface AdrRecord {
  readonly path: string;
  /** Without its number. */
  readonly title: string;
  /** From 0. */
  readonly titleLine: number;
  readonly status: Status;
  /** The YAML file beside it that has its status, if its own text has none. Only `findAdrs` looks for one. */
  readonly statusFile?: string;
  /**
   * Whether the team is held to it: it is accepted, perhaps superseded in part, or the team writes no status. Only
   * `findAdrs`, which sees the other records, can tell the last.
   */
  readonly binds: boolean;
  /** What it decides, as plain text with a line for each of the file's. Blank if it has no such section, or an empty one. */
  readonly decision: string;
  readonly options: readonly string[];
  readonly links: readonly AdrLink[];
  /** The paths, globs or areas that its front matter says it applies to. */
  readonly scopes: readonly string[];
  /** YYYY-MM-DD, from the name or the metadata. */
  readonly date?: string;
  /** Only a record that Deliberate saved has any. */
  readonly evidence?: Evidence;
}

export const readRecord = (path: string, text: string): AdrRecord => recordOf(outlineOf(path, text));

export function recordOf(outline: Outline): AdrRecord {
  const { path } = outline;
  const fields = fieldsOf(outline);
  const status = statusOf(outline, fields);
  return {
    path,
    title: recordTitle(outline, fields),
    titleLine: titleSection(outline)?.line ?? 0,
    status,
    binds: status === 'accepted',
    decision: decisionText(outline),
    options: listedOptions(outline),
    links: linksOf(outline, fields),
    scopes: scopesOf(outline, fields),
    date: nameOf(path).date || dateOf(fields),
    evidence: evidenceIn(outline),
  };
}

const dateOf = (fields: readonly MetadataField[]): string | undefined =>
  dateIn(fields.find(({ topic }) => topic === 'date')?.value ?? '')?.iso;

function decisionText(outline: Outline): string {
  const written = decisionOf(outline) || (outline.prose[yStatementAt(outline)] ?? '');
  // `plain` reads a limited length, so a long line is given to it a sentence at a time.
  const pieces = (line: string): string[] => (line.length > LONGEST_PHRASE ? line.split(/(?<=\.) /) : [line]);
  const words = (line: string): string => pieces(line).map(plain).join(' ');
  return written.split('\n').map(words).join('\n');
}

const SCOPE_KEY =
  /^(?:scopes?|applies[-_ ]?to|affects|governs|(?:affected[-_ ]?|code[-_ ]?)?(?:paths|files)|globs?)\s*[:=]/i;

function scopesOf(outline: Outline, fields: readonly MetadataField[]): string[] {
  return fields
    .filter(({ place, line }) => place === 'front matter' && SCOPE_KEY.test(outline.lines[line] ?? ''))
    .flatMap((field) => fieldItems(outline, field))
    .flatMap((item) => {
      // An item may be a mapping, of which only the path counts.
      const [, key, value = item] = /^([\w-]+):(?: +["']?(.*?)["']?)?$/.exec(item) ?? [];
      return key === undefined || (/^(?:path|pattern|glob|file)$/.test(key) && value !== item)
        ? value.split(/, +/)
        : [];
    });
}

/** The lines of a section that its author wrote, as opposed to the template's. */
export function writtenIn(outline: Outline, { body, ownEnd }: Section): string[] {
  return filledLines(outline.prose, body, ownEnd)
    .map((line) => outline.prose[line] ?? '')
    .filter((line) => !isPlaceholder(line));
}

export const decisionSections = (outline: Outline): Section[] =>
  bodySections(outline).filter(({ topic }) => topic === 'decision');

/** The lines of the Decision section, with their markup. Blank while it is empty or has only placeholders. */
export function decisionOf(outline: Outline): string {
  const decisions = decisionSections(outline);
  const parts = outline.sections.filter(
    (part) => decisions.includes(part) || (!part.topic && decisions.some((decision) => contains(decision, part))),
  );
  const runIn = decisions.map(({ line }) => /[:：][\s*]*(.*)/.exec(outline.prose[line] ?? '')?.[1] ?? '');
  const below = parts.flatMap((part) => writtenIn(outline, part));
  return [...runIn.filter((words) => !isPlaceholder(words)), ...below].join('\n');
}
