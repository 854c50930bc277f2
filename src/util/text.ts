/** Embeddings, overrides and isolates. They make text read in another order than it is written. */
const DIRECTION_CONTROLS = /[\u202A-\u202E\u2066-\u2069]/g;

export const LINE_END = /\r\n?|\n/;

export const withoutDirectionControls = (text: string): string => text.replace(DIRECTION_CONTROLS, '');

export const oneLine = (text: string): string =>
  withoutDirectionControls(text)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

/** "1 quote", "3 quotes". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** "a, b and c". */
export const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

export const isUnderACent = (usd: number): boolean => usd > 0 && usd < 0.005;

export const dollars = (usd: number): string => (isUnderACent(usd) ? 'under $0.01' : `$${usd.toFixed(2)}`);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Whether two names differ only in letter case and white space. */
export const sameName = (a: string, b: string): boolean => oneLine(a).toLowerCase() === oneLine(b).toLowerCase();

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export const amount = (n: number): string => compact.format(Math.round(n));

/** YYYY-MM-DD, on the user's own calendar. */
export function isoDate(ms: number): string {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** One line of at most `length` characters. */
export function shorten(text: string, length: number): string {
  const line = oneLine(text);
  return line.length <= length
    ? line
    : `${line
        .slice(0, length - 1)
        .toWellFormed()
        .trimEnd()}…`;
}

/** "90 seconds", "3 minutes". */
export const elapsed = (seconds: number): string =>
  seconds < 120 ? counted(seconds, 'second') : counted(Math.floor(seconds / 60), 'minute');
