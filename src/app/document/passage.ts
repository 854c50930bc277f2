import type { Quote } from '../../domain/deliberation/blocks';

/** A place in a text, and which of the wordings stands there. */
export interface Passage {
  readonly start: number;
  readonly end: number;
  readonly wording: string;
}

/** Enough to reach past a repeated paragraph. */
const NEARBY_CHARACTERS = 1500;
/** A shared heading counts as this many shared words. */
const HEADING_WEIGHT = 8;

/**
 * Finds a quoted passage in a document that may have changed since it was `read`. It may stand as quoted or as one of
 * its `rewrites`. A sentence can occur several times and lines move, so copies are told apart by what surrounds them.
 */
export function findPassage(
  document: string,
  read: string,
  quote: Pick<Quote, 'text' | 'from'>,
  rewrites: readonly string[],
): Passage | 'changed' | 'ambiguous' {
  const wordings = [quote.text, ...rewrites].filter((wording) => wording.trim());
  const copies = occurrences(read, wordings).map((place) => ({ ...place, ...surroundings(read, place) }));
  const quoted = copies.find(({ start }) => read.slice(0, start).split('\n').length === quote.from) ?? copies[0];

  const candidates = occurrences(document, wordings).flatMap((place) => {
    const around = surroundings(document, place);
    const own = quoted ? likeness(around, quoted) : 0;
    const rival = Math.max(-1, ...copies.filter((copy) => copy !== quoted).map((copy) => likeness(around, copy)));
    return own < rival ? [] : { place, own, isCertain: own > rival };
  });
  const [best, second] = candidates.sort((a, b) => b.own - a.own);
  if (!best) return 'changed';
  return best.isCertain && best.own !== second?.own ? best.place : 'ambiguous';
}

export const withLineEndsOf = (document: string, text: string): string =>
  text.replace(/\r?\n/g, document.includes('\r\n') ? '\r\n' : '\n');

/** Where one wording holds another, the longer is the one that stands there. */
function occurrences(text: string, wordings: readonly string[]): Passage[] {
  const found: Passage[] = [];
  for (const wording of wordings.toSorted((a, b) => b.length - a.length)) {
    const written = withLineEndsOf(text, wording);
    const longer = [...found];
    for (let start = text.indexOf(written); start >= 0; start = text.indexOf(written, start + written.length)) {
      const end = start + written.length;
      if (!longer.some((other) => other.start < end && start < other.end)) found.push({ start, end, wording });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

interface Surroundings {
  /** Each with the nearest word first. */
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly heading: string;
}

function surroundings(text: string, { start, end }: Passage): Surroundings {
  const words = (from: number, to: number): string[] => text.slice(Math.max(0, from), to).match(/\S+/g) ?? [];
  const heading = text.lastIndexOf('\n#', start) + 1;
  return {
    before: words(start - NEARBY_CHARACTERS, start).reverse(),
    after: words(end, end + NEARBY_CHARACTERS),
    heading: /^#.*/.exec(text.slice(heading, heading + 200))?.[0].trim() ?? '',
  };
}

function likeness(a: Surroundings, b: Surroundings): number {
  const shared = (ours: readonly string[], theirs: readonly string[]): number => {
    const differs = ours.findIndex((word, index) => word !== theirs[index]);
    return differs < 0 ? ours.length : differs;
  };
  return shared(a.before, b.before) + shared(a.after, b.after) + (a.heading === b.heading ? HEADING_WEIGHT : 0);
}
