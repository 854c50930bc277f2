import { baseOf, parentOf } from '../../util/paths';
import { dateIn } from '../language/dates';

/** A record's path, taken apart: `directory/` + prefix + id + gap + slug + tail. */
export interface Name {
  readonly directory: string;
  readonly prefix: string;
  /** The number or the date with its counter, as written. Blank if there is none. */
  readonly id: string;
  readonly number?: number;
  readonly date?: string;
  readonly gap: string;
  readonly slug: string;
  /** The extension; for a record with a folder of its own, also the file's name, with `*` for the folder's. */
  readonly tail: string;
}

const ID = /^(?:\d{4}([-_.])[01]\d\1[0-3]\d|\d\d([-_.])\d\d\2\d{4}|\d{1,14})(?!\d|[a-zA-Z]{2})|^0\d{1,13}(?=[A-Z])/;
const COMPACT_DATE = /^(20\d\d|19\d\d)(0[1-9]|1[0-2])([0-3]\d)(?:\d{4}|\d{6})?$/;
const FOLDER_PAGE = /^(?:readme|_?index|adr|decision)\.\w+$/i;

export const RECORD_PREFIX = /(?:^|[^a-z])(?:m?adrs?|dr|decision)(?![a-z])/i;

export function nameOf(path: string): Name {
  const base = baseOf(path);
  const directory = parentOf(path);
  if (FOLDER_PAGE.test(base)) {
    const own = split(baseOf(directory), parentOf(directory), `/${base}`);
    const isYear = !own.slug && /^20\d\d$/.test(own.id);
    if (own.id && !isYear) return own;
  }
  const dot = base.lastIndexOf('.');
  if (/\d/.test(base) && base.slice(0, dot) === baseOf(directory)) {
    return split(baseOf(directory), parentOf(directory), `/*${base.slice(dot)}`);
  }
  return dot > 0 ? split(base.slice(0, dot), directory, base.slice(dot)) : split(base, directory, '');
}

function split(stem: string, directory: string, tail: string): Name {
  const lead = /^[\p{L}_ .-]{0,40}(?=\d)/u.exec(stem)?.[0];
  const digits = lead === undefined ? undefined : ID.exec(stem.slice(lead.length))?.[0];
  if (lead === undefined || !digits || !isPrefix(lead, digits, stem)) {
    const prefix = /^adrx*[-_ ]+/i.exec(stem)?.[0] ?? '';
    return { directory, prefix, id: '', gap: '', slug: stem.slice(prefix.length), tail };
  }
  const rest = stem.slice(lead.length + digits.length);
  const isDate = /\D/.test(digits) || COMPACT_DATE.test(digits);
  const counter = isDate ? (/^[-_.]\d{2,4}(?=[-_.]|$)/.exec(rest)?.[0] ?? '') : '';
  const [, gap = '', slug = ''] = /^([-_ .]*)(.*)/s.exec(rest.slice(counter.length)) ?? [];
  const date = isDate ? (dateIn(digits.replace(COMPACT_DATE, '$1-$2-$3').replaceAll('_', '-'))?.iso ?? '') : undefined;
  const number = isDate ? undefined : Number(digits);
  return { directory, prefix: lead, id: digits + counter, number, date, gap, slug, tail };
}

/** `adr-7` and `PAY-012` are numbered; `use-java-17` is not. */
function isPrefix(lead: string, digits: string, stem: string): boolean {
  const words = lead.split(/[-_ .]+/).filter(Boolean);
  if (words.length === 0 || digits.startsWith('0') || RECORD_PREFIX.test(words.at(-1) ?? '')) return true;
  const hasSlug = stem.length > lead.length + digits.length;
  return !/\p{Ll}/u.test(lead) || (words.length === 1 && digits.length > 2 && hasSlug);
}

/** A label such as "ADR-007" with the new record's number, padded as the old one was. */
export function renumbered(label: string, old: Name, { id, number }: Name): string {
  if (!id) return /\d/.test(label) ? '' : label;
  if (number === undefined) {
    return old.id && label.includes(old.id) ? label.replace(old.id, id) : label.replace(/\d[\d-]*\d/, id);
  }
  return label.replace(/\d+(?=\D*$)/, (digits) =>
    digits.startsWith('0') ? String(number).padStart(digits.length, '0') : String(number),
  );
}
