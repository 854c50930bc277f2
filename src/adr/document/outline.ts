import { range } from 'es-toolkit';
import { LINE_END } from '../../util/text';
import type { SectionTopic } from '../language/languages';
import { topicOfHeading, topicOfLabel } from '../language/vocabulary';
import type { AdrFile } from './file';
import { BULLET, formatOf, LONGEST_PHRASE, plain, underlinesInAsciidoc, type Format } from './markup';
import { proseOf } from './skip-code-blocks';

/** A heading and what stands under it. Lines count from 0, and ends are exclusive. */
export interface Section {
  readonly level: number;
  readonly heading: string;
  readonly topic: SectionTopic | undefined;
  /** The heading's first line, which may be an overline. */
  readonly start: number;
  /** The line with the heading's words. */
  readonly line: number;
  readonly body: number;
  /** Where the first subsection starts, or else the end. */
  readonly ownEnd: number;
  readonly end: number;
}

/** Whether a section is the other one, or stands under it. */
export const contains = (outer: Section, inner: Section): boolean =>
  inner.start >= outer.start && inner.start < outer.end;

/**
 * The shape of a document, line by line. A full parser would be a hundred times slower, and would need to be three
 * parsers; the records of a large workspace are listed on every deliberation.
 */
export interface Outline extends AdrFile {
  readonly format: Format;
  /** Without line ends and BOM. */
  readonly lines: readonly string[];
  /** The same lines with front matter, code and comments blanked. */
  readonly prose: readonly string[];
  /** The lines of its two fences. */
  readonly frontMatter?: { readonly open: number; readonly close: number };
  readonly sections: readonly Section[];
}

export const linesIn = (text: string): string[] => text.replace(/^\uFEFF/, '').split(LINE_END);

export function outlineOf(path: string, text: string): Outline {
  const format = formatOf(path) ?? 'markdown';
  const lines = linesIn(text);
  const frontMatter = frontMatterOf(lines);
  const content = frontMatter ? lines.map((line, at) => (at <= frontMatter.close ? '' : line)) : lines;
  const prose = proseOf(content, format);
  return { path, text, format, lines, prose, frontMatter, sections: sectionsOf(prose, format) };
}

const KEY = /^[\w-]+ ?[:=]/;

/** Front matter belongs on the first line, but is still meant as such under a blank line or a notice. */
function frontMatterOf(lines: readonly string[]): Outline['frontMatter'] {
  const open = lines.slice(0, 8).findIndex((line) => /^(?:---|\+\+\+)\s*$/.test(line));
  if (open < 0 || lines.slice(0, open).some((line) => /^[#=]/.test(line))) return undefined;
  const close = lines.findIndex((line, at) => at > open && /^(?:---|\+\+\+|\.\.\.)\s*$/.test(line));
  const inside = lines.slice(open + 1, Math.max(close, 0));
  const isData = open === 0 || (inside.some((line) => KEY.test(line)) && inside.every(isDataLine));
  return close > 0 && isData ? { open, close } : undefined;
}

const isDataLine = (line: string): boolean => KEY.test(line) || /^(?:[\s-]|# |$)/.test(line);

type Heading = Pick<Section, 'level' | 'heading' | 'start' | 'line' | 'body'>;

function sectionsOf(prose: readonly string[], format: Format): Section[] {
  const marked = headingsOf(prose, format);
  const bold = marked.length > 1 ? [] : boldHeadings(prose).slice(0, MOST_SECTIONS);
  const headings = [...marked, ...bold].sort((a, b) => a.line - b.line);
  return headings.map(({ level, heading, start, line, body }, index) => {
    const later = headings.slice(index + 1);
    const ownEnd = later[0]?.start ?? prose.length;
    const end = later.find((other) => other.level <= level)?.start ?? prose.length;
    return { level, heading, topic: topicOfHeading(heading), start, line, body, ownEnd, end };
  });
}

/** More than any ADR has. Further headings count as text, which bounds the work on other documents. */
const MOST_SECTIONS = 300;

const MARKS = ['#', '=', '<'];
const MARKED: Readonly<Record<Format, RegExp | undefined>> = {
  markdown: /^ {0,3}(#{1,6})(?:\s+|(?=\p{Lu}\p{Ll}))(.*)/u,
  asciidoc: /^(={1,6}|#{1,6})\s+(.*)/,
  rst: undefined,
};

function headingsOf(prose: readonly string[], format: Format): Heading[] {
  const underline = format === 'rst' ? /^([=\-~^"'`#*+:._])\1{2,}\s*$/ : /^([=-])\1+\s*$/;
  // In reStructuredText an adornment's level is the order in which it first appears.
  const adornments = format === 'rst' ? [] : ['=', '-'];
  const headings: Heading[] = [];
  for (const [line, whole] of prose.entries()) {
    if (headings.length === MOST_SECTIONS) break;
    if (!whole || line < (headings.at(-1)?.body ?? 0)) continue;
    // Most lines are plain text with more of it below, and are done with here.
    if (!MARKS.includes(whole.trimStart().charAt(0)) && !underline.test(prose[line + 1] ?? '')) continue;
    const text = whole.slice(0, LONGEST_PHRASE);
    const marked = MARKED[format]?.exec(text) ?? /^\s*<h([1-6])\b[^>]*>(.*)<\/h/i.exec(text);
    if (marked) {
      const [, marks = '', words = ''] = marked;
      const heading = plain(words.replace(/\s(?:#+|=+|\{#[\w-]+\})\s*$/, ''));
      headings.push({ level: Number(marks) || marks.length, heading, start: line, line, body: line + 1 });
      continue;
    }
    const mark = underline.exec(prose[line + 1] ?? '')?.[1];
    if (!mark || underline.test(text) || !canBeUnderlined(text, prose[line + 1] ?? '', format)) continue;
    const overlined = format === 'rst' && prose[line - 1] === prose[line + 1] && headings.at(-1)?.body !== line;
    const adornment = overlined ? mark + mark : mark;
    if (!adornments.includes(adornment)) adornments.push(adornment);
    const level = adornments.indexOf(adornment) + 1;
    headings.push({ level, heading: plain(text), start: overlined ? line - 1 : line, line, body: line + 2 });
  }
  return headings;
}

function canBeUnderlined(text: string, underline: string, format: Format): boolean {
  if (format === 'asciidoc') return underlinesInAsciidoc(underline, text);
  // A rule typed straight under metadata or a list is not meant to make a heading of it.
  return format === 'rst' || underline.startsWith('=') || !(BULLET.test(text) || /^[|>]|:\W*\s\S/.test(text));
}

const RUN_IN_TOPICS = new Set<SectionTopic | undefined>([
  'context',
  'options',
  'decision',
  'rationale',
  'consequences',
]);

/** A record without real headings may set its section names in bold, on a line of their own or run in. */
function boldHeadings(prose: readonly string[]): Heading[] {
  return prose.flatMap((text, line) => {
    const [, label, rest] = /^\*\*([^*:]{1,60})(?::\*\*|\*\*:|\*\*(?=\s*$))\s*(\S?)/.exec(text) ?? [];
    const topic = label === undefined ? undefined : topicOfHeading(label);
    const isHeading = label !== undefined && (rest ? RUN_IN_TOPICS.has(topic) : topic !== undefined);
    return isHeading ? [{ level: 2, heading: plain(label), start: line, line, body: line + 1 }] : [];
  });
}

/** Those of the sections that stand under no other of them. */
export function outermost(sections: readonly Section[]): Section[] {
  const found: Section[] = [];
  for (const section of sections) if (section.start >= (found.at(-1)?.end ?? 0)) found.push(section);
  return found;
}

/** The sections under one, at any depth. */
export const subsectionsOf = ({ sections }: Outline, parent: Section): Section[] =>
  sections.filter((section) => section !== parent && contains(parent, section));

export const childrenOf = (outline: Outline, parent: Section): Section[] => outermost(subsectionsOf(outline, parent));

/** The numbers of the lines in a range that are not blank. Given an outline's `prose`, it skips code and comments. */
export const filledLines = (lines: readonly string[], from: number, to: number): number[] =>
  range(from, to).filter((line) => lines[line]?.trim());

const OPENING_TOPICS = new Set<SectionTopic | undefined>([
  'title',
  'status',
  'metadata',
  'changelog',
  'summary',
  'context',
]);

/** The heading that names the whole document, unless it opens with an ordinary section. */
export function titleSection(outline: Outline): Section | undefined {
  const [first] = outline.sections;
  if (first && first.level > 1 && followsMetadata(outline, first)) return undefined;

  if (!first?.topic || (first.topic !== 'status' && /[:：]/.test(first.heading))) return first;
  // A template's "# Title" stands for the title; a record's has the title under it.
  const below = outline.prose.slice(first.body, first.ownEnd).find((line) => line.trim());
  if (first.topic === 'title' && first.level === 1 && (!below || /[:|]/.test(below)) && isOnlyH1(outline, first)) {
    return first;
  }
  // "Validation" or "Caching options" may be a title, if it is the one heading of its rank.
  return isOnlyH1(outline, first) && !OPENING_TOPICS.has(topicOfLabel(first.heading)) ? first : undefined;
}

/** A lesser heading is no title once front matter has given one, or a table has opened the document. */
function followsMetadata({ lines, prose, frontMatter }: Outline, { start }: Section): boolean {
  const isTitled = lines.slice(0, frontMatter?.close ?? 0).some((line) => /^title ?[:=]/i.test(line));
  return isTitled || prose.slice(0, start).some((line) => line.startsWith('|'));
}

export const isOnlyH1 = ({ sections }: Outline, section: Section): boolean =>
  section.level === 1 && sections.every((other) => other === section || other.level > 1);

/** The sections under the title. */
export function bodySections(outline: Outline): readonly Section[] {
  return titleSection(outline) ? outline.sections.slice(1) : outline.sections;
}
