import { minBy } from 'es-toolkit';
import { commentsIn } from './code-comments';
import type { EvidenceQuote } from './comment';

/** Where a quote stands in a file. Offsets count from 0, and lines from 1. */
interface Match {
  readonly start: number;
  readonly end: number;
  readonly from: number;
  readonly to: number;
  readonly live: boolean;
}

export const LONGEST_QUOTE = 600;

/** Scripts that put no space between words have no word's edge to go by, so each of their characters is a token. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}_$])`;
const TOKEN = new RegExp(String.raw`${LETTER}+|\S`, 'gu');
const IS_WORD = new RegExp(`^${LETTER}`, 'u');
/** What would make a quote's last token part of something longer: `1000`, `100.5`, `100 * 2`, `postgres-15`. */
const COMES_AFTER = new RegExp(
  String.raw`(?<=${LETTER})-?${LETTER}+|(?<=\d)(?:\.\d+| ?(?:[*+/%-]|<<|\*\*) ?[\w(]+)|(?<=\d\.)\d+`,
  'uy',
);
/** The same for its first token. */
const COMES_BEFORE = new RegExp(String.raw`(?<=(${LETTER}{1,200}-?))(?=${LETTER})|(?<=(\d\.|-))(?=\d)`, 'uy');

export const codeTokens = (text: string): string[] => text.match(TOKEN) ?? [];

/** A file in which quotes are looked up. White space between tokens does not count, so reformatted code is the same. */
export class QuotedFile {
  private isComment?: (offset: number) => boolean;
  private lineStarts?: number[];

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  /** Every place that holds the quote as whole tokens, and as live code if it was live code. */
  matches({ quote, live }: Pick<EvidenceQuote, 'quote' | 'live'>): Match[] {
    // A quote of the greatest length was cut wherever the limit fell.
    const wasCut = quote.length === LONGEST_QUOTE;
    return this.occurrences(quote)
      .filter(([start, end]) => !this.before(start) && (wasCut || !this.after(end)))
      .map((range) => this.matchAt(...range))
      .filter((match) => match.live || !live);
  }

  /** The quote that a range makes once it is widened to whole tokens. */
  quoteAt(start: number, end: number, role: EvidenceQuote['role']): EvidenceQuote {
    for (let more = this.before(start); more; more = this.before(start)) start -= more.length;
    for (let more = this.after(end); more; more = this.after(end)) end += more.length;
    const { from, to, live } = this.matchAt(start, end);
    const quote = this.text.slice(start, end).replace(/\r\n?/g, '\n');
    return { path: this.path, from, to, quote, role, live, copies: this.matches({ quote, live }).length };
  }

  /** The quote for words that a speaker cited near a line. They may begin or end in the middle of a token. */
  quoteOfWords(words: string, line: number, role: EvidenceQuote['role']): EvidenceQuote | undefined {
    const matches = this.occurrences(words).map((range) => this.matchAt(...range));
    const match = nearestTo(line, matches);
    return match && this.quoteAt(match.start, match.end, role);
  }

  /** The quote that whole lines make, if they hold anything. */
  quoteOfLines(from: number, to: number, role: EvidenceQuote['role']): EvidenceQuote | undefined {
    const [start = this.text.length, end] = [this.starts()[from - 1], this.starts()[to]];
    const lines = this.text.slice(start, end);
    const first = start + lines.search(/\S/);
    const words = lines.trim().slice(0, LONGEST_QUOTE).trimEnd();
    return words ? this.quoteAt(first, first + words.length, role) : undefined;
  }

  private occurrences(quote: string): [start: number, end: number][] {
    const tokens = codeTokens(quote);
    const [first] = tokens;
    if (first === undefined) return [];
    const found: [number, number][] = [];
    for (let start = this.text.indexOf(first); start >= 0; start = this.text.indexOf(first, start + first.length)) {
      const end = this.endOf(tokens, start);
      if (end >= 0) found.push([start, end]);
    }
    return found;
  }

  private endOf(tokens: readonly string[], start: number): number {
    let at = start;
    for (const [index, token] of tokens.entries()) {
      const previous = at;
      while (/\s/.test(this.text.charAt(at))) at++;
      if (!this.text.startsWith(token, at)) return -1;
      if (index > 0 && at === previous && IS_WORD.test(token) && IS_WORD.test(tokens[index - 1] ?? '')) return -1;
      at += token.length;
    }
    return at;
  }

  private before(start: number): string {
    COMES_BEFORE.lastIndex = start;
    const [, word, number] = COMES_BEFORE.exec(this.text) ?? [];
    return word ?? number ?? '';
  }

  private after(end: number): string {
    COMES_AFTER.lastIndex = end;
    return COMES_AFTER.exec(this.text)?.[0] ?? '';
  }

  private matchAt(start: number, end: number): Match {
    const isComment = (this.isComment ??= commentsIn(this.path, this.text));
    const live = !isComment(start) || !isComment(end - 1);
    return { start, end, from: this.lineAt(start), to: this.lineAt(end - 1), live };
  }

  private starts(): number[] {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    return this.lineStarts;
  }

  private lineAt(offset: number): number {
    const starts = this.starts();
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}

export const nearestTo = (line: number, matches: readonly Match[]): Match | undefined =>
  minBy(matches, ({ from }) => Math.abs(from - line));
