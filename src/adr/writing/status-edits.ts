import { capitalised } from '../../util/text';
import {
  edited,
  insertion,
  paragraphAfter,
  removal,
  valueEdits,
  withValues,
  type LineEdit,
  type NewValue,
} from '../document/edit';
import { fieldsOf, type MetadataField } from '../document/fields';
import { BULLET, isGap, isPlaceholder, plain } from '../document/markup';
import { bodySections, outlineOf, titleSection, type Outline, type Section } from '../document/outline';
import { scalar, syntaxOf } from '../document/syntax';
import { dateIn } from '../language/dates';
import type { Language, StatedStatus } from '../language/languages';
import {
  languageOf,
  languageOfStatus,
  relationWords,
  saysInPart,
  statusWords,
  termFor,
  topicOfLabel,
  wordFor,
  type Relation,
} from '../language/vocabulary';
import { linksOf } from '../reading/links';
import { readRecord } from '../reading/record';
import { statusIn, statusStatements } from '../reading/status';
import { mainLevel } from './sections';

// Changes to a record's status and its links to others. Each leaves every other byte alone.

/** A badge or an HTML component, in which only the word may change. */
const isWidget = (value: string): boolean => /!\[|image:|<[a-z][\w-]* /i.test(value);

/** `words` in the letter case of `sample`. */
function casedLike(sample: string, words: string): string {
  const [initial = ''] = /\p{L}/u.exec(sample) ?? [];
  if (initial === initial.toLowerCase()) return words.toLowerCase();
  return sample === sample.toUpperCase() ? words.toUpperCase() : words;
}

/** The word for a status, in the language and letter case of the word that it replaces. */
const wordLike = (old: string, status: StatedStatus, language: Language): string =>
  casedLike(old, wordFor(status, languageOfStatus(old, language) ?? language));

/** A value with another status in it. Whatever stands around the word stays, unless it is a template's menu. */
export function valueWithStatus(
  { value, place }: Pick<MetadataField, 'value' | 'place'>,
  status: StatedStatus,
  language: Language,
): string {
  const word = statusIn(value);
  if (word?.status === status && !word.isLoose && !/[{}]/.test(value)) return value;
  if (!word || (!isWidget(value) && /^\W*[{[]/.test(value) && !/^\W*\[x\]/i.test(value))) {
    const [listed] = statusWords(value);
    const fresh = listed ? wordLike(value.slice(listed.from, listed.to), status, language) : wordFor(status, language);
    return place === 'front matter' ? scalar(fresh.toLowerCase(), value) : fresh;
  }
  if (word.isLoose && saysInPart(value) && status === 'superseded') {
    // "Partly superseded by B" stays true, so the new status goes before it.
    const fresh = wordLike(value.slice(word.from, word.to), status, language);
    if (place === 'front matter') return scalar(fresh, value);
    const rest = value.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());
    return `${/^\P{L}*\p{Lu}/u.test(value) ? capitalised(fresh) : fresh}; ${rest}`;
  }
  const words = isWidget(value) ? statusWords(value).filter((other) => other.status === word.status) : [word];
  return words.reduceRight((text, { from, to }) => {
    // An emoji stood for the old status.
    const before = text.slice(0, from).replace(/\p{Extended_Pictographic}\uFE0F? ?(?=[*_]*$)/u, '');
    return before + wordLike(text.slice(from, to), status, language) + text.slice(to);
  }, value);
}

/** In AsciiDoc, `* Status: {status}` only shows the attribute that has the status. */
export const echoesAttribute = ({ format }: Outline, { value }: MetadataField): boolean =>
  format === 'asciidoc' && value === '{status}';

/** The fields that hold the status, or that would if they were filled in. */
export function statusFields(outline: Outline): MetadataField[] {
  const fields = fieldsOf(outline);
  const stated = statusStatements(outline, fields).map(({ field }) => field);
  const labelled = fields.filter((field) => field.topic === 'status' && !echoesAttribute(outline, field));
  const firstLine = labelled.find(({ place }) => place === 'section');
  const unfilled = labelled.filter(
    (field) => !statusIn(field.value) && (field.place !== 'section' || field === firstLine),
  );
  const isStated = (field: MetadataField): boolean => stated.some(({ place }) => place === field.place);
  // Any other line of a Status section is its author's remark.
  const isOpen = ({ value, place }: MetadataField): boolean =>
    place !== 'section' ||
    isGap(value) ||
    statusWords(value).length > 1 ||
    topicOfLabel(value) === 'status' ||
    /^\p{L}+$/u.test(plain(value));
  return [...stated, ...unfilled.filter((field) => !isStated(field) && isOpen(field))];
}

export function withStatus(path: string, text: string, status: StatedStatus): string {
  const outline = outlineOf(path, text);
  const language = languageOf(outline.sections);
  const fields = statusFields(outline);
  if (fields.length === 0) return edited(outline, [addedStatus(outline, wordFor(status, language))]);
  const values = fields.map((field): NewValue => [field, valueWithStatus(field, status, language)]);
  return withValues(outline, values);
}

/** Sets the status and removes what was said of the old one: a remark on its line, or the text below in its section. */
export function withStatusAlone(path: string, text: string, status: StatedStatus, today: string): string {
  const outline = outlineOf(path, withStatus(path, text, status));
  const stated = statusFields(outline).filter(({ value }) => !isWidget(value));
  const bare = stated.map((field): NewValue => {
    const end = statusIn(field.value)?.to ?? field.value.length;
    const [, closing = '', remark = ''] = /^([*_`"']*)(.*)/.exec(field.value.slice(end)) ?? [];
    const date = dateIn(remark);
    const lead = date && /^[\s*_:,–—-]*(?:\p{L}{1,3} )?\(?$/u.exec(remark.slice(0, date.from))?.[0];
    const when = date && lead ? lead + date.respell(today) + (lead.endsWith('(') ? ')' : '') : '';
    const relation = relationWords(remark).find((word) => word.relation === 'supersedes');
    const quote = field.place === 'front matter' && !closing ? (/^["']/.exec(field.value)?.[0] ?? '') : '';
    const kept = relation ? `, ${remark.slice(relation.from)}` : quote;
    return [field, field.value.slice(0, end) + closing + when + kept];
  });
  const last = stated.findLast(({ place }) => place === 'section')?.line ?? Infinity;
  const fields = fieldsOf(outline);
  const superseding = linksOf(outline, fields).filter(({ kind }) => kind === 'supersedes');
  const isLink = ({ line, value }: MetadataField): boolean =>
    /\]\(|xref:|link:|:doc:|>`/.test(value) || superseding.some((link) => link.line === line);
  const remarks = fields.filter(
    (field) => field.topic === 'status' && field.place === 'section' && field.line > last && !isLink(field),
  );
  const removals = remarks.map(({ line }) => removal(outline.lines[line - 1]?.trim() ? line : line - 1, line + 1));
  return edited(outline, [...valueEdits(outline, bare), ...removals]);
}

const statusSection = (outline: Outline): Section | undefined =>
  bodySections(outline).find(({ topic }) => topic === 'status');

/** A record that states no status gets one beside its other metadata, or else a section. */
function addedStatus(outline: Outline, word: string): LineEdit {
  const { frontMatter, lines } = outline;
  const label = termFor('status', languageOf(outline.sections));
  const section = statusSection(outline);
  if (section) return paragraphAfter(outline, section.body, section.body, [word]);
  if (frontMatter) {
    const isToml = lines[frontMatter.open]?.startsWith('+');
    const value = word.toLowerCase();
    return insertion(frontMatter.open + 1, [isToml ? `status = "${value}"` : `status: ${value}`]);
  }
  const bullet = fieldsOf(outline).find(({ topic, line }) => topic && BULLET.test(lines[line] ?? ''));
  if (bullet) return insertion(bullet.line, [lineLike(outline, bullet, label, word)]);
  return afterHead(outline, [...syntaxOf(outline).heading(mainLevel(outline), label), '', word]);
}

/** Another line of metadata, with the bullet and the emphasis of one that is there. */
function lineLike({ lines }: Outline, { line, column }: MetadataField, label: string, value: string): string {
  const lead = (lines[line] ?? '').slice(0, column);
  return `${lead.replace(/\p{L}[\p{L} -]*/u, label).trimEnd()} ${value}`;
}

function afterHead(outline: Outline, lines: readonly string[]): LineEdit {
  const from = titleSection(outline)?.body ?? (outline.frontMatter ? outline.frontMatter.close + 1 : 0);
  const next = bodySections(outline)[0];
  return paragraphAfter(outline, from, next ? next.start : from, lines);
}

/** The field that a record keeps for a relation, if a link can stand there. */
const fieldFor = (outline: Outline, relation: Relation): MetadataField | undefined =>
  fieldsOf(outline).find(({ topic, place }) => topic === relation && place !== 'front matter');

/** Says how a record relates to another, in the field that is kept for it or else beside the status. */
export function withRelation(path: string, text: string, relation: Relation, link: string): string {
  const outline = outlineOf(path, text);
  const label = termFor(relation, languageOf(outline.sections));
  const kept = fieldFor(outline, relation);
  if (kept) return withValues(outline, [[kept, isPlaceholder(kept.value) ? link : `${kept.value}, ${link}`]]);
  const section = statusSection(outline);
  if (section) return edited(outline, [paragraphAfter(outline, section.body, section.ownEnd, [`${label} ${link}`])]);
  const bullet = fieldsOf(outline).find(
    (field) => field.topic === 'status' && BULLET.test(outline.lines[field.line] ?? ''),
  );
  const edit = bullet
    ? insertion(bullet.line + 1, [lineLike(outline, bullet, label, link)])
    : afterHead(outline, [`${label} ${link}`]);
  return edited(outline, [edit]);
}

/** Marks a record as superseded, with a link to its successor in the status itself where that can hold one. */
export function withSuccessor(path: string, text: string, link: string): string {
  if (readRecord(path, text).status === 'superseded') return withRelation(path, text, 'supersededBy', link);
  const outline = outlineOf(path, withStatus(path, text, 'superseded'));
  const visible = statusFields(outline).find(
    ({ place, value }) => place !== 'front matter' && place !== 'attribute' && !isWidget(value),
  );
  const word = visible && statusIn(visible.value);
  const hasOwnField = fieldFor(outline, 'supersededBy') !== undefined;
  if (hasOwnField || !visible || !word) return withRelation(path, outline.text, 'supersededBy', link);

  const { value } = visible;
  const old = value.slice(word.from, word.to);
  const likeliest = languageOf(outline.sections);
  const label = casedLike(old, termFor('supersededBy', languageOfStatus(old, likeliest) ?? likeliest));
  // A link cannot stand inside emphasis in reStructuredText, so it follows the closing marks.
  const [, closing = '', rest = ''] = /^([*_`]*)(.*)/.exec(value.slice(word.to)) ?? [];
  return withValues(outline, [[visible, `${value.slice(0, word.from)}${label}${closing} ${link}${rest}`]]);
}
