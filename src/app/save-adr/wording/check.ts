import { splitWords } from '../../../evidence/ranking/words';

const NUMBER_WORDS = new Map([
  ...'three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'
    .split(' ')
    .map((word, at) => [word, at + 3] as const),
  ...'twenty thirty forty fifty sixty seventy eighty ninety hundred'
    .split(' ')
    .map((word, at) => [word, at * 10 + 20] as const),
  ...Object.entries({ thousand: 1e3, million: 1e6, billion: 1e9, dozen: 12, triple: 3, triples: 3, tenfold: 10 }),
]);
/** These are too common as words to check, but a note that has one allows its digit. */
const SMALL_NUMBER_WORDS = new Map(
  Object.entries({ zero: 0, one: 1, once: 1, single: 1, two: 2, twice: 2, double: 2 }),
);

/** Each number in one spelling, so that 4,200 and 4200, 1,5 and 1.5, or 007 and seven are the same. */
function numbersIn(text: string, words = NUMBER_WORDS): string[] {
  const written = text.normalize('NFKC').match(/\d{1,3}(?:[,. ]\d{3})+(?![\d])|\d+(?:[.,]\d+)*/g) ?? [];
  return [
    ...written.map((digits) =>
      digits
        .replace(/(?<=^[1-9][\d,. ]*)[,. ](?=\d{3}(?!\d))/g, '')
        .replaceAll(',', '.')
        .replace(/^0+(?=\d)/, ''),
    ),
    ...(text.toLowerCase().match(/\p{L}+/gu) ?? []).flatMap((word) => words.get(word)?.toString() ?? []),
  ];
}

/** Code spans, addresses, paths, file names, and identifiers such as `max_connections` or `pollMs`. */
const LITERAL =
  /`([^`]+)`|((?:[a-z][\w+]*:\/\/|www\.)[^\s)]*[^\s).,;]|(?:[\w.-]+\/)+[\w-]+\.[a-z]\w*|(?:[\w.-]+\/){2,}[\w-]*|\b[\w-]{2,}\.[a-z]{2,5}\b|\b[A-Za-z]+_\w+|\b[a-z]+[A-Z]\w+)/g;

const literalsIn = (text: string): string[] =>
  [...text.matchAll(LITERAL)].map(([, span, bare]) => (span ?? bare ?? '').replace(/\(\)$/, ''));

const COMMON = new Set(
  'about after again also although because been before being between both cannot could does each every from have here however instead into just like longer make means more most much must need needs only other over same should since some still such than that their them then there therefore these they this those through under until very were what when where whether which while will with within without would'.split(
    ' ',
  ),
);
/** Words that begin alike count as one, in any language. */
const STEM = 4;
/** The share of a sentence's words that its notes must have. Fair rewording keeps more than this. */
const LEAST_SHARED = 1 / 3;
const SHORTEST_CLAIM = 3;

const isWide = (word: string): boolean => word.charCodeAt(0) > 0x2e7f;
const stemsIn = (text: string): string[] =>
  splitWords(text).flatMap((word) =>
    (word.length >= STEM || isWide(word)) && !COMMON.has(word) ? word.slice(0, STEM) : [],
  );

/** A reason is often one clause of a longer sentence. */
const clausesIn = (text: string): string[] =>
  text.split(/(?<=[.;:!?])\s|[。；]|,? (?:because|since|as well as|and also|, and) |, and /i);

interface Grounds {
  /** The notes that a passage says it rests on. */
  readonly cited: string;
  /** All the notes. */
  readonly all: string;
  /** The passage is in another language than they are, so its words cannot be compared with theirs. */
  readonly isTranslated: boolean;
}

/** The first name, number or claim of a passage that its notes lack, worded for the user. Undefined if there is none. */
export function inventionIn(text: string, { cited, all, isTranslated }: Grounds): string | undefined {
  const literal = literalsIn(text).find((name) => !hasWhole(all, name));
  if (literal !== undefined) return `"${literal}"`;
  const known = new Set([...numbersIn(cited), ...numbersIn(cited, SMALL_NUMBER_WORDS)]);
  // The digits of a path or a symbol have been checked with it.
  const number = numbersIn(text.replace(LITERAL, ' ')).find((other) => !known.has(other));
  if (number !== undefined) return `the number ${number}`;
  if (isTranslated) return undefined;
  const stems = new Set(stemsIn(cited));
  const clause = clausesIn(text).find((words) => {
    const own = stemsIn(words);
    const isWhole = words.length >= text.length - 1;
    const shared = own.filter((stem) => stems.has(stem));
    return own.length >= (isWhole ? 1 : SHORTEST_CLAIM) && shared.length < own.length * LEAST_SHARED;
  });
  return clause && `"${clause.trim()}"`;
}

/** Whether a text has most of a note's words. A passage may cite a note without saying what it says. */
export function restates(text: string, note: string): boolean {
  const [said, wanted] = [new Set(stemsIn(text)), [...new Set(stemsIn(note))]];
  return wanted.filter((stem) => said.has(stem)).length * 2 > wanted.length;
}

/** Whether a text has a name, and not merely a longer one that it is part of. A path may lack its first folders. */
function hasWhole(text: string, name: string): boolean {
  return text.split(name).some((before, at, parts) => {
    const after = parts[at + 1];
    return after !== undefined && !/\w$/.test(before) && !/^\w/.test(after);
  });
}

const COMMONEST = 15;

/** Whether two texts are in different languages, judged by whether the commonest words of one occur in the other. */
export function differInLanguage(text: string, other: string): boolean {
  const counts = new Map<string, number>();
  for (const word of splitWords(text.replace(/`[^`]*`|^#.*/gm, ' '))) counts.set(word, (counts.get(word) ?? 0) + 1);
  const commonest = [...counts]
    .filter(([, count]) => count > 1)
    .sort((a, b) => b[1] - a[1])
    .slice(0, COMMONEST);
  const words = new Set(splitWords(other));
  return commonest.length > 3 && commonest.filter(([word]) => words.has(word)).length < commonest.length * LEAST_SHARED;
}
