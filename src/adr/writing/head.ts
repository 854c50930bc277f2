import { edited, valueEdits } from '../document/edit';
import { fieldsOf, fieldText, type MetadataField } from '../document/fields';
import { isPlaceholder, isRule, plain } from '../document/markup';
import { bodySections, outlineOf, titleSection, type Outline } from '../document/outline';
import { scalar, syntaxOf, type Syntax } from '../document/syntax';
import { dateByPattern, dateIn, isDate, withDate } from '../language/dates';
import type { Language, StatedStatus } from '../language/languages';
import { nameOf, renumbered, type Name } from '../reading/name';
import { statusIn } from '../reading/status';
import { leadOf } from '../reading/title';
import { valueWithStatus, statusFields } from './status-edits';
import type { Sample, Style } from './style';

/** What a new record says about itself. */
export interface AdrMetadata {
  readonly name: Name;
  readonly title: string;
  /** Undefined for a team that writes none. */
  readonly status: StatedStatus | undefined;
  /** YYYY-MM-DD */
  readonly date: string;
}

const NUMBER_SLOT =
  /\{+[^{}]*(?:num|id|N{3}|X{3})[^{}]*\}+|[[<](?:number|id|N+|X+)[\]>]|NUMBER|Y{4}MMDD(?:-N+)?|N{3,}|X{3,}/i;

/** The label and number before the title, as the latest records have them. */
function titleLead({ latest, model }: Style, name: Name, read: (outline: Outline) => string | undefined): string {
  const newest = latest.find(({ outline }) => read(outline));
  const old = newest ? nameOf(newest.path) : name;
  const template = read(model.outline) ?? '';
  const number = template.startsWith('NUMBER') ? String(name.number ?? name.id) : name.id;
  const heading = newest ? read(newest.outline) : template.replace(NUMBER_SLOT, number).replace(/title/i, 'Words');
  return renumbered(leadOf(heading ?? '', old), old, name).replace(/(?<=[\p{L}\d])$/u, ': ');
}

export const titleLine = (style: Style, { name, title }: AdrMetadata, syntax: Syntax): string =>
  titleLead(style, name, (outline) => titleSection(outline)?.heading) + syntax.text(title);

/** A draft whose heading has the number of the path that it is moving to. */
export function withNumberOf(newPath: string, path: string, text: string): string {
  const outline = outlineOf(path, text);
  const section = titleSection(outline);
  const [old, name] = [nameOf(path), nameOf(newPath)];
  const lead = leadOf(section?.heading ?? '', old);
  if (!section || !/\d/.test(lead) || old.id === name.id) return text;
  const words = (outline.lines[section.line] ?? '')
    .replace(/^[#=]+\s*/, '')
    .replace(lead, () => renumbered(lead, old, name));
  return edited(outline, [
    { from: section.start, to: section.body, lines: syntaxOf(outline).heading(section.level, words) },
  ]);
}

/** The value for one of the model's fields, or undefined if we have none to give. */
export function valueFor(
  field: MetadataField,
  style: Style,
  metadata: AdrMetadata,
  syntax: Syntax,
  language: Language,
): string | undefined {
  const { name, title, status, date } = metadata;
  const inFrontMatter = field.place === 'front matter';
  const quoted = inFrontMatter && /^["']/.test(field.value);
  const isPeer = ({ topic, place }: MetadataField): boolean => topic === field.topic && place === field.place;
  const peers = (sample: Sample): MetadataField[] =>
    (field.topic === 'status' ? statusFields(sample.outline) : fieldsOf(sample.outline)).filter(isPeer);
  const written = style.latest.flatMap((sample) =>
    peers(sample)
      .slice(0, 1)
      .map((peer) => ({ ...peer, name: nameOf(sample.path) })),
  );

  switch (field.topic) {
    case 'status': {
      if (!status) return undefined;
      const clean = [...written, field]
        .map((peer) => ({ ...peer, value: bareStatus(peer.value) }))
        .filter(({ value }) => value);
      const sample = clean.find(({ value }) => statusIn(value)?.status === status) ?? clean[0] ?? field;
      return withDate(valueWithStatus(sample, status, language), date, language.code);
    }
    case 'date': {
      const sample = [...written, field].map(({ value }) => dateIn(value, language.code)).find(Boolean);
      const spelled = sample?.respell(date) ?? dateByPattern(field.value, date);
      return quoted ? scalar(spelled, true) : spelled;
    }
    case 'title': {
      if (!inFrontMatter) return syntax.text(title).replaceAll('|', field.place === 'cell' ? '\\|' : '|');
      if (style.latest.length > 0 && written.length === 0 && titleSection(style.model.outline)) return undefined;
      const stated = (outline: Outline): string | undefined =>
        fieldsOf(outline)
          .filter(isPeer)
          .map((peer) => fieldText(outline, peer))[0];
      return scalar(titleLead(style, name, stated) + title, quoted);
    }
    case 'id': {
      const [sample] = written;
      const label = sample
        ? renumbered(sample.value.replace(/(?<=\d)-\p{L}[\p{L}-]*/u, ''), sample.name, name)
        : name.id;
      return name.id && label ? label : undefined;
    }
    default:
      return undefined;
  }
}

/** A status with its markup, without what one record says about itself. Blank for a menu. */
function bareStatus(value: string): string {
  const word = statusIn(value);
  if (!word) return '';
  if (/^(?:!\[|image:|<)/.test(value)) return value;
  const [before = ''] =
    /[*_`"']*(?:\p{Extended_Pictographic}\uFE0F? )?[*_`"']*$/u.exec(value.slice(0, word.from)) ?? [];
  const closing = Array.from(before.replace(/[^*_`"']/g, ''))
    .reverse()
    .join('');
  const rest = value.slice(word.to + closing.length);
  const isOnlyDated = dateIn(rest) && !/\p{L}/u.test(rest);
  return before + value.slice(word.from, word.to) + closing + (isOnlyDated ? rest : '');
}

const NOTICE = /SPDX|copyright|licen[sc]e|markdownlint|prettier/i;

/**
 * All that stands above the first section: the model's own lines with our values in them. A line that we cannot fill
 * stays only if every record has it, so neither a placeholder nor another record's author is carried over.
 */
export function headLines(style: Style, metadata: AdrMetadata, syntax: Syntax, language: Language): string[] {
  const { outline } = style.model;
  const { lines, prose, frontMatter } = outline;
  const end = bodySections(outline)[0]?.start ?? lines.length;
  const title = titleSection(outline);
  const others = style.latest.filter((sample) => sample !== style.model).map((sample) => new Set(sample.outline.lines));
  const isConstant = (line: number): boolean =>
    others.length > 0 && others.every((other) => other.has(lines[line] ?? ''));

  const stray = statusFields(outline).filter(({ place }) => place === 'section');
  const fields = [...fieldsOf(outline), ...stray].filter(({ line }) => line < end);
  const values = fields.flatMap((field): [MetadataField, string][] => {
    if (outline.format === 'asciidoc' && field.value === '{status}') return [[field, field.value]];
    const value = valueFor(field, style, metadata, syntax, language);
    const width = field.place === 'cell' ? field.value.length : 0;
    if (value !== undefined) return [[field, value.padEnd(width)]];
    if (field.place === 'cell') {
      return [[field, /^(?:n\/a|none|-)$/i.test(field.value) ? field.value : ' '.repeat(width)]];
    }
    return fields.some((other) => other !== field && other.line === field.line) ? [[field, '']] : [];
  });
  const filled = new Map(valueEdits(outline, values).map(({ from, lines: [text = ''] }) => [from, text]));

  return lines.slice(0, end).flatMap((text, line) => {
    if (title && line >= title.start && line < title.body) {
      return line === title.line ? syntax.heading(title.level, titleLine(style, metadata, syntax)) : [];
    }
    const field = fields.find((other) => other.line === line);
    const inFrontMatter = frontMatter && line >= frontMatter.open && line <= frontMatter.close;
    const value = filled.get(line);
    if (value !== undefined) {
      return [
        inFrontMatter
          ? value.slice(0, value.length - text.length + (field?.column ?? 0) + (field?.value.length ?? 0))
          : value.replace(/\s*<!--.*/, ''),
      ];
    }
    if (inFrontMatter) {
      const isFence = line === frontMatter.open || line === frontMatter.close;
      const isSetting =
        field &&
        field.topic !== 'people' &&
        !isPlaceholder(fieldText(outline, field)) &&
        field.value &&
        isConstant(line);
      return isFence || isSetting ? [text] : [];
    }
    if (!text.trim()) return [''];
    // Without the line that opens their admonition, indented fields would be shown as code.
    if (/^(?:!!!|\.\. \w+::) /.test(text) && [line + 1, line + 2].some((below) => filled.has(below))) return [text];
    if (/^\s*(?:\||\+[-=]|\[cols)/.test(text) || isRule(text) || isRule(lines[line + 1] ?? '')) return [text];
    if (/^\.\. _.*\d:$/.test(text)) return [renumbered(text, nameOf(style.model.path), metadata.name)];
    if (!prose[line]?.trim()) return isConstant(line) && isInNotice(outline, line) ? [text] : [];
    if (isDate(plain(text), language.code)) return [withDate(text, metadata.date, language.code)];
    const isPersonal = field?.topic === 'people' || (outline.format === 'asciidoc' && text.includes('@'));
    return isConstant(line) && !isPersonal && !isPlaceholder(field?.value ?? text) && !/\]\(#|contents/i.test(text)
      ? [text]
      : [];
  });
}

/** Whether a line belongs to a comment that is a licence notice or an order to a linter. */
function isInNotice({ lines, prose }: Outline, line: number): boolean {
  const isComment = (at: number): boolean => !!lines[at]?.trim() && !prose[at]?.trim();
  let [from, to] = [line, line];
  while (isComment(from - 1) && !lines[from]?.startsWith('<!--')) from--;
  while (isComment(to + 1) && !lines[to]?.includes('-->')) to++;
  const comment = lines.slice(from, to + 1).join('\n');
  return NOTICE.test(comment) && comment.includes('<!--') === comment.includes('-->');
}
