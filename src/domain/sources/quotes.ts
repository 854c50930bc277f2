import { parsePlace, tidyPath } from '../../util/paths';
import type { Quote } from '../deliberation/blocks';
import { MASK, sourceOf, type Excerpt } from './context';

/** A quote as a model gives it. */
export interface Citation {
  readonly path: string;
  readonly line: number;
  readonly text: string;
  readonly wouldChange?: boolean;
}

const SHORTEST = 12;
const AROUND_LINES = 2;
const AROUND_CHARACTERS = 240;

/** An excerpt without its white space, and where each remaining character stood. */
interface Squeezed {
  readonly text: string;
  readonly offsets: readonly number[];
  readonly lines: readonly number[];
}

interface QuoteMatch {
  readonly source: Excerpt;
  readonly start: number;
  readonly end: number;
  readonly from: number;
  readonly to: number;
}

const squeezedCache = new WeakMap<Excerpt, Squeezed>();

/** A model may spell a path its own way, or add the line to it. */
export const citedPath = ({ path }: Citation): string => tidyPath(parsePlace(path.trim()).path);

/** Looks a citation up in the text as sent, ignoring only differences of white space. */
export function checkQuote(citation: Citation, sources: readonly Excerpt[]): Quote {
  const path = citedPath(citation);
  const line = Math.max(1, Math.round(citation.line));
  const struck = (why: string): Quote => ({ path, from: line, to: line, text: citation.text, struck: why });

  const words = citation.text.replace(/\s+/g, '');
  if (words.length < SHORTEST) return struck('Too short to prove anything');
  // macOS stores an accent apart from its letter, and a model writes them as one.
  const inFile = sources.filter((source) => source.path.normalize() === path.normalize());
  if (inFile.length === 0) return struck('No such file was sent');
  const match = nearest(inFile, words, line);
  if (!match) return struck('These words are not in the file');

  const { source, start, end, from, to } = match;
  const reach = MASK.length - 1;
  if (source.text.slice(Math.max(0, start - reach), end + reach).includes(MASK)) {
    return struck('It spans a masked secret');
  }
  const role = citation.wouldChange && { role: 'problem' as const };
  return { ...sourceOf(source), ...role, from, to, text: source.text.slice(start, end), around: around(match) };
}

function nearest(sources: readonly Excerpt[], words: string, line: number): QuoteMatch | undefined {
  let best: QuoteMatch | undefined;
  for (const source of sources) {
    const { text, offsets, lines } = squeezed(source);
    for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + words.length)) {
      const last = at + words.length - 1;
      const [start = 0, end = 0, from = 0, to = 0] = [offsets[at], offsets[last], lines[at], lines[last]];
      if (!best || Math.abs(from - line) < Math.abs(best.from - line)) best = { source, start, end: end + 1, from, to };
    }
  }
  return best;
}

function squeezed(source: Excerpt): Squeezed {
  const cached = squeezedCache.get(source);
  if (cached) return cached;
  const offsets: number[] = [];
  const lines: number[] = [];
  let line = source.firstLine;
  for (const { 0: run, index } of source.text.matchAll(/\S+|\n/g)) {
    if (run === '\n') line++;
    else {
      for (let step = 0; step < run.length; step++) {
        offsets.push(index + step);
        lines.push(line);
      }
    }
  }
  const result = { text: source.text.replace(/\s+/g, ''), offsets, lines };
  squeezedCache.set(source, result);
  return result;
}

function around({ source: { text }, start, end }: QuoteMatch): string {
  const before = text
    .slice(Math.max(0, start - AROUND_CHARACTERS), start)
    .split('\n')
    .slice(-AROUND_LINES - 1);
  const after = text
    .slice(end, end + AROUND_CHARACTERS)
    .split('\n')
    .slice(0, AROUND_LINES + 1);
  return (before.join('\n') + text.slice(start, end) + after.join('\n')).replace(/^\n+/, '').trimEnd().toWellFormed();
}

/** `path:12` or `path:12-14`. */
export function placeOf({ path, from, to }: Pick<Quote, 'path' | 'from' | 'to'>): string {
  return from === to ? `${path}:${from}` : `${path}:${from}-${to}`;
}
