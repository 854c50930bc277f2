import { memoize } from 'es-toolkit';
import { LANGUAGES } from './languages';

/** A date as someone wrote it, and the means to write another in the same way. */
interface WrittenDate {
  readonly from: number;
  readonly to: number;
  /** Undefined when day and month cannot be told apart, as in 01/02/2024. */
  readonly iso: string | undefined;
  respell(iso: string): string;
}

const YEAR_FIRST = /(?<!\d)(\d{4})([-/._年])(\d\d?)([-/._月])(\d\d?)(?!\d)(日?)/;
const YEAR_LAST = /(?<!\d)(\d\d?)([-/.])(\d\d?)\2(\d{4})(?!\d)/;
const DAY_MONTH = /(?<!\d)(\d\d?)(?:st|nd|rd|th|er)?(\.?[ -](?:de |of )?)(\p{L}{3,12})(\.?,?[ -](?:de )?)(\d{4})/u;
const MONTH_DAY = /(?<!\p{L})(\p{L}{3,12})(\.? )(\d\d?)(?:st|nd|rd|th)?(,? )(\d{4})/u;

const isoOf = (year: string, month: string | number, day: string): string =>
  `${year}-${String(month).padStart(2, '0')}-${day.padStart(2, '0')}`;

/** The first date in a text. */
export function dateIn(text: string, languageCode = 'en'): WrittenDate | undefined {
  return yearFirst(text) ?? yearLast(text) ?? withMonthName(text, languageCode);
}

/** Whether a text is a date and nothing else. */
export function isDate(text: string, languageCode?: string): boolean {
  const date = dateIn(text, languageCode);
  return date?.from === 0 && date.to === text.length;
}

/** A text with its first date replaced, in the same spelling. */
export function withDate(text: string, iso: string, languageCode?: string): string {
  const old = dateIn(text, languageCode);
  return old ? text.slice(0, old.from) + old.respell(iso) + text.slice(old.to) : text;
}

type Speller = (year: string, month: string, day: string) => string;

function written(match: RegExpExecArray, iso: string | undefined, spell: Speller): WrittenDate {
  const respell = (other: string): string => spell(other.slice(0, 4), other.slice(5, 7), other.slice(8, 10));
  return { from: match.index, to: match.index + match[0].length, iso, respell };
}

function yearFirst(text: string): WrittenDate | undefined {
  const match = YEAR_FIRST.exec(text);
  if (!match) return undefined;
  const [, year = '', first, month = '', second, day = '', third] = match;
  const isPadded = !third || month.startsWith('0') || day.startsWith('0');
  const digits = (part: string): string => (isPadded ? part : String(Number(part)));
  return written(match, isoOf(year, month, day), (y, m, d) => `${y}${first}${digits(m)}${second}${digits(d)}${third}`);
}

function yearLast(text: string): WrittenDate | undefined {
  const match = YEAR_LAST.exec(text);
  if (!match) return undefined;
  const [, a = '', mark, b = '', year = ''] = match;
  if (Number(b) > 12) return written(match, isoOf(year, a, b), (y, m, d) => [m, d, y].join(mark));
  if (Number(a) > 12 || mark === '.') return written(match, isoOf(year, b, a), (y, m, d) => [d, m, y].join(mark));
  // The order is unknown, and a guess could write a wrong date. Everyone reads the ISO form alike.
  return written(match, undefined, isoOf);
}

function withMonthName(text: string, languageCode: string): WrittenDate | undefined {
  const dayFirst = DAY_MONTH.exec(text);
  const match = dayFirst ?? MONTH_DAY.exec(text);
  if (!match) return undefined;
  const [, a = '', first, b = '', second, year = ''] = match;
  const [day, name] = dayFirst ? [a, b] : [b, a];
  const isNamed = (month: string): boolean => month.toLowerCase().startsWith(name.toLowerCase());
  const language = [languageCode, ...LANGUAGES.map(({ code }) => code)].find((code) => monthNames(code).some(isNamed));
  if (!language) return undefined;
  const months = monthNames(language);
  const month = months.findIndex(isNamed);
  const length = months[month]?.length === name.length ? undefined : 3;
  return written(match, isoOf(year, month + 1, day), (y, m, d) => {
    const parts = [day.startsWith('0') ? d : String(Number(d)), months[Number(m) - 1]?.slice(0, length)];
    const [before, after] = dayFirst ? parts : parts.toReversed();
    return `${before}${first}${after}${second}${y}`;
  });
}

const monthNames = memoize((languageCode: string): string[] => {
  const format = new Intl.DateTimeFormat(languageCode, { month: 'long', timeZone: 'UTC' });
  return Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2000, month)));
});

/** Follows a template's hint, such as DD.MM.YYYY. */
export function dateByPattern(hint: string, date: string): string {
  const pattern = /(?:yyyy|mm|dd)([-./])(?:mm|dd)\1(?:yyyy|mm|dd)/i.exec(hint)?.[0] ?? 'yyyy-mm-dd';
  return pattern.replace(/yyyy/i, date.slice(0, 4)).replace(/mm/i, date.slice(5, 7)).replace(/dd/i, date.slice(8));
}
