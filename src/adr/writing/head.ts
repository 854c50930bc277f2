import { edited, valueEdits, type NewValue } from '../document/edit';
import { fieldsOf, fieldText, type MetadataField } from '../document/fields';
import { isPlaceholder, isRule, plain } from '../document/markup';
import { bodySections, outlineOf, titleSection, type Outline } from '../document/outline';
import { isQuoted, scalar, syntaxOf } from '../document/syntax';
import { dateByPattern, dateIn, isDate, withDate } from '../language/dates';
import { languageOf } from '../language/vocabulary';
import { nameOf, renumbered, type Name } from '../reading/name';
import { statusIn } from '../reading/status';
import { leadOf } from '../reading/title';
import type { AdrMetadata } from './naming';
import { echoesAttribute, statusFields, valueWithStatus } from './status-edits';
import type { Style } from './style';

const NUMBER_SLOT =
  /\{+[^{}]*(?:num|id|N{3}|X{3})[^{}]*\}+|[[<](?:number|id|N+|X+)[\]>]|NUMBER|Y{4}MMDD(?:-N+)?|N{3,}|X{3,}/i;

/** The label and number before the title, as the latest records have them in their heading, or where `read` looks. */
export function titleLead(
  { latest, example }: Style,
  name: Name,
  read = (outline: Outline): string | undefined => titleSection(outline)?.heading,
): string {
  const newest = latest.find(read);
  const old = newest ? nameOf(newest.path) : name;
  const template = read(example) ?? '';
  const number = template.startsWith('NUMBER') ? String(name.number ?? name.id) : name.id;
  const heading = newest ? read(newest) : template.replace(NUMBER_SLOT, number).replace(/title/i, 'Words');
  return renumbered(leadOf(heading ?? '', old), old, name).replace(/(?<=[\p{L}\d])$/u, ': ');
}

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

/** The value for one of the example's fields, or undefined if we have none to give. */
export function valueFor(field: MetadataField, style: Style, metadata: AdrMetadata): string | undefined {
  const { path, title, status, date } = metadata;
  const { example, latest } = style;
  const name = nameOf(path);
  const language = languageOf(example.sections);
  const inFrontMatter = field.place === 'front matter';
  const sameFieldIn = (outline: Outline): MetadataField | undefined => {
    const fields = field.topic === 'status' ? statusFields(outline) : fieldsOf(outline);
    return fields.find(({ topic, place }) => topic === field.topic && place === field.place);
  };
  const written = latest.flatMap((outline) => sameFieldIn(outline)?.value ?? []);

  switch (field.topic) {
    case 'status': {
      if (!status) return undefined;
      const samples = [...written, field.value].map(bareStatus).filter(Boolean);
      const value = samples.find((sample) => statusIn(sample)?.status === status) ?? samples[0] ?? field.value;
      return withDate(valueWithStatus({ ...field, value }, status, language), date, language.code);
    }
    case 'date': {
      const sample = [...written, field.value].map((value) => dateIn(value, language.code)).find(Boolean);
      const spelled = sample?.respell(date) ?? dateByPattern(field.value, date);
      return inFrontMatter && isQuoted(field.value) ? scalar(spelled, field.value) : spelled;
    }
    case 'title': {
      const text = syntaxOf(example).text(title);
      if (!inFrontMatter) return field.place === 'cell' ? text.replaceAll('|', '\\|') : text;
      if (latest.length > 0 && written.length === 0 && titleSection(example)) return undefined;
      const statedTitle = (outline: Outline): string | undefined => {
        const stated = sameFieldIn(outline);
        return stated && fieldText(outline, stated);
      };
      return scalar(titleLead(style, name, statedTitle) + title, field.value);
    }
    case 'id': {
      const newest = latest.find(sameFieldIn);
      const sample = written[0]?.replace(/(?<=\d)-\p{L}[\p{L}-]*/u, '') ?? '';
      const label = newest ? renumbered(sample, nameOf(newest.path), name) : name.id;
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
  const closing = (before.match(/[*_`"']/g) ?? []).reverse().join('');
  const rest = value.slice(word.to + closing.length);
  const isOnlyDated = dateIn(rest) && !/\p{L}/u.test(rest);
  return before + value.slice(word.from, word.to) + closing + (isOnlyDated ? rest : '');
}

/**
 * All that stands above the first section: the example's own lines with our values in them. A line that we cannot fill
 * stays only if every record has it, so neither a placeholder nor another record's author is carried over.
 */
export function headLines(style: Style, metadata: AdrMetadata): string[] {
  const { example } = style;
  const { lines, prose, frontMatter } = example;
  const name = nameOf(metadata.path);
  const syntax = syntaxOf(example);
  const { code } = languageOf(example.sections);
  const end = bodySections(example)[0]?.start ?? lines.length;
  const title = titleSection(example);
  const others = style.latest.filter((other) => other !== example).map((other) => new Set(other.lines));
  const unlabelled = statusFields(example).filter(({ place }) => place === 'section');
  const fields = [...fieldsOf(example), ...unlabelled].filter(({ line }) => line < end);
  const filled = filledFields(fields, style, metadata);

  return lines.slice(0, end).flatMap((text, line) => {
    if (title && line >= title.start && line < title.body) {
      const words = titleLead(style, name) + syntax.text(metadata.title);
      return line === title.line ? syntax.heading(title.level, words) : [];
    }
    const field = fields.find((other) => other.line === line);
    const withValues = filled.get(line);
    const isInEveryRecord = others.length > 0 && others.every((other) => other.has(text));
    if (frontMatter && line >= frontMatter.open && line <= frontMatter.close) {
      if (!field) return line === frontMatter.open || line === frontMatter.close ? [text] : [];
      const comment = text.slice(field.column + field.value.length);
      if (withValues !== undefined) return [withValues.slice(0, withValues.length - comment.length)];
      const isSetting = field.topic !== 'people' && field.value && !isPlaceholder(fieldText(example, field));
      return isSetting && isInEveryRecord ? [text] : [];
    }
    if (withValues !== undefined) return [withValues.replace(/\s*<!--.*/, '')];
    if (!text.trim()) return [''];
    // Without the line that opens their admonition, indented fields would be shown as code.
    if (/^(?:!!!|\.\. \w+::) /.test(text) && [line + 1, line + 2].some((below) => filled.has(below))) return [text];
    if (/^\s*(?:\||\+[-=]|\[cols)/.test(text) || isRule(text) || isRule(lines[line + 1] ?? '')) return [text];
    if (/^\.\. _.*\d:$/.test(text)) return [renumbered(text, nameOf(example.path), name)];
    if (!prose[line]?.trim()) return isInEveryRecord && isInNotice(example, line) ? [text] : [];
    if (isDate(plain(text), code)) return [withDate(text, metadata.date, code)];
    const isPersonal = field?.topic === 'people' || (example.format === 'asciidoc' && text.includes('@'));
    const isContents = /\]\(#|contents/i.test(text);
    return isInEveryRecord && !isPersonal && !isContents && !isPlaceholder(field?.value ?? text) ? [text] : [];
  });
}

/** The example's lines that take our values, by line number. A field that we cannot fill is emptied if its line stays. */
function filledFields(fields: readonly MetadataField[], style: Style, metadata: AdrMetadata): Map<number, string> {
  const values = fields.flatMap((field): NewValue[] => {
    const value = echoesAttribute(style.example, field) ? field.value : valueFor(field, style, metadata);
    if (field.place === 'cell') {
      const empty = /^(?:n\/a|none|-)$/i.test(field.value) ? field.value : '';
      return [[field, (value ?? empty).padEnd(field.value.length)]];
    }
    const sharesLine = fields.some((other) => other !== field && other.line === field.line);
    return value !== undefined || sharesLine ? [[field, value ?? '']] : [];
  });
  return new Map(valueEdits(style.example, values).map(({ from, lines: [text = ''] }) => [from, text]));
}

const NOTICE = /SPDX|copyright|licen[sc]e|markdownlint|prettier/i;

/** Whether a line belongs to a comment that is a licence notice or an order to a linter. */
function isInNotice({ lines, prose }: Outline, line: number): boolean {
  const isComment = (at: number): boolean => !!lines[at]?.trim() && !prose[at]?.trim();
  let [from, to] = [line, line];
  while (isComment(from - 1) && !lines[from]?.startsWith('<!--')) from--;
  while (isComment(to + 1) && !lines[to]?.includes('-->')) to++;
  const comment = lines.slice(from, to + 1).join('\n');
  return NOTICE.test(comment) && comment.includes('<!--') === comment.includes('-->');
}
