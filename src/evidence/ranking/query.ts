import { differenceBy, sumBy } from 'es-toolkit';
import { groupBy } from '../../util/group';
import { splitWords, stemOf } from './words';

/** A word to look for. Every word with the same stem counts as a use of it. */
export interface Term {
  readonly word: string;
  readonly stem: string;
  readonly weight: number;
}

const ASKED_TERMS = 36;
const SUBJECT_TERMS = 16;
const SUBJECT_WEIGHT = 0.4;
const CHARACTERS_READ = 4000;
/** Such as a status code or a port. */
const CODE_NUMBER = /\b\d{3,6}\b/g;

/** The words that a search is for, and the means to count them in any text without splitting all of it into words. */
export class Query {
  /** Matches each word, or part of an identifier, that begins with one of the stems. */
  readonly pattern: RegExp;
  private readonly places = new Map<string, number>();

  constructor(readonly terms: readonly Term[]) {
    // Stems hold only letters and digits, so they are safe in a pattern.
    const anyOf = (spell: (stem: string) => string): string =>
      terms.map(({ stem }) => (/^\d/.test(stem) ? String.raw`\b${stem}` : spell(stem))).join('|') || '(?!)';
    const lower = anyOf((stem) => stem);
    const capital = anyOf((stem) => stem.replace(/^./u, (first) => first.toUpperCase()));
    const upper = anyOf((stem) => stem.toUpperCase());
    this.pattern = new RegExp(
      String.raw`(?:(?<![A-Za-z])(?:${lower})|${capital})[a-z]*\d*|(?<![A-Z])(?:${upper})[A-Z]*(?![a-z]{2})\d*`,
      'g',
    );
  }

  /**
   * @param asked The question and the options.
   * @param subject What the user selected. Its words count for less.
   */
  static of(asked: readonly string[], subject = ''): Query {
    const share = CHARACTERS_READ / Math.max(asked.length, 1);
    const spoken = termsIn(asked.map((text) => text.slice(0, share)).join('\n'), 1).slice(0, ASKED_TERMS);
    const selected = termsIn(subject.slice(0, CHARACTERS_READ), SUBJECT_WEIGHT);
    const fresh = differenceBy(selected, spoken, ({ stem }) => stem);
    return new Query([...spoken, ...fresh.slice(0, SUBJECT_TERMS)]);
  }

  /** The uses of each term, from what `pattern` matched. */
  count(words: Iterable<readonly [word: string, count: number]>): number[] {
    const counts = this.terms.map(() => 0);
    for (const [word, count] of words) {
      const place = this.placeOf(word);
      if (place >= 0) counts[place] = (counts[place] ?? 0) + count;
    }
    return counts;
  }

  countIn(text: string): number[] {
    return this.count(text.match(this.pattern)?.map((word) => [word, 1] as const) ?? []);
  }

  /** The summed weight of the terms that a name or a title holds. */
  weightIn(text: string): number {
    if (text.search(this.pattern) < 0) return 0;
    const counts = this.countIn(text);
    return sumBy(this.terms, ({ weight }, at) => (counts[at] ? weight : 0));
  }

  /** The same terms, each with its weight multiplied. */
  weighted(factorAt: (place: number) => number): Query {
    return new Query(this.terms.map((term, at) => ({ ...term, weight: term.weight * factorAt(at) })));
  }

  private placeOf(word: string): number {
    let place = this.places.get(word);
    if (place === undefined) {
      const stem = stemOf(word.toLowerCase());
      // Numbers tell `v1` from `v2`, but `retry2` is still a use of `retry`.
      const forms = [stem, stemOf(stem.replace(/\d+$/, '')), word.toLowerCase()];
      place = forms.map((form) => this.terms.findIndex((term) => term.stem === form)).find((at) => at >= 0) ?? -1;
      this.places.set(word, place);
    }
    return place;
  }
}

/** Long and repeated words come first, in case there are too many. How rare each is will be known only after the search. */
function termsIn(text: string, weight: number): Term[] {
  const priority = (uses: readonly string[]): number => Math.min(uses[0]?.length ?? 0, 7) + Math.min(uses.length, 3);
  return [...groupBy([...splitWords(text), ...(text.match(CODE_NUMBER) ?? [])], stemOf)]
    .sort(([, a], [, b]) => priority(b) - priority(a))
    .map(([stem, [word = stem]]) => ({ word, stem, weight }));
}
