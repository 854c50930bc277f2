/** BM25's usual constants: how soon repeats stop counting, and how much a document's length counts against it. */
const K1 = 1.2;
const B = 0.75;

/** Inverse document frequency: near zero for a term that every document has. */
export const rarity = (documents: number, holders: number): number =>
  Math.log(1 + (documents - holders + 0.5) / (holders + 0.5));

/** What `count` uses of a term are worth. `relativeLength` is the document's length over the mean. */
export const termFrequency = (count: number, relativeLength: number): number =>
  (count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));

/** A document of which only the query's terms were counted, in the query's order. */
export interface Counted {
  readonly counts: readonly number[];
  readonly length: number;
}

/** The BM25 score of such a document. The terms' weights must already include their rarity. */
export function scoreOf({ counts, length }: Counted, terms: readonly { weight: number }[], meanLength: number): number {
  return terms.reduce((sum, { weight }, at) => sum + weight * termFrequency(counts[at] ?? 0, length / meanLength), 0);
}

/** What BM25 needs to know of a set of documents, gathered one document at a time. */
export class Corpus {
  /** How many documents there are, with or without a term. */
  size = 0;
  private readonly holders: number[] = [];
  private counted = 0;
  private totalLength = 0;

  add({ counts, length }: Counted): void {
    for (const [at, count] of counts.entries()) this.holders[at] = (this.holders[at] ?? 0) + Math.sign(count);
    this.counted++;
    this.totalLength += length;
  }

  get meanLength(): number {
    return this.totalLength / this.counted || 1;
  }

  holdersOf(term: number): number {
    return this.holders[term] ?? 0;
  }

  rarityOf(term: number): number {
    return rarity(this.size, this.holdersOf(term));
  }
}
