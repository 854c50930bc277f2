import { LINE_END } from '../../util/text';
import type { EvidenceQuote } from './comment';
import { codeTokens, type QuotedFile } from './matching';

/** Lines that may be what a changed quote has become. */
export interface Lookalike {
  readonly quote: EvidenceQuote;
  /** It is the same statement, and only a value differs. */
  readonly sameStatement: boolean;
  readonly score: number;
}

/** The share of their tokens that two texts must have in common. */
const RESEMBLANCE = 0.6;
const MOST_IN_A_FILE = 4;
const NUMBER = /\b\d[\w.]*|\b(?:true|false)\b/g;
const STRING = /"[^"\n]*"(?!\s*:)|'[^'\n]*'(?!\s*:)/g;
const ASSIGNMENT = /^([^=:\n(]*\w[^=:\n(]*)[=:](?![=:])[^\n]*$/;
const DECLARATION = /\b(?:const|static|final|define)\s|^[A-Z][A-Z\d_]+\s*=/;

/** The ways to leave a statement's values out: its numbers, its strings too, or all that it assigns. */
const WITHOUT_VALUES: readonly ((text: string) => string)[] = [
  (text) => text.replace(NUMBER, '0'),
  (text) => text.replace(STRING, '0').replace(NUMBER, '0'),
  (text) => text.trim().replace(ASSIGNMENT, '$1='),
];

/** Whether a text is a quote with other values. A quote may begin in the middle of a line. */
export function isSameStatement(quote: string, text: string): boolean {
  return WITHOUT_VALUES.some((strip) => {
    const [statement = '', other = ''] = [quote, text].map((each) => ` ${codeTokens(strip(each)).join(' ')} `);
    return /\p{L}/u.test(statement) && other.includes(statement);
  });
}

/** The lines of a file that are most like a quote, the likeliest first. */
export function lookalikesIn(file: QuotedFile, old: EvidenceQuote): Lookalike[] {
  const wanted = new Set(codeTokens(old.quote));
  const names = [...wanted].filter((token) => /\p{L}/u.test(token));
  const lines = file.text.split(LINE_END);
  const span = old.quote.split('\n').length;
  const scored = lines.flatMap((line, at) => {
    const text = lines.slice(at, at + span).join('\n');
    if (!line.trim() || text.length > 2000 || !names.some((name) => text.includes(name))) return [];
    const tokens = new Set(codeTokens(text));
    const score = (2 * [...tokens].filter((token) => wanted.has(token)).length) / (tokens.size + wanted.size);
    const sameStatement = isSameStatement(old.quote, text);
    return sameStatement || score >= RESEMBLANCE
      ? { from: at + 1, score: score + Number(sameStatement), sameStatement }
      : [];
  });
  const distance = ({ from }: { from: number }): number => Math.abs(from - old.from);
  // A line that still holds the quote is another copy of it, or is commented out.
  const copies = new Set(file.matches({ quote: old.quote, live: false }).map(({ from }) => from));
  return scored
    .filter(({ from }) => !copies.has(from))
    .sort((a, b) => b.score - a.score || distance(a) - distance(b))
    .slice(0, MOST_IN_A_FILE * 4)
    .flatMap(({ from, score, sameStatement }) => {
      const quote = file.quoteOfLines(from, from + span - 1, old.role);
      return quote && (quote.live || !old.live) ? { quote, sameStatement, score } : [];
    })
    .slice(0, MOST_IN_A_FILE);
}

/**
 * What a quote has become, where there is no doubt: the same statement on the same line, or just below it if that line
 * is commented out, or the one declaration of that constant. The same key elsewhere may belong to another section.
 */
export function successorIn(file: QuotedFile, old: EvidenceQuote): EvidenceQuote | undefined {
  const same = lookalikesIn(file, old).flatMap(({ sameStatement, quote }) => (sameStatement ? quote : []));
  const commented = file.matches({ quote: old.quote, live: false }).filter(({ live }) => !live);
  const lines = [old.from, ...commented.map(({ to }) => to + 1)];
  const isOnlyDeclaration = same.length === 1 && DECLARATION.test(old.quote);
  return isOnlyDeclaration ? same[0] : same.find(({ from }) => lines.includes(from));
}
