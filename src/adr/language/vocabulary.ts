import { maxBy } from 'es-toolkit';
import { capitalised } from '../../util/text';
import { ENGLISH, LANGUAGES, type Language, type SectionTopic, type StatedStatus } from './languages';

/** Lower case without accents, and of the same length, so that a match keeps its place in the original. */
const unaccented = (text: string): string =>
  text.replace(/[À-ɏ]/g, (letter) => letter.normalize('NFD').charAt(0)).toLowerCase();

/** A heading or label without its numbering, emoji and punctuation. */
const keyOf = (text: string): string =>
  unaccented(text)
    .replace(/\(s\)/g, 's')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(/^[\d ]+/, '')
    .trim();

/** Matches any of the terms as whole words, or anywhere in a script that puts no space between words. */
function anyOf(terms: readonly string[], flags?: string): RegExp {
  const patterns = terms.toSorted((a, b) => b.length - a.length).map((term) => term.replaceAll(' ', '[ _-]'));
  const unspaced = patterns.filter((term) => /[\u3040-\ud7af]/.test(term));
  const spaced = patterns.filter((term) => !unspaced.includes(term));
  return new RegExp(`(?<![a-zà-ɏа-я])(?:${spaced.join('|')})(?![a-zà-ɏа-я])|${unspaced.join('|')}`, flags);
}

/** What each term of every language means. */
function meaningsOf<Meaning extends string>(
  table: (language: Language) => Partial<Record<Meaning, string>>,
  spell: (term: string) => string,
): Map<string, Meaning> {
  const entries = LANGUAGES.flatMap((language) => Object.entries(table(language)) as [Meaning, string][]);
  return new Map(
    entries.flatMap(([meaning, terms]) => terms.split('|').map((term) => [spell(term), meaning] as const)),
  );
}

const TOPICS = meaningsOf<SectionTopic>(({ topics }) => topics, keyOf);
const STATUS_TERMS = meaningsOf<StatedStatus>(({ statuses }) => statuses, unaccented);
const STATUS_WORD = anyOf([...STATUS_TERMS.keys()], 'g');
const ALTERNATIVES = anyOf(LANGUAGES.flatMap(({ alternatives }) => unaccented(alternatives).split('|')));
const IN_PART = anyOf(LANGUAGES.flatMap(({ inPart }) => unaccented(inPart).split('|')));

/** "Options" and its like are common words: "Extension options" is about an API, "Other options explored" is not. */
const CHOICES = /\b(?:options|solutions|approaches|candidates|choices|proposals|designs|variants)\b/;
const WEIGHED = /\b(?:considered|evaluated|explored|rejected|discarded|investigated|examined|not chosen)\b/;
const QUALIFIERS =
  /\b(?:the|of|other|possible|potential|proposed|available|candidate|solution|design|decision|implementation|technical|analysis|overview|summary|list)\b/g;
const ONE_OPTION = /^(?:option|alternative?|alternativa|approach|solution) (?:\d+|[a-z])\b/;
const JOINERS = /[:/&([,：（・]| [-–—] | (?:and|und|et|y|e|en|og|и) |と|与|및/i;

function topicOfKey(key: string): SectionTopic | undefined {
  const known = TOPICS.get(key);
  if (known) return known;
  if (/\bpros\b.*\bcons\b/.test(key)) return 'comparison';
  const aboutOptions = CHOICES.test(key) && (WEIGHED.test(key) || !key.replace(QUALIFIERS, '').trim().includes(' '));
  return aboutOptions || (ALTERNATIVES.test(key) && key.split(' ').length <= 6) ? 'options' : undefined;
}

const MOST_REMEMBERED = 2000;

/** The records of one folder repeat the same few headings and labels. */
function cached(topicOf: (text: string) => SectionTopic | undefined): (text: string) => SectionTopic | undefined {
  const known = new Map<string, SectionTopic | undefined>();
  return (text) => {
    if (known.size > MOST_REMEMBERED) known.clear();
    if (!known.has(text)) known.set(text, topicOf(text));
    return known.get(text);
  };
}

/** The topic of a metadata label, which has to be a known term as it stands. */
export const topicOfLabel = cached((label) => TOPICS.get(keyOf(label.replace(/([a-z])([A-Z])/g, '$1 $2'))));

/** The topic of a heading, which may join several terms, as "Context and Problem Statement" does. */
export const topicOfHeading = cached((heading) => {
  const key = keyOf(heading);
  if (ONE_OPTION.test(key)) return undefined;
  const [firstTerm = heading] = heading.split(JOINERS, 1);
  return topicOfKey(key) ?? (firstTerm === heading ? undefined : topicOfKey(keyOf(firstTerm)));
});

interface WordRange {
  readonly from: number;
  readonly to: number;
}

export interface StatusWord extends WordRange {
  readonly status: StatedStatus;
  /** We understand it, but would not write it: it is misspelt, or holds only in part. */
  readonly isLoose?: true;
}

export type Relation = 'supersedes' | 'supersededBy';

/** "Supersedes" or "superseded by", in any language. */
interface RelationWord extends WordRange {
  readonly relation: Relation;
  /** It is said of something other than the record, as in "the retry rule is superseded by". */
  readonly hasSubject: boolean;
}

const RELATIONS = meaningsOf<Relation>(
  ({ topics: { supersedes = '', supersededBy = '' } }) => ({ supersedes, supersededBy }),
  (term) => term,
);
RELATIONS.delete('');
RELATIONS.set('superseded in part by', 'supersededBy');
// With its accents, since in French they alone tell "remplace" from "remplacé".
const RELATION_WORD = anyOf([...RELATIONS.keys()], 'g');
const ABOUT_THE_RECORD =
  /\b(?:this|the|it|adr|record|decision|document|is|was|has|been|now|later|since|then|and|but|fully|completely|entirely|on|in|as|of|note|update|status)\b/g;

const lastClause = (text: string): string => text.split(/[.,;:(]/).at(-1) ?? '';

export function relationWords(text: string): RelationWord[] {
  const lower = text.toLowerCase();
  return [...lower.matchAll(RELATION_WORD)].flatMap(({ 0: word, index: from }) => {
    const relation = RELATIONS.get(word.replace(/[_-]/g, ' '));
    const clause = lastClause(lower.slice(0, from));
    const hasSubject =
      /\b(?:is|are|was|were|been)\b/.test(clause) && /\p{L}{3}/u.test(clause.replace(ABOUT_THE_RECORD, ''));
    return relation ? [{ relation, from, to: from + word.length, hasSubject }] : [];
  });
}

export const saysInPart = (text: string): boolean => IN_PART.test(unaccented(text));

/** Whether one of a text's status or relation words is limited to a part, by its own clause and not a neighbour's. */
export function holdsInPart(text: string, word: WordRange, all: readonly WordRange[]): boolean {
  const previous = all.findLast(({ to }) => to <= word.from);
  const next = all.find(({ from }) => from >= word.to);
  const before = text.slice(previous?.to, word.from).split(/[,;.]/).at(-1);
  const after = text.slice(word.to, next?.from);
  return saysInPart(`${before}${text.slice(word.from, word.to)}${next ? after.replace(/[,;.(][^,;.(]*$/, '') : after}`);
}

/** The status words in a text, except those that are negated or hedged. */
export function statusWords(text: string): StatusWord[] {
  const folded = unaccented(text);
  return [...folded.matchAll(STATUS_WORD)].flatMap(({ 0: word, index: from }) => {
    const status = STATUS_TERMS.get(word.replace(/[_-]/g, ' '));
    const to = from + word.length;
    const before = folded.slice(Math.max(0, from - 14), from);
    const hedged =
      /\b(?:not|yet|be)[ *_]+$/.test(before) || (status !== 'superseded' && /\bpart(?:ial)?ly[ *_]+$/.test(before));
    return status && !hedged ? [{ status, from, to }] : [];
  });
}

const consonantsOf = (word: string): string => word.replace(/[aeiou]/g, '').replace(/(.)\1/g, '$1');
const BY_CONSONANTS = new Map(
  (Object.keys(ENGLISH.statuses) as StatedStatus[]).map((status) => [consonantsOf(status), status]),
);

/** A status that opens a text, though it is misspelt, as "Acepted" is, or says that the work is under way. */
export function looseStatus(text: string): StatusWord | undefined {
  const [, lead = '', word = ''] = /^([\s*_-]*)(part(?:ial)?ly implemented|[a-z]+ed)(?![a-z])/i.exec(text) ?? [];
  const status = word.includes(' ') ? 'accepted' : BY_CONSONANTS.get(consonantsOf(word.toLowerCase()));
  return status && { status, from: lead.length, to: lead.length + word.length, isLoose: true };
}

/** The language that most of the headings are in. A tie goes to English. */
export function languageOf(sections: readonly { readonly heading: string }[]): Language {
  const spelled = new Set(sections.map(({ heading }) => heading.split(JOINERS, 1)[0]?.trim().toLowerCase()));
  const hits = ({ topics }: Language): number =>
    Object.values(topics).filter((terms) => terms.split('|').some((term) => spelled.has(term.toLowerCase()))).length;
  return maxBy(LANGUAGES, hits) ?? ENGLISH;
}

/** English stands in for a language that we have no terms for. */
export const languageWithCode = (code: string): Language =>
  LANGUAGES.find((language) => language.code === code) ?? ENGLISH;

const first = (terms = ''): string => capitalised(terms.split('|', 1)[0] ?? '');

export const termFor = (topic: SectionTopic, language: Language): string =>
  first(language.topics[topic] ?? ENGLISH.topics[topic]);

export const wordFor = (status: StatedStatus, language: Language): string => first(language.statuses[status]);

/** The language of a status word. It is often English in a record that is not. */
export function languageOfStatus(word: string, likeliest: Language): Language | undefined {
  const knows = ({ statuses }: Language): boolean =>
    Object.values(statuses).some((terms) => unaccented(terms).split('|').includes(unaccented(word)));
  return [likeliest, ...LANGUAGES].find(knows);
}
