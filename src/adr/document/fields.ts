import { takeWhile } from 'es-toolkit';
import type { SectionTopic } from '../language/languages';
import { topicOfLabel } from '../language/vocabulary';
import { BULLET, cellsOf, indentOf, isRule, LONGEST_PHRASE, plain, type Cell } from './markup';
import { bodySections, filledLines, type Outline, type Section } from './outline';

/** One piece of metadata, and where its value stands, so that it can be changed in place. */
export interface MetadataField {
  readonly topic: SectionTopic | undefined;
  readonly place: 'front matter' | 'attribute' | 'line' | 'cell' | 'section';
  /** As written, with its markup and quotes. */
  readonly value: string;
  readonly line: number;
  readonly column: number;
}

const LABELLED_SECTIONS = new Set<SectionTopic | undefined>(['title', 'status', 'date', 'supersedes', 'supersededBy']);

/** A record's metadata in the order of the document: front matter, the lines around the title, and short sections. */
export function fieldsOf(outline: Outline): MetadataField[] {
  const sections = bodySections(outline);
  const head = [...frontMatterFields(outline), ...fieldsIn(outline, 0, sections[0]?.start ?? outline.prose.length)];
  // Metadata may open the first section. Under a head that has the status, "State: open" there is only prose.
  const opening =
    head.some(({ topic }) => topic === 'status') && sections[0]?.topic === 'context' ? undefined : sections[0];
  const rest = sections.flatMap((section) => {
    const labelled = LABELLED_SECTIONS.has(section.topic);
    const holdsFields =
      labelled || section.topic === 'metadata' || (section === opening && section.topic !== 'changelog');
    const inside = holdsFields ? fieldsIn(outline, section.body, section.ownEnd).filter(({ topic }) => topic) : [];
    return labelled ? [...inside, ...sectionFields(outline, section, inside)] : inside;
  });
  return [...head, ...rest];
}

function frontMatterFields({ lines, frontMatter }: Outline): MetadataField[] {
  if (!frontMatter) return [];
  // Read by line, not as YAML: `status: superseded by [ADR-7](7.md): see there` is common, and invalid.
  return lines.slice(frontMatter.open + 1, frontMatter.close).flatMap((text, index) => {
    const [lead, key = ''] = /^([\p{L}_][\p{L}\p{N}_ -]{0,40})[:=][ \t]*/u.exec(text) ?? [];
    if (!lead) return [];
    const rest = text.slice(lead.length, LONGEST_PHRASE);
    const value =
      /^"(?:\\.|[^"\\])*"|^'(?:''|[^'])*'/.exec(rest)?.[0] ?? rest.replace(/(?:^|\s)#(?:\s.*|$)/, '').trimEnd();
    const line = frontMatter.open + 1 + index;
    return [{ topic: topicOfLabel(key), place: 'front matter', value, line, column: lead.length }];
  });
}

/** `## Status: Accepted` has its value in the heading; otherwise each line of the section is a value. */
function sectionFields(outline: Outline, section: Section, taken: readonly MetadataField[]): MetadataField[] {
  const inHeading = /^[^:：]*[:：][\s*_]*(?=\S)/.exec(outline.prose[section.line] ?? '')?.[0];
  const takenLines = new Set(taken.map(({ line }) => line));
  const lines = filledLines(outline.prose, section.body, section.ownEnd).filter((line) => !takenLines.has(line));
  const valueAt = (line: number, column: number, place: MetadataField['place']): MetadataField => {
    const value = (outline.prose[line] ?? '').slice(column, column + LONGEST_PHRASE).trimEnd();
    return { topic: section.topic, place, value, line, column };
  };
  return [
    ...(inHeading ? [valueAt(section.line, inHeading.length, 'line')] : []),
    ...lines.map((line) => valueAt(line, indentOf(outline.prose[line]), 'section')),
  ];
}

export function fieldsIn(outline: Outline, from: number, to: number): MetadataField[] {
  const headings = new Set(outline.sections.map(({ line }) => line));
  return filledLines(outline.prose, from, to).flatMap((line) => {
    const text = outline.prose[line] ?? '';
    if (headings.has(line) || isRule(text)) return [];
    const inTable = /^\s*\|/.test(text) || (text.includes('|') && !/^[^|]*:/.test(text) && !BULLET.test(text));
    return inTable ? cellFields(outline, line) : lineFields(outline, line);
  });
}

const MOST_ROWS = 40;

/** A table has its labels either across the top or down the side. */
function cellFields({ prose, format }: Outline, line: number): MetadataField[] {
  const cellsAt = (at: number): Cell[] => cellsOf((prose[at] ?? '').slice(0, LONGEST_PHRASE));
  const labelsAt = (at: number): (SectionTopic | undefined)[] =>
    cellsAt(at).map(({ text }) => topicOfLabel(plain(text)));
  let top = line;
  for (let at = line - 1; at >= Math.max(line - MOST_ROWS, 0); at--) {
    const row = prose[at] ?? '';
    if (row.startsWith('|===') || (!row.includes('|') && (format === 'markdown' || /\w/.test(row)))) break;
    if (row.includes('|') && !isRule(row)) top = at;
  }
  const across = labelsAt(top);
  const cells = cellsAt(line);
  if (across.filter(Boolean).length > 1) {
    return top === line
      ? []
      : cells.map(({ text, at }, index) => ({ topic: across[index], place: 'cell', value: text, line, column: at }));
  }
  const [topic] = labelsAt(line);
  const cell = cells[1];
  if (!cell || (!topic && isRule(prose[line + 1] ?? ''))) return [];
  return [{ topic, place: 'cell', value: cell.text, line, column: cell.at }];
}

const ATTRIBUTE = /^:([^:]{1,40}):[ \t]*/;
/** Four spaces before a bold label are the indent of an admonition. */
const LABEL =
  /^(?: {4}(?=\*\*)|\s{0,3})(?:>\s*)?(?:[-+*]\s+)?(?:([*_]{1,2}|<b>|<strong>)([^*_:：<]{1,40})(?:[:：]\s?(?:\1|<\/\w+>)|(?:\1|<\/\w+>)\s?[:：]{0,2})|[*_]{0,2}([^:：[\]`*]{1,40})[:：]{1,2}(?!\/))[ \t]*/;
const NEXT_FIELD = /\s[|·•]\s|<br\s?\/?>|\s(?=\*\*[^*]{1,30}(?::\*\*|\*\*:))/g;

function lineFields({ prose }: Outline, line: number): MetadataField[] {
  const text = (prose[line] ?? '').slice(0, LONGEST_PHRASE);
  const attribute = ATTRIBUTE.exec(text);
  if (attribute) {
    const [lead, label = ''] = attribute;
    const column = lead.length;
    return [{ topic: topicOfLabel(label), place: 'attribute', value: text.slice(column).trimEnd(), line, column }];
  }
  // Several fields may share a line, but `proposed | accepted` is one value.
  const opensWithLabel = (start: number): boolean => LABEL.test(text.slice(start).split('|', 1)[0] ?? '');
  const breaks = [...text.matchAll(NEXT_FIELD)]
    .map(({ 0: mark, index }) => ({ end: index, start: index + mark.length }))
    .filter(({ start, end }) => /\p{L}/u.test(text.slice(0, end)) && opensWithLabel(start));
  return [0, ...breaks.map(({ start }) => start)].flatMap((start, index) => {
    const part = text.slice(start, breaks[index]?.end);
    const [lead, , bold, bare] = LABEL.exec(part) ?? [];
    if (!lead) return [];
    const topic = topicOfLabel(bold ?? bare ?? '');
    if (!topic && !/[:：]/.test(lead)) return [];
    const value = part.slice(lead.length).replace(/(?:\s?\\|\s\+|<br\s?\/?>)?\s*$/, '');
    const below = [line + 1, line + 2].find((at) => prose[at]?.trim());
    const next = (prose[below ?? -1] ?? '').slice(0, LONGEST_PHRASE);
    if (!value && topic === 'status' && below && !/^[#=]|[:：]/.test(next)) {
      return [{ topic, place: 'line', value: next.trim(), line: below, column: indentOf(next) }];
    }
    return [{ topic, place: 'line', value, line, column: start + lead.length }];
  });
}

/** A field's value as words: without quotes and markup, and with the rest of a folded YAML value. */
export function fieldText({ lines }: Outline, { place, value, line }: MetadataField): string {
  if (place !== 'front matter') return plain(value);
  if (value.startsWith('"')) return value.slice(1, -1).replace(/\\(["\\])/g, '$1');
  if (value.startsWith("'")) return value.slice(1, -1).replaceAll("''", "'");
  const parts = [value.replace(/^[>|][-+]?$/, '')];
  for (let next = line + 1; /^\s+[^\s#]/.test(lines[next] ?? ''); next++) parts.push(lines[next]?.trim() ?? '');
  return parts.join(' ').trim();
}

/** A field's value as a list, with its markup. Only front matter has real lists, in brackets or an item a line. */
export function fieldItems(outline: Outline, field: MetadataField): string[] {
  if (field.place !== 'front matter') return [field.value];
  const below = outline.lines.slice(field.line + 1, outline.frontMatter?.close);
  const lines = [field.value, ...takeWhile(below, (line) => /^(?:\s|- )/.test(line))].map((line) => line.trim());
  const joined = lines.join(' ');
  const items = /^\[.*\]$/.test(joined)
    ? (joined.slice(1, -1).match(/(?:"[^"]*"|'[^']*'|\{[^}]*\}|[^,])+/g) ?? [])
    : lines.map((line) => line.replace(/^- +|(?:^| +)# .*/g, ''));
  return items.map((item) => item.trim().replace(/^(["'])(.*)\1$/, '$2')).filter(Boolean);
}
