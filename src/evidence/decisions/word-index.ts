import type { AdrRecord } from '../../adr/reading/record';
import { rarity, termFrequency } from '../ranking/bm25';
import { splitWords, stemOf } from '../ranking/words';

/** The words of any sentence or any program. Among a handful of records, rarity alone would not expose them. */
const FILLER = new Set(
  `about after again all also an and any are as at be because been before being both but by can could do does each for
  from get had has have he here how if in into is it its just keep let like make may more most much must new no not now
  of off on one only or other our out over own same shall she should so some such than that the their them then there
  these they this those to too two up us use used using want was we were what when where whether which while who why will
  with without would yet you your adr decision md src js ts async await break case catch class const continue def default
  else export false fn func function import int nil none null number private public return self static string throw true
  try type undefined var void`.split(/\s+/),
);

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

interface Entry {
  /** The record's stems in order, by id. */
  readonly stems: Int32Array;
  readonly title: ReadonlySet<number>;
  readonly decision: ReadonlySet<number>;
}

/** Above any stem's id, so that two ids make one number. */
const PAIR = 2 ** 24;
const CHUNK = /[^\s!-/:-@[-`{-~]+/g;

const damped = (count: number): number => (count > 1 ? 1 + Math.log(count) : count);

/**
 * The wording of all records. It keeps each as a list of numbers and scans them all for a query, because an index of
 * every pair of words would take far longer to build than all the scans that it saves.
 */
export class WordIndex {
  private readonly entries = new Map<AdrRecord, Entry>();
  private readonly ids = new Map<string, number>();
  /** By id: how many records have the stem. */
  private readonly holders: number[] = [];
  /** Most words repeat, and splitting them is the slow part. */
  private readonly chunks = new Map<string, readonly number[]>();
  private totalLength = 0;

  add(record: AdrRecord, text: string): void {
    const stems = Int32Array.from(this.stemsOf(text));
    const title = new Set(this.stemsOf(record.title));
    this.entries.set(record, { stems, title, decision: new Set(this.stemsOf(record.decision)) });
    this.totalLength += stems.length;
    for (const id of new Set(stems)) this.holders[id] = (this.holders[id] ?? 0) + 1;
  }

  has(word: string): boolean {
    return this.stemsOf(word).some((id) => this.holders[id]);
  }

  search(texts: readonly WeightedText[]): Map<AdrRecord, WordMatch> {
    const { asked, askedPairs } = this.query(texts);
    const rarest = this.rarityOf(1);
    const weights = new Float64Array(this.holders.length);
    let total = 0;
    for (const [id, count] of asked) total += weights[id] = damped(count) * this.rarityOf(this.holders[id] || 1);

    const pairHolders = new Map<number, number>();
    const scanned = [...this.entries].map(([record, entry]) => {
      const { counts, pairs } = scan(entry.stems, weights, askedPairs);
      for (const pair of pairs.keys()) pairHolders.set(pair, (pairHolders.get(pair) ?? 0) + 1);
      const length = (entry.stems.length * this.entries.size) / this.totalLength;
      const match = { words: 0, pairs: 0, title: 0, strength: 0, coverage: 0 };
      for (const [id, count] of counts) {
        const weight = weights[id] ?? 0;
        const prominence = entry.title.has(id) ? 1 : entry.decision.has(id) ? 0.4 : 0.15;
        match.words += weight * termFrequency(count, length);
        if (entry.title.has(id)) match.title += weight / Math.sqrt(entry.title.size);
        match.strength += (prominence * Math.min(weight, this.rarityOf(this.holders[id] ?? 1))) / rarest;
        match.coverage += weight / total;
      }
      return { record, match, pairs, length };
    });
    for (const { match, pairs, length } of scanned) {
      for (const [pair, count] of pairs) {
        const weight = damped(askedPairs.get(pair) ?? 0) * this.rarityOf(pairHolders.get(pair) ?? 1);
        match.pairs += weight * termFrequency(count, length);
      }
    }
    return new Map(scanned.filter(({ match }) => match.words > 0).map(({ record, match }) => [record, match]));
  }

  /** A function that gives the words which a record's text shares with a query, the most telling first. */
  sharedWords(texts: readonly WeightedText[]): (record: AdrRecord, text: string) => string[] {
    const { asked } = this.query(texts);
    return (record, text) => {
      const shared = new Map<number, { word: string; count: number }>();
      for (const word of splitWords(text)) {
        const id = FILLER.has(word) ? undefined : this.ids.get(stemOf(word));
        if (id === undefined || !asked.has(id)) continue;
        shared.set(id, { word: shared.get(id)?.word ?? word, count: (shared.get(id)?.count ?? 0) + 1 });
      }
      const inTitle = this.entries.get(record)?.title;
      const worth = ([id, { count }]: [number, { count: number }]): number =>
        damped(asked.get(id) ?? 0) * damped(count) * this.rarityOf(this.holders[id] ?? 1) * (inTitle?.has(id) ? 2 : 1);
      return [...shared].sort((a, b) => worth(b) - worth(a)).map(([, { word }]) => word);
    };
  }

  private query(texts: readonly WeightedText[]): { asked: Map<number, number>; askedPairs: Map<number, number> } {
    const asked = new Map<number, number>();
    const askedPairs = new Map<number, number>();
    for (const [text, weight] of texts) {
      let previous: number | undefined;
      for (const id of this.stemsOf(text)) {
        asked.set(id, (asked.get(id) ?? 0) + weight);
        if (previous !== undefined && this.holders[previous] && this.holders[id]) {
          askedPairs.set(previous * PAIR + id, (askedPairs.get(previous * PAIR + id) ?? 0) + weight);
        }
        previous = id;
      }
    }
    return { asked, askedPairs };
  }

  private rarityOf(holders: number): number {
    return rarity(this.entries.size, holders);
  }

  private stemsOf(text: string): number[] {
    const stems: number[] = [];
    for (const chunk of text.match(CHUNK) ?? []) {
      let ids = this.chunks.get(chunk);
      if (!ids) {
        ids = splitWords(chunk).flatMap((word) => (FILLER.has(word) ? [] : this.idOf(stemOf(word))));
        this.chunks.set(chunk, ids);
      }
      for (const id of ids) stems.push(id);
    }
    return stems;
  }

  private idOf(stem: string): number {
    if (!this.ids.has(stem)) this.ids.set(stem, this.holders.push(0) - 1);
    return this.ids.get(stem) ?? 0;
  }
}

/** Counts the asked stems and pairs in one record. */
function scan(
  stems: Int32Array,
  weights: Float64Array,
  askedPairs: ReadonlyMap<number, number>,
): { counts: Map<number, number>; pairs: Map<number, number> } {
  const counts = new Map<number, number>();
  const pairs = new Map<number, number>();
  let previous = -1;
  for (const id of stems) {
    if (!weights[id]) {
      previous = -1;
      continue;
    }
    counts.set(id, (counts.get(id) ?? 0) + 1);
    const pair = previous * PAIR + id;
    if (previous >= 0 && askedPairs.has(pair)) pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    previous = id;
  }
  return { counts, pairs };
}
