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

/** A prime, and several times the words of a large project's records. */
const SLOTS = 131_071;

/** An ASCII letter or digit, or any character of another script. */
const isInWord = (code: number): boolean =>
  code > 127 || (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);

/** Gives each stem a small number, so that texts can be kept and compared as lists of numbers. */
export class Vocabulary {
  private readonly ids = new Map<string, number>();
  /** The last run of letters that had each hash, with its stems. */
  private readonly runs = Array.from<{ readonly text: string; readonly ids: readonly number[] } | undefined>({
    length: SLOTS,
  });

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

  /** Nearly every word has been seen before. Finding it by a hash, without cutting it out, is several times faster. */
  idsIn(text: string): number[] {
    const found: number[] = [];
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      let hash = 0;
      for (; end < text.length && isInWord(text.charCodeAt(end)); end++) {
        hash = (Math.imul(hash, 131) + text.charCodeAt(end)) & 0x3fff_ffff;
      }
      if (end === start) continue;
      let run = this.runs[hash % SLOTS];
      if (!run || run.text.length !== end - start || !text.startsWith(run.text, start)) {
        const letters = text.slice(start, end);
        run = { text: letters, ids: splitWords(letters).flatMap((word) => this.idOf(word) ?? []) };
        this.runs[hash % SLOTS] = run;
      }
      for (const id of run.ids) found.push(id);
    }
    return found;
  }
}
