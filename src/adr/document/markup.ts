export type Format = 'markdown' | 'asciidoc' | 'rst';

const FORMATS: Readonly<Record<string, Format>> = {
  md: 'markdown',
  markdown: 'markdown',
  mdx: 'markdown',
  adoc: 'asciidoc',
  asciidoc: 'asciidoc',
  rst: 'rst',
};

const EXTENSION = new RegExp(`\\.(${Object.keys(FORMATS).join('|')})$`, 'i');

/** Undefined for a file that cannot be a record. */
export const formatOf = (path: string): Format | undefined => FORMATS[EXTENSION.exec(path)?.[1]?.toLowerCase() ?? ''];

/** No title, label or option is longer. Patterns see no more of a line, which bounds their backtracking. */
export const LONGEST_PHRASE = 600;

/** The marker of a list item, with the indent before it and the space after. */
export const BULLET = /^\s*(?:[-+•]|\*{1,5}|\.{1,5}|#\.|\d{1,3}[.)]|[a-zA-Z]\))\s+/;

/** The marker of the next item, such as "3." after "2.". */
export const nextMarker = (marker: string): string => marker.replace(/\d+/, (count) => String(Number(count) + 1));

/** The column of a line's first character, or -1 if it is blank. */
export const indentOf = (line = ''): number => line.search(/\S/);

const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

/** White space other than a single space. Replacing single spaces too would be most of the cost of reading a record. */
const ODD_SPACE = /\s{2,}|[^\S ]/g;

/** The words of a line, without the inline markup of any of the three formats. */
export function plain(line: string): string {
  const text = line.slice(0, LONGEST_PHRASE);
  if (!/[`*_[<\\&+]/.test(text)) return text.replace(ODD_SPACE, ' ').trim();
  return text
    .replace(/(?<!\\)!\[[^\]]*\]\([^)]*\)/g, '')
    .replace(/(?<!\\)\[((?:\\.|[^\]\\])*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1')
    .replace(/(?:link:|xref:|https?:)[^\s[]+\[([^\]]+)\]/g, '$1')
    .replace(/(?::\w+:)?`([^`<]+) <[^>]+>`_{0,2}/g, '$1')
    .split(/((?<!\\)`+[^`]+`+_{0,2})/)
    .map((part, index) => (index % 2 ? part.replace(/^`+|`+_*$/g, '') : withoutEmphasis(part)))
    .join('')
    .replace(ODD_SPACE, ' ')
    .trim();
}

function withoutEmphasis(text: string): string {
  return text
    .replace(/(?<!\\)<(https?:[^>]+)>/g, '$1')
    .replace(/(?<!\\)<\/?(?:a|b|i|u|em|strong|span|div|p|br|img|sup|sub|code|font|badge)\b[^>]*>/gi, '')
    .replace(/(?<![\\*])\*\*+|(?<![\\\p{L}\p{N}])[*_]+(?=\S)|(?<=[^\s\\])[*_]+(?![\p{L}\p{N}])/gu, '')
    .replace(/\\([^\p{L}\p{N}\s])/gu, '$1')
    .replace(/&(?:#(\d{1,4})|(\w+));/g, (all, code?: string, name?: string) =>
      code ? String.fromCodePoint(Number(code)) : (ENTITIES[name ?? ''] ?? all),
    );
}

const GAP =
  /^[\s>[({<*_]*(?:tbd|tbc|todo|…|\.\.\.|to be (?:decided|determined|written|filled in)(?: (?:once|when|after) (?:we have |it is )?(?:decided|the decision(?: is made)?)| later)?)[\s\])}>*_.…]*$/i;

/** Whether a line says only that something is still to be written, as "TBD" and "…" do. */
export const isGap = (line: string): boolean => GAP.test(line.slice(0, LONGEST_PHRASE).replace(BULLET, ''));

/**
 * Whether a line looks like a placeholder. That is enough to pass over it when reading, but not to remove it: people
 * put their own words in brackets too.
 */
export function isPlaceholder(line: string): boolean {
  const text = plain(line.replace(BULLET, '').replace(/^>\s*/, ''));
  return (
    !/[\p{L}\p{N}]/u.test(text) ||
    GAP.test(text) ||
    /^(?:\{.*\}|\[[^\]]*\]|<[^>]*>|(?:n\/a|none|pending|to be \w+ (?:once|when|after)\b[^.]{0,40})\W*)$/i.test(text) ||
    /^(?:chosen option|good|bad|neutral)\W+(?:because )?[{[]/i.test(text)
  );
}

export interface Cell {
  readonly text: string;
  /** The column where the text starts. */
  readonly at: number;
}

/** The cells of a table row, trimmed. */
export function cellsOf(row: string): Cell[] {
  let start = 0;
  const cells = row.split(/(?<!\\)\|/).map((raw) => {
    const text = raw.trim();
    const at = start + (text ? raw.indexOf(text) : Math.min(1, raw.length));
    start += raw.length + 1;
    return { text, at };
  });
  return cells.filter(({ text }, index) => text || (index > 0 && index < cells.length - 1));
}

/** In AsciiDoc, a line underlines a heading only if it is as long as the words above it, give or take one. */
export const underlinesInAsciidoc = (line: string, above: string): boolean =>
  /^\p{L}/u.test(above) && Math.abs(above.trimEnd().length - line.trimEnd().length) <= 1;

/** The line under a table's header. */
export const isRule = (line: string): boolean => line.includes('|') && line.includes('-') && /^[\s|:-]+$/.test(line);
