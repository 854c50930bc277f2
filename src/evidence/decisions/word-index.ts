import type { AdrRecord } from '../../adr/reading/record';
import { rarity, termFrequency } from '../ranking/bm25';
import { splitWords, stemOf } from '../ranking/words';

/** Words that occur in any sentence or program. With only a few records, they could still look rare. */
const FILLER = new Set(
  `about after again all also an and any are as at be because been before being both but by can could do does each for
  from get had has have he here how if in into is it its just keep let like make may more most much must new no not now
  of off on one only or other our out over own same shall she should so some such than that the their them then there
  these they this those to too two up us use used using want was we were what when where whether which while who why will
  with without would yet you your adr decision md src js ts async await break case catch class const continue def default
  else export false fn func function import int nil none null number private public return self static string throw true
  try type undefined var void`.split(/\s+/),
);

/** ASCII letters and digits, and any character of another script. */
const RUN = /[\da-zA-Z\u0080-\uffff]+/g;

/** The limit of the cache of runs. It is several times the words of a large project's records. */
const MOST_RUNS = 130_000;

/** Gives each stem a small number, so that texts can be kept and compared as lists of numbers. */
class Vocabulary {
  private readonly ids = new Map<string, number>();
  /** The stems of each run of letters. Nearly every run has been seen before. */
  private readonly runs = new Map<string, readonly number[]>();

  get size(): number {
    return this.ids.size;
  }

  /** Undefined for a filler word. */
  idOf(word: string): number | undefined {
    if (FILLER.has(word)) return undefined;
    const stem = stemOf(word);
    if (!this.ids.has(stem)) this.ids.set(stem, this.ids.size);
    return this.ids.get(stem);
  }

  idsIn(text: string): number[] {
    const found: number[] = [];
    for (const run of text.match(RUN) ?? []) {
      let ids = this.runs.get(run);
      if (!ids) {
        if (this.runs.size >= MOST_RUNS) this.runs.clear();
        ids = splitWords(run).flatMap((word) => this.idOf(word) ?? []);
        this.runs.set(run, ids);
      }
      for (const id of ids) found.push(id);
    }
    return found;
  }
}

/** A text, and how much its words count. */
export type WeightedText = readonly [text: string, weight: number];

export interface WordMatch {
  /** BM25 over the whole record, for single words and for pairs of neighbours, and over its title. */
  readonly words: number;
  readonly pairs: number;
  readonly title: number;
  /** About 1 for a word that is in this record's title and in no other record. Less is a match by chance. */
  readonly strength: number;
  /** The share of the query's words that the record has, with the rare ones counting for more. */
  readonly coverage: number;
}

export interface WordSearch {
  /** The records that have any of the words. */
  readonly matches: Map<AdrRecord, WordMatch>;
  /** The words of a record's text that were asked for, the most telling first. */
  sharedWords(record: AdrRecord, text: string): string[];
}

interface Entry {
  /** The record's stems in order. */
  readonly stems: Int32Array;
  readonly title: ReadonlySet<number>;
}

/** The stems that were asked for, and their pairs. */
interface Asked {
  /** By stem. Zero for one that was not asked for. */
  readonly weights: Float64Array;
  /** For each stem, the stems that follow it somewhere in the query, each with the number of that pair. */
  readonly followers: readonly (ReadonlyMap<number, number> | undefined)[];
  /** By the number of the pair. */
  readonly pairCounts: readonly number[];
}

/** How much a shared word says, by where the record has it. */
const PROMINENCE = { title: 1, decision: 0.4, elsewhere: 0.15 };

const damped = (count: number): number => (count > 1 ? 1 + Math.log(count) : count);

/**
 * The wording of all records. It scans them all for a query, because an index of every pair of words would take far
 * longer to build than all the scans that it saves. Stems are kept as numbers, since maps of strings take about a third
 * longer.
 */
export class WordIndex {
  private readonly vocabulary = new Vocabulary();
  private readonly entries = new Map<AdrRecord, Entry>();
  /** By stem: how many records have it, and the last one that did. */
  private readonly holders: number[] = [];
  private readonly lastHolder: number[] = [];
  private totalLength = 0;
  private last?: { readonly key: string; readonly found: WordSearch };

  /** Add every record before the first search. */
  add(record: AdrRecord, text: string): void {
    const stems = new Int32Array(this.vocabulary.idsIn(text));
    this.entries.set(record, { stems, title: new Set(this.vocabulary.idsIn(record.title)) });
    this.totalLength += stems.length;
    while (this.holders.length < this.vocabulary.size) this.lastHolder[this.holders.push(0) - 1] = 0;
    for (const id of stems) {
      if (this.lastHolder[id] !== this.entries.size) this.holders[id] = (this.holders[id] ?? 0) + 1;
      this.lastHolder[id] = this.entries.size;
    }
  }

  has(word: string): boolean {
    return this.vocabulary.idsIn(word).some((id) => this.holders[id]);
  }

  /** An editor or an agent often asks the same again, so the last answer is kept. */
  search(texts: readonly WeightedText[]): WordSearch {
    const key = texts.flat().join('\0');
    if (this.last?.key !== key) this.last = { key, found: this.searchAll(texts) };
    return this.last.found;
  }

  private searchAll(texts: readonly WeightedText[]): WordSearch {
    const query = this.queryOf(texts);
    const { weights, pairCounts } = query;
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    // From 0 to 1: a word says no more for being repeated in the query.
    const telling = weights.map(
      (weight, id) => weight && Math.min(weight, this.rarityOf(id)) / rarity(this.entries.size, 1),
    );
    const counts = new Int32Array(weights.length);
    const pairHolders = new Int32Array(pairCounts.length);

    const scanned = [...this.entries].map(([record, { stems, title }]) => {
      const { shared, pairs } = scan(stems, query, counts);
      for (const pair of pairs.keys()) pairHolders[pair] = (pairHolders[pair] ?? 0) + 1;
      const length = (stems.length * this.entries.size) / this.totalLength;
      const match = { words: 0, pairs: 0, title: 0, strength: 0, coverage: 0 };
      for (const id of shared) {
        const weight = weights[id] ?? 0;
        match.words += weight * termFrequency(counts[id] ?? 0, length);
        match.coverage += weight / total;
        match.strength += (telling[id] ?? 0) * PROMINENCE.elsewhere;
        counts[id] = 0;
      }
      for (const id of title) {
        match.title += (weights[id] ?? 0) / Math.sqrt(title.size);
        match.strength += (telling[id] ?? 0) * (PROMINENCE.title - PROMINENCE.elsewhere);
      }
      // The decision's words can only raise the strength, so they are not read once it is high enough.
      for (const id of shared.length > 0 && match.strength < 1 ? new Set(this.vocabulary.idsIn(record.decision)) : []) {
        if (!title.has(id)) match.strength += (telling[id] ?? 0) * (PROMINENCE.decision - PROMINENCE.elsewhere);
      }
      return { record, match, pairs, length };
    });

    const pairWeights = pairCounts.map(
      (count, pair) => damped(count) * rarity(this.entries.size, pairHolders[pair] ?? 0),
    );
    for (const { match, pairs, length } of scanned) {
      for (const [pair, count] of pairs) match.pairs += (pairWeights[pair] ?? 0) * termFrequency(count, length);
    }
    return {
      matches: new Map(scanned.filter(({ match }) => match.words > 0).map(({ record, match }) => [record, match])),
      sharedWords: (record, text) => this.sharedWords(weights, record, text),
    };
  }

  private sharedWords(weights: Float64Array, record: AdrRecord, text: string): string[] {
    const shared = new Map<number, { word: string; count: number }>();
    for (const word of splitWords(text)) {
      const id = this.vocabulary.idOf(word);
      if (id === undefined || !weights[id]) continue;
      shared.set(id, { word: shared.get(id)?.word ?? word, count: (shared.get(id)?.count ?? 0) + 1 });
    }
    const title = this.entries.get(record)?.title;
    return [...shared]
      .map(([id, { word, count }]) => ({ word, worth: (weights[id] ?? 0) * damped(count) * (title?.has(id) ? 2 : 1) }))
      .sort((a, b) => b.worth - a.worth)
      .map(({ word }) => word);
  }

  private queryOf(texts: readonly WeightedText[]): Asked {
    const lists = texts.map(([text, weight]) => ({ ids: this.vocabulary.idsIn(text), weight }));
    const counts = new Float64Array(this.vocabulary.size);
    const followers = Array.from<Map<number, number> | undefined>({ length: counts.length });
    const pairCounts: number[] = [];
    for (const { ids, weight } of lists) {
      let previous: number | undefined;
      for (const id of ids) {
        counts[id] = (counts[id] ?? 0) + weight;
        if (previous !== undefined && this.holders[id]) {
          const next = (followers[previous] ??= new Map<number, number>());
          const pair = next.get(id) ?? pairCounts.length;
          next.set(id, pair);
          pairCounts[pair] = (pairCounts[pair] ?? 0) + weight;
        }
        previous = this.holders[id] ? id : undefined;
      }
    }
    return { weights: counts.map((count, id) => count && damped(count) * this.rarityOf(id)), followers, pairCounts };
  }

  /** A word that no record has is as rare as one that only one has. */
  private rarityOf(id: number): number {
    return rarity(this.entries.size, this.holders[id] || 1);
  }
}

/** Finds the asked stems and pairs in one record. Adds how often each stem occurs to `counts`. */
function scan(
  stems: Int32Array,
  { weights, followers }: Asked,
  counts: Int32Array,
): { shared: number[]; pairs: Map<number, number> } {
  const shared: number[] = [];
  const pairs = new Map<number, number>();
  let next: Asked['followers'][number];
  for (let at = 0; at < stems.length; at++) {
    const id = stems[at] ?? 0;
    if (weights[id]) {
      if ((counts[id] = (counts[id] ?? 0) + 1) === 1) shared.push(id);
      const pair = next?.get(id);
      if (pair !== undefined) pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    }
    next = followers[id];
  }
  return { shared, pairs };
}
