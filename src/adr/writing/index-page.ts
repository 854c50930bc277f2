import type { FileEdit, Folder } from '../../engine/ports/folder';
import { baseOf, isWithin, parentOf, pathBetween } from '../../util/paths';
import { edited, insertion, replacement, type LineEdit } from '../document/edit';
import { readFiles } from '../document/file';
import { BULLET, cellsOf, formatOf, indentOf, LONGEST_PHRASE, nextMarker, plain } from '../document/markup';
import { outlineOf, type Outline } from '../document/outline';
import { asUrl, fromUrl, syntaxOf } from '../document/syntax';
import { isDate, withDate } from '../language/dates';
import type { StatedStatus } from '../language/languages';
import { languageOf } from '../language/vocabulary';
import type { AdrCollection } from '../reading/find';
import { nameOf, renumbered } from '../reading/name';
import type { AdrRecord } from '../reading/record';
import { statusIn, statusOfFolder } from '../reading/status';
import { leadOf } from '../reading/title';
import type { AdrMetadata, Series } from './naming';
import { valueWithStatus } from './status-edits';

const INDEX_NAME =
  /^(?:\d*[-_])?(?:readme|index|toc|summary|sidebar|overview|log|nav)\.|(?:^|[-_])(?:adrs?|decisions?)[-_.]/i;
const GENERATED = /do not (?:edit|modify)|auto-?generated/i;
const TARGET = /\]\(([^)\s#]+)|(?:xref|link):([^[\s#]+)|^ +(?:[^<]*<)?([^\s:<>]+)>?\s*$/;

/** A line of an index that links to a record. */
interface Entry {
  readonly line: number;
  readonly target: string;
  readonly record: AdrRecord;
  /** The record's place in its series. */
  readonly age: number;
}

/** A record's name as any link to it has it, with or without extension and directories. */
function keyOf(path: string): string {
  const { prefix, id, gap, slug } = nameOf(formatOf(path) ? path : `${path.replace(/\/$|\.html$/, '')}.md`);
  return prefix + id + gap + slug;
}

function indexCandidates({ records, templates, paths }: AdrCollection, directory: string): string[] {
  const kept = new Set([...records.map((record) => record.path), ...templates]);
  return paths.filter((other) => {
    const isNear = isWithin(directory, parentOf(other)) || /adr|decision/i.test(baseOf(other));
    return isNear && formatOf(other) && INDEX_NAME.test(baseOf(other)) && !kept.has(other);
  });
}

/** The record that was saved, which gains an entry if it has none. */
interface IndexUpdate extends AdrMetadata {
  /** The path that its entry may still link to. */
  readonly movedFrom?: string;
  /** The records that it supersedes. */
  readonly superseded: readonly string[];
}

/** Brings each list, table or toctree of a series' records up to date. */
export async function indexEdits(
  folder: Folder,
  collection: AdrCollection,
  series: Series,
  update: IndexUpdate,
): Promise<FileEdit[]> {
  const files = await readFiles(folder, indexCandidates(collection, series.directory));
  return files.flatMap(({ path, text }) => {
    if (GENERATED.test(text.slice(0, 500))) return [];
    const index = outlineOf(path, text);
    const edits = entryEdits(index, series, update);
    return edits.length > 0 ? [{ path, before: text, after: edited(index, edits) }] : [];
  });
}

function entryEdits(index: Outline, series: Series, update: IndexUpdate): LineEdit[] {
  const { path, movedFrom = path, superseded } = update;
  const linked = linkedLines(index);
  const statuses = new Map([
    [keyOf(movedFrom), update.status],
    ...superseded.map((old) => [keyOf(old), 'superseded'] as const),
  ]);
  const edits = linked.flatMap(({ line, target, key }) => {
    const old = index.lines[line] ?? '';
    const hasMoved = key === keyOf(movedFrom) && movedFrom !== path;
    const relinked = hasMoved ? old.replace(target, () => targetLike(index, target, movedFrom, path)) : old;
    const text = withEntryStatus(index, relinked, statuses.get(key));
    return text === old ? [] : [replacement(line, text)];
  });
  if (linked.some(({ key }) => key === keyOf(movedFrom) || key === keyOf(path))) return edits;

  const others = series.records.filter((record) => record.path !== path && record.path !== movedFrom);
  const ages = new Map(others.map((record, age) => [keyOf(record.path), { record, age }]));
  const entries = linked.flatMap(({ line, target, key }) => {
    const known = ages.get(key);
    return known ? [{ line, target, ...known }] : [];
  });
  // A README that points at a record or two is no index.
  const listsMost = new Set(entries.map(({ age }) => age)).size > others.length / 2;
  const isIndex = listsMost && (entries.length > 1 || parentOf(index.path) === series.directory);
  return isIndex ? [...edits, newEntry(index, entries, update)] : edits;
}

/** An entry with another status, if it has a cell or an ending that is a status and no more. */
function withEntryStatus(index: Outline, entry: string, status: StatedStatus | undefined): string {
  const link = LINK.exec(entry);
  const at = (link?.index ?? entry.length) + (link?.[0].length ?? 0);
  const places = BULLET.test(entry) ? [{ text: entry.slice(at), at }] : cellsOf(entry);
  const place = places.find(({ text }) => {
    const word = statusIn(text);
    return word && !word.isLoose && !/[\p{L}\p{N}]/u.test(text.slice(0, word.from) + text.slice(word.to));
  });
  if (!place || !status) return entry;
  const value = valueWithStatus({ value: place.text, place: 'cell' }, status, languageOf(index.sections));
  return entry.slice(0, place.at) + value + entry.slice(place.at + place.text.length);
}

function linkedLines({ lines, prose, format }: Outline): { line: number; target: string; key: string }[] {
  return lines.flatMap((text, line) => {
    const isEntry = format === 'rst' || BULLET.test(prose[line] ?? '') || prose[line]?.includes('|');
    const target = isEntry ? TARGET.exec(text.slice(0, LONGEST_PHRASE))?.slice(1).find(Boolean) : undefined;
    return target ? [{ line, target, key: keyOf(fromUrl(target)) }] : [];
  });
}

function newEntry(index: Outline, all: readonly Entry[], metadata: AdrMetadata): LineEdit {
  // An index that is grouped by status takes the record in its own group.
  const group = index.sections.find(
    ({ heading }) => statusOfFolder(heading.split(' ', 1)[0] ?? '') === metadata.status,
  );
  const grouped = all.filter(({ line }) => group && line >= group.body && line < group.end);
  const entries = grouped.length > 0 ? grouped : all;
  const newest = entries.reduce((a, b) => (b.age > a.age ? b : a));
  const text = entryLike(index, newest, metadata);
  if (group && grouped.length === 0) return insertion(group.body, ['', text]);

  const isNewestFirst = entries[0] === newest && entries[1] !== undefined && entries[1].line - newest.line <= 2;
  const indent = (line: number): number => indentOf(index.lines[line]);
  let after = newest.line + 1;
  while (indent(after) > indent(newest.line)) after++;
  return insertion(isNewestFirst ? newest.line : after, [text]);
}

/**
 * A link's target for `path`, spelled as `target` spells `neighbour`: from a site's root, say, or with no extension.
 * If the two records are in different folders, it is a plain relative path.
 */
function targetLike(index: Outline, target: string, neighbour: string, path: string): string {
  const [old, fresh] = [nameOf(neighbour), nameOf(path)];
  const isRst = index.format === 'rst';
  const spelled = (words: string): string => (isRst ? words : words.replace(/[^\p{L}\p{N}\p{M}]/gu, asUrl));
  if (old.directory !== fresh.directory || old.tail !== fresh.tail) {
    return spelled(pathBetween(index.path, isRst ? path.replace(/\.rst$/i, '') : path));
  }
  const oldKey = keyOf(neighbour);
  return target.replace(/[^/]+/g, (step) =>
    fromUrl(step).includes(oldKey) ? spelled(fromUrl(step).replace(oldKey, () => keyOf(path))) : step,
  );
}

/** A whole link. In Markdown it may have brackets in its label, and a tooltip. */
const LINK = /\[((?:\\.|\[[^[\]\\]*\]|[^\]\\])*)\]\(([^)\s]+)(?: "[^"]*")?\)|((?:xref|link):)([^[\s]+)\[([^\]]*)\]/;

/** An entry for the new record, modelled on another's. Its link, number, title, date and status change; the rest goes. */
function entryLike(index: Outline, { line, target, record }: Entry, metadata: AdrMetadata): string {
  const sample = index.lines[line] ?? '';
  const { path, status = 'accepted', date } = metadata;
  const [old, name] = [nameOf(record.path), nameOf(path)];
  const newTarget = targetLike(index, target, record.path, path);
  const syntax = syntaxOf(index);
  const inTable = !BULLET.test(sample) && sample.includes('|');
  const title = syntax.text(metadata.title).replace(/(?<!\\)\|/g, inTable ? '\\|' : '|');
  if (index.format === 'rst') return sample.replace(/\S.*/, () => newTarget);

  const rewritten = (fragment: string, isLabel: boolean): string => {
    const words = plain(fragment);
    if (!words) return fragment;
    if (words.includes(keyOf(record.path))) return fragment.replace(keyOf(record.path), () => keyOf(path));
    if (isDate(words)) return withDate(words, date);
    if (/^\W?\p{L}{0,12}[-# ]{0,2}\d[\d-]*\W?$/u.test(words) && !/^(?:#|PR)/.test(words)) {
      return renumbered(fragment, old, name);
    }
    if (isLabel || words.toLowerCase().includes(record.title.toLowerCase())) {
      return renumbered(leadOf(words, old), old, name) + title;
    }
    const word = statusIn(words);
    return word && word.from < 4
      ? valueWithStatus({ value: words.slice(word.from, word.to), place: 'cell' }, status, languageOf(index.sections))
      : '';
  };
  const relinked = (fragment: string): string | undefined => {
    const [, label, to, macro, macroTo, macroLabel = ''] = LINK.exec(fragment) ?? [];
    if (!(to ?? macroTo)?.startsWith(target)) return undefined;
    return macro
      ? `${macro}${newTarget}[${rewritten(macroLabel, true)}]`
      : `[${rewritten(label ?? '', true)}](${newTarget})`;
  };

  if (inTable) {
    const cells = cellsOf(sample);
    const values = cells.map(({ text }) => relinked(text) ?? rewritten(text, false));
    const spare = values.findIndex((value, at) => value === '' && cells[at]?.text);
    if (!values.some((value) => value.includes(title)) && spare >= 0) values[spare] = title;
    return cells.reduceRight(
      (row, { at, text }, column) =>
        row.slice(0, at) + (values[column] ?? '').padEnd(text.length) + row.slice(at + text.length),
      sample,
    );
  }
  const [marker = ''] = BULLET.exec(sample) ?? [];
  const link = LINK.exec(sample);
  const before = sample.slice(marker.length, link?.index);
  const tail = sample.slice((link?.index ?? 0) + (link?.[0].length ?? 0), LONGEST_PHRASE).trimEnd();
  const [joint = ''] = /^[\s:(*_–—-]*/.exec(tail) ?? [];
  const closing = /[(*_]/.test(joint) ? (/[)*_]*$/.exec(tail.slice(joint.length))?.[0] ?? '') : '';
  const rest = tail.slice(joint.length, tail.length - closing.length);
  const own = relinked(sample) ?? syntax.link(metadata.title, fromUrl(newTarget));
  const remark = rewritten(rest, !own.includes(title) && statusIn(rest)?.from !== 0);
  const lead = /\d/.test(before) ? renumbered(before, old, name) : before;
  return nextMarker(marker) + lead + own + (remark || !rest ? joint + remark + closing : '');
}
