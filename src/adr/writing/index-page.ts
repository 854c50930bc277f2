import type { Folder } from '../../engine/ports/folder';
import { edited, insertion, type FileEdit } from '../document/edit';
import { BULLET, cellsOf, formatOf, LONGEST_PHRASE, nextMarker, plain } from '../document/markup';
import { outlineOf, type Outline } from '../document/outline';
import { asUrl, fromUrl, syntaxOf } from '../document/syntax';
import { dateIn } from '../language/dates';
import { baseOf, isWithin, parentOf, pathBetween } from '../paths';
import type { AdrCollection } from '../reading/find';
import { nameOf, renumbered } from '../reading/name';
import type { AdrRecord } from '../reading/record';
import { statusIn, statusOfFolder } from '../reading/status';
import { leadOf } from '../reading/title';
import type { AdrMetadata } from './head';
import type { Series } from './next';
import { languageOfOutline, restated } from './restate';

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

/** Adds a new record to each list, table or toctree that lists the others of its series. */
export async function indexEdits(
  folder: Folder,
  collection: AdrCollection,
  series: Series,
  path: string,
  metadata: AdrMetadata,
): Promise<FileEdit[]> {
  const kept = new Set([...collection.records.map((record) => record.path), ...collection.templates]);
  const candidates = collection.paths.filter((other) => {
    const isNear = isWithin(series.directory, parentOf(other)) || /adr|decision/i.test(baseOf(other));
    return isNear && formatOf(other) && INDEX_NAME.test(baseOf(other)) && !kept.has(other);
  });
  const ages = new Map(series.records.map((record, age) => [keyOf(record.path), { record, age }]));
  const edits = candidates.map(async (index) => {
    const file = await folder.read(index);
    if ('problem' in file || GENERATED.test(file.text.slice(0, 500))) return [];
    const outline = outlineOf(index, file.text);
    const linked = linkedLines(outline);
    const entries = linked.flatMap(({ line, target }) => {
      const known = ages.get(keyOf(fromUrl(target)));
      return known ? [{ line, target, ...known }] : [];
    });
    // A README that points at a record or two is no index.
    const listsMost = new Set(entries.map(({ age }) => age)).size > series.records.length / 2;
    const isBeside = parentOf(index) === series.directory;
    if (
      !listsMost ||
      (entries.length < 2 && !isBeside) ||
      linked.some(({ target }) => keyOf(fromUrl(target)) === keyOf(path))
    ) {
      return [];
    }
    return [{ path: index, before: file.text, after: withEntry(index, outline, entries, path, metadata) }];
  });
  return (await Promise.all(edits)).flat();
}

function linkedLines({ lines, prose, format }: Outline): { line: number; target: string }[] {
  return lines.flatMap((text, line) => {
    const isEntry = format === 'rst' || BULLET.test(prose[line] ?? '') || prose[line]?.includes('|');
    const target = isEntry ? TARGET.exec(text.slice(0, LONGEST_PHRASE))?.slice(1).find(Boolean) : undefined;
    return target ? [{ line, target }] : [];
  });
}

function withEntry(
  index: string,
  outline: Outline,
  all: readonly Entry[],
  path: string,
  metadata: AdrMetadata,
): string {
  // An index that is grouped by status takes the record in its own group.
  const group = outline.sections.find(
    ({ heading }) => statusOfFolder(heading.split(' ', 1)[0] ?? '') === metadata.status,
  );
  const grouped = all.filter(({ line }) => group && line >= group.body && line < group.end);
  const entries = grouped.length > 0 ? grouped : all;
  const newest = entries.reduce((a, b) => (b.age > a.age ? b : a));
  const text = entryLike(outline, newest, path, targetLike(index, newest, path), metadata);
  if (group && grouped.length === 0) return edited(outline, [insertion(group.body, ['', text])]);

  const isNewestFirst = entries[0] === newest && entries[1] !== undefined && entries[1].line - newest.line <= 2;
  const indent = (line: number): number => outline.lines[line]?.search(/\S/) ?? -1;
  let after = newest.line + 1;
  while (indent(after) > indent(newest.line)) after++;
  return edited(outline, [insertion(isNewestFirst ? newest.line : after, [text])]);
}

/** A neighbour's link is spelled as an entry's is, be that from a site's root or with no extension. Any other is relative. */
function targetLike(index: string, { target, record }: Entry, path: string): string {
  const [old, fresh] = [nameOf(record.path), nameOf(path)];
  const isRst = formatOf(index) === 'rst';
  const spelled = (words: string): string => (isRst ? words : words.replace(/[^\p{L}\p{N}\p{M}]/gu, asUrl));
  if (old.directory !== fresh.directory || old.tail !== fresh.tail) {
    return spelled(pathBetween(index, isRst ? path.replace(/\.rst$/i, '') : path));
  }
  const oldKey = keyOf(record.path);
  return target.replace(/[^/]+/g, (step) =>
    fromUrl(step).includes(oldKey) ? spelled(fromUrl(step).replace(oldKey, () => keyOf(path))) : step,
  );
}

const LINK = /\[((?:\\.|[^\]\\])*)\]\(([^)\s]+)\)|((?:xref|link):)([^[\s]+)\[([^\]]*)\]/;

/** The newest entry, with each thing that it says of its record said of the new one, and the rest left out. */
function entryLike(
  outline: Outline,
  { line, target, record }: Entry,
  path: string,
  newTarget: string,
  metadata: AdrMetadata,
): string {
  const sample = outline.lines[line] ?? '';
  const { name, status, date } = metadata;
  const old = nameOf(record.path);
  const syntax = syntaxOf(outline);
  const inTable = !BULLET.test(sample) && sample.includes('|');
  const title = syntax.text(metadata.title).replace(/(?<!\\)\|/g, inTable ? '\\|' : '|');
  const newKey = keyOf(path);
  if (outline.format === 'rst') return sample.replace(/\S.*/, () => newTarget);

  const rewritten = (fragment: string, isLabel: boolean): string => {
    const words = plain(fragment);
    const when = dateIn(words);
    if (!words) return fragment;
    if (words.includes(keyOf(record.path))) return fragment.replace(keyOf(record.path), () => newKey);
    if (when && when.to - when.from === words.length) return when.respell(date);
    if (/^\W?\p{L}{0,12}[-# ]{0,2}\d[\d-]*\W?$/u.test(words) && !/^(?:#|PR)/.test(words)) {
      return renumbered(fragment, old, name);
    }
    if (isLabel || words.toLowerCase().includes(record.title.toLowerCase())) {
      return renumbered(leadOf(words, old), old, name) + title;
    }
    const word = statusIn(words);
    return word && word.from < 4
      ? restated({ value: words.slice(word.from, word.to), place: 'cell' }, status, languageOfOutline(outline))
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
      (row, { at, text }, index) =>
        row.slice(0, at) + (values[index] ?? '').padEnd(text.length) + row.slice(at + text.length),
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
