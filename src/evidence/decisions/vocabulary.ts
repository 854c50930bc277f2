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
export class Vocabulary {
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
