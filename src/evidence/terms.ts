import { MASK } from '../domain/context';
import type { SearchResult } from '../engine/ports/folder';
import { pacer } from '../util/pace';

/** A word to look for. Its stem is in lower case, and is found within longer words and identifiers too. */
export interface Term {
  readonly word: string;
  readonly stem: string;
  readonly weight: number;
}

const MOST_TERMS = 16;
const CHARACTERS_READ = 4000;
/** Thai, Lao, Burmese, Khmer, Japanese and Chinese. */
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]/;

/** The words that every question has, and those that all code has. */
const COMMON = new Set(
  `about add adopt after again all also and any approach are because been before being best better between both but can
  choose could current currently decide decision does doing each either for from get good has have here how instead into
  its just keep like make more most move much must need new not now off one only option other our ours out over own rather
  same shall should some stay still such switch than that the their them then there these they this those too two use used
  using versus want was way well were what when where whether which while who why will with without would yet you your
  async await break case catch class const continue def default else export false file files final func function import int let null
  number private public require return self static string throw true try type undefined var void`.split(/\s+/),
);

/** The question and the options say what matters. The selection's own names fill the places that are left. */
export function termsOf(asked: readonly string[], selected = ''): Term[] {
  const share = CHARACTERS_READ / Math.max(asked.length, 1);
  const spoken = commonestFirst(
    asked.flatMap((text) => splitWords(text.slice(0, share))),
    1,
  );
  const names = commonestFirst(splitWords(selected.slice(0, CHARACTERS_READ)), 0.4);
  const fresh = names.filter(({ stem }) => !spoken.some((term) => term.stem === stem));
  return [...spoken.slice(0, MOST_TERMS - Math.min(fresh.length, 4)), ...fresh].slice(0, MOST_TERMS);
}

function splitWords(text: string): string[] {
  const spaced = text.replaceAll(MASK, ' ').replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/gu, ' ');
  // Only scripts that are written without spaces need the segmenter, which is slow to start.
  const pieces = UNSPACED.test(spaced)
    ? Array.from(new Intl.Segmenter(undefined, { granularity: 'word' }).segment(spaced), ({ segment }) => segment)
    : [spaced];
  return pieces
    .flatMap((piece) => piece.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])
    .filter((word) => word.length >= (/^\p{ASCII}+$/u.test(word) && !/^[a-z]\d/.test(word) ? 3 : 2))
    .filter((word) => !COMMON.has(word) && !/^\d+$/.test(word));
}

function commonestFirst(words: readonly string[], weight: number): Term[] {
  const counted = new Map<string, { word: string; count: number }>();
  for (const word of words) {
    const stem = word.replace(/(?<=[a-z]{4})(?:ies|ing|ed|es|(?<![isu])s|y|e)$|(?<=^[a-z]{2}[^isu])s$/, '');
    const seen = counted.get(stem);
    counted.set(stem, { word: seen?.word ?? word, count: (seen?.count ?? 0) + 1 });
  }
  return [...counted].sort(([, a], [, b]) => b.count - a.count).map(([stem, { word }]) => ({ word, stem, weight }));
}

export interface Ranking {
  /** The terms, weighed by how rare they are in this workspace. */
  readonly terms: readonly Term[];
  /** A first guess at each file that has a term in its text or its path. */
  readonly scores: ReadonlyMap<string, number>;
}

/** Ranks a whole workspace from a search alone, which is cheap enough for any number of files. */
export async function rank(asked: readonly Term[], paths: readonly string[], found: SearchResult): Promise<Ranking> {
  const holders = new Map<string, number>();
  for (const match of found.matches) for (const stem of match.terms) holders.set(stem, (holders.get(stem) ?? 0) + 1);
  const terms = asked.map((term) => ({
    ...term,
    weight: term.weight * Math.log(1 + (paths.length + 1) / ((holders.get(term.stem) ?? 0) + 1)),
  }));

  const weights = new Map(terms.map(({ stem, weight }) => [stem, weight]));
  const scores = new Map<string, number>();
  const pace = pacer();
  for (const match of found.matches) {
    scores.set(
      match.path,
      match.terms.reduce((sum, stem) => sum + (weights.get(stem) ?? 0), 0),
    );
    const pause = pace();
    if (pause) await pause;
  }
  // Stems hold only letters and digits, so they are safe in a pattern.
  const inName = new RegExp(terms.map(({ stem }) => stem).join('|') || '(?!)', 'gi');
  for (const path of paths) {
    for (const stem of new Set(path.match(inName))) {
      scores.set(path, (scores.get(path) ?? 0) + (weights.get(stem.toLowerCase()) ?? 0));
    }
    const pause = pace();
    if (pause) await pause;
  }
  return { terms, scores };
}

const USUAL_LENGTH = 4000;
const MOST_COUNTED = 50;
/** A shorter stem turns up inside other words by chance, as `rate` does in `generated`. */
const TELLING_LENGTH = 6;

export interface Relevance {
  readonly score: number;
  /** The words that the file holds, the weightiest first. */
  readonly words: string[];
}

/** A closer look at a file that has been read, after BM25: repeats count for less and less, and less in a long file. */
export function relevance(path: string, text: string, terms: readonly Term[]): Relevance {
  const [inName, inText] = [counter(path), counter(text)];
  const damping = 0.3 + (0.9 * text.length) / USUAL_LENGTH;
  const hits = terms
    .map(({ word, stem, weight }) => {
      const count = inText(stem);
      return { word, score: weight * ((2 * count) / (count + damping) + Math.min(inName(stem), 1)) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  return { score: hits.reduce((sum, { score }) => sum + score, 0), words: hits.map(({ word }) => word) };
}

/** Counts a stem's uses in a text. A short one must begin a word, or a part of an identifier. */
function counter(text: string): (stem: string) => number {
  const lower = text.toLowerCase();
  const beginsWord = (at: number): boolean => text[at] !== lower[at] || !/[a-z]{2}/.test(lower.slice(at - 1, at + 1));
  return (stem) => {
    let count = 0;
    for (let at = lower.indexOf(stem); at >= 0 && count < MOST_COUNTED; at = lower.indexOf(stem, at + stem.length)) {
      if (stem.length >= TELLING_LENGTH || beginsWord(at)) count++;
    }
    return count;
  };
}
