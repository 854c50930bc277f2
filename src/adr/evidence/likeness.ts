import type { EvidenceQuote } from './comment';
import { tokensOf, type QuotedFile } from './matching';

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
const LITERAL = /"[^"\n]*"(?!\s*:)|'[^'\n]*'(?!\s*:)|\b\d[\w.]*|\b(?:true|false)\b/g;
const ASSIGNMENT = /^([^=:\n(]*\w[^=:\n(]*)[=:](?![=:])[^\n]*$/;

/** What a statement is apart from its values: the name that it assigns to, or else its tokens without the literals. */
function statementOf(text: string): string {
  const target = ASSIGNMENT.exec(text.trim())?.[1];
  return tokensOf(target === undefined ? text.replace(LITERAL, '0') : `${target}=`).join(' ');
}

/** Whether a text is a quote with other values. A quote may begin in the middle of a line. */
export function isSameStatement(quote: string, text: string): boolean {
  const statement = statementOf(quote);
  return /\p{L}/u.test(statement) && ` ${statementOf(text)} `.includes(` ${statement} `);
}

/** The lines of a file that are most like a quote, the likeliest first. */
export function lookalikesIn(file: QuotedFile, old: EvidenceQuote): Lookalike[] {
  const wanted = new Set(tokensOf(old.quote));
  const names = [...wanted].filter((token) => /\p{L}/u.test(token));
  const lines = file.text.split(/\r\n?|\n/);
  const span = old.quote.split('\n').length;
  const scored = lines.flatMap((line, at) => {
    const text = lines.slice(at, at + span).join('\n');
    if (!line.trim() || text.length > 2000 || !names.some((name) => text.includes(name))) return [];
    const tokens = new Set(tokensOf(text));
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

/** What a quote has become, where there is no doubt: its file has that statement once, or still on the same line. */
export function successorAmong(lookalikes: readonly Lookalike[], old: EvidenceQuote): EvidenceQuote | undefined {
  const same = lookalikes.filter(({ sameStatement, quote }) => sameStatement && quote.path === old.path);
  return (same.length === 1 ? same[0] : same.find(({ quote }) => quote.from === old.from))?.quote;
}
