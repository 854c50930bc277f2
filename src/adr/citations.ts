import { MARKUP_EXTENSION, MAY_CITE } from '../domain/sources/file-kinds';
import { groupBy } from '../util/group';
import { baseOf, parentOf } from '../util/paths';
import { LINE_END } from '../util/text';
import { nameOf } from './reading/name';
import type { AdrRecord } from './reading/record';

/** A place where code, a document or a commit message refers to a record. */
export interface AdrCitation {
  /** As written: `ADR-12`, or a file's name with whatever path stands before it. */
  readonly text: string;
  /** From 0. */
  readonly line: number;
  readonly column: number;
  /** Set when it cites by number. */
  readonly number?: number;
}

const CITATION = new RegExp(
  [
    String.raw`(?<![\w./-])[\w./-]{1,300}${MARKUP_EXTENSION}(?![\w-])`,
    String.raw`(?<![\p{L}\d])ADR[-_ #/]{0,2}(\d{1,6})(?![\d\p{L}]|[-.]\d)`,
  ].join('|'),
  'giu',
);
/** The rest of a list such as "ADR-0012/0013" or "ADR 012, 014". A leading zero tells these from other numbers. */
const NEXT_IN_LIST = /(?:\/|, ?| and | ?[&+] ?)(0\d{1,5})(?![\w-])/y;
const NUMBER_IN_NAME = /^adr[-_]?(\d{1,6})(?!\d)/i;

/**
 * Everything in a text that may cite a record. A document's name counts if it has a number or stands in an ADR folder,
 * and only `CitationResolver` can tell whether it is a record's.
 */
export function citationsIn(text: string): AdrCitation[] {
  if (!MAY_CITE.test(text)) return [];
  return text.split(LINE_END).flatMap((words, line) => (MAY_CITE.test(words) ? citationsInLine(words, line) : []));
}

function citationsInLine(words: string, line: number): AdrCitation[] {
  const found: AdrCitation[] = [];
  for (const { 0: text, 1: digits, index: column } of words.matchAll(CITATION)) {
    if (digits === undefined) {
      // A web address leads to some other project's records as often as to this one's.
      if (!text.startsWith('//') && /\d|adr/i.test(text)) found.push({ text, line, column });
      continue;
    }
    found.push({ text, line, column, number: Number(digits) });
    NEXT_IN_LIST.lastIndex = column + text.length;
    for (let next = NEXT_IN_LIST.exec(words); next?.[1]; next = NEXT_IN_LIST.exec(words)) {
      found.push({ text: next[1], line, column: NEXT_IN_LIST.lastIndex - next[1].length, number: Number(next[1]) });
    }
  }
  return found;
}

/** Finds the records that citations mean, and what has replaced them. */
export class CitationResolver {
  private readonly byPath: ReadonlyMap<string, AdrRecord>;
  private readonly byName: ReadonlyMap<string, AdrRecord[]>;
  private readonly byNumber: ReadonlyMap<string, AdrRecord[]>;
  private readonly directories: ReadonlySet<string>;
  private readonly replacedBy = new Map<string, Set<string>>();

  constructor(records: readonly AdrRecord[]) {
    this.byPath = new Map(records.map((record) => [record.path, record]));
    this.byName = groupBy(records, ({ path }) => fileNameOf(path));
    this.byNumber = groupBy(records, ({ path }) => String(nameOf(path).number));
    this.directories = new Set(records.map(({ path }) => baseOf(parentOf(path))).filter(Boolean));
    // Teams often write the link in only one of the two records.
    for (const { path, links } of records) {
      for (const { kind, path: other } of links) {
        if (other === undefined || kind === 'related') continue;
        const [older, newer] = kind === 'supersedes' ? [other, path] : [path, other];
        this.replacedBy.set(older, (this.replacedBy.get(older) ?? new Set<string>()).add(newer));
      }
    }
  }

  /**
   * The records that a citation in the file `from` means. Where several folders use its number, the nearest wins. More
   * than one is left only if they are equally near.
   */
  resolve({ text, number }: AdrCitation, from = ''): readonly AdrRecord[] {
    const candidates =
      (number === undefined ? this.byName.get(fileNameOf(text)) : this.byNumber.get(`${number}`)) ?? [];
    if (candidates.length < 2) return candidates;
    const exact = candidates.filter(({ path }) => `/${path}`.endsWith(`/${text.replace(/^[./]+/, '')}`));
    return nearest(exact.length > 0 ? exact : candidates, from);
  }

  /** Whether it plainly cites a record, and there is no such record. Other documents have numbers in their names too. */
  isMissing(citation: AdrCitation): boolean {
    const { text, number } = citation;
    if (this.byPath.size === 0 || this.resolve(citation).length > 0) return false;
    if (number !== undefined || NUMBER_IN_NAME.test(baseOf(text))) return true;
    return this.directories.has(baseOf(parentOf(text))) && Boolean(nameOf(text).id) && !/template/i.test(text);
  }

  /** The binding records that replace a part of one which otherwise still holds. */
  amendersOf({ path, binds }: AdrRecord): AdrRecord[] {
    const newer = binds ? [...(this.replacedBy.get(path) ?? [])] : [];
    return newer.flatMap((other) => this.byPath.get(other) ?? []).filter((other) => other.binds);
  }

  /** The records that now stand in place of a superseded one, at the end of however long a chain. */
  successorsOf(record: AdrRecord): AdrRecord[] {
    const chain = new Set([record]);
    for (const { path, status } of chain) {
      if (status !== 'superseded') continue;
      for (const next of this.replacedBy.get(path) ?? []) chain.add(this.byPath.get(next) ?? record);
    }
    return [...chain].filter((other) => other !== record && other.status !== 'superseded');
  }
}

/** With its folder for a record that has one to itself, such as `0007-queue/README.md`. */
function fileNameOf(path: string): string {
  return path
    .split('/')
    .slice(nameOf(path).tail.startsWith('/') ? -2 : -1)
    .join('/')
    .toLowerCase();
}

/** Those that share the most folders with a file, and of those the least deep. */
function nearest(records: readonly AdrRecord[], from: string): AdrRecord[] {
  const own = from.split('/');
  const distances = records.map(({ path }) => {
    const steps = path.split('/');
    const shared = steps.findIndex((step, at) => step !== own[at]);
    return steps.length - 100 * (shared < 0 ? steps.length : shared);
  });
  const least = distances.reduce((a, b) => Math.min(a, b));
  return records.filter((_, at) => distances[at] === least);
}

/** A record's short name: `ADR-12`, or its file's name if it has no number. */
export function labelOf({ path }: Pick<AdrRecord, 'path'>): string {
  const { number } = nameOf(path);
  return number === undefined ? baseOf(path) : `ADR-${number}`;
}
