import { compact } from 'es-toolkit';
import { fieldsIn, fieldText, type MetadataField } from '../document/fields';
import { BULLET, indentOf, isPlaceholder, LONGEST_PHRASE, plain } from '../document/markup';
import { bodySections, filledLines, type Outline } from '../document/outline';
import { dateIn } from '../language/dates';
import type { StatedStatus } from '../language/languages';
import {
  holdsInPart,
  looseStatus,
  relationWords,
  saysInPart,
  statusWords,
  type StatusWord,
} from '../language/vocabulary';

export type Status = StatedStatus | 'unknown';

export const isRetired = (status: Status): boolean => ['superseded', 'deprecated', 'rejected'].includes(status);

/** A field that states a status, and the word in its value that does. */
interface StatusStatement {
  readonly field: MetadataField;
  readonly word: StatusWord;
}

/** What says nothing of the status: struck text, unticked boxes, and the names of other records. */
const NOT_STATUS =
  /~~[^~]*~~|<(del|s)>.*?<\/\1>|\[ \][^[]*|(?<!!)\[(?!!)[^\]]*\]\((?!https:\/\/img)[^)]*\)|(?:link|xref):\S+\[[^\]]*\]|`[^`]*<[^`]*>`/g;
const ABOUT_ANOTHER = /\b(?:amends|extends)\b[^.;)]*/gi;
const NOTHING = /^[\s*_]*by[\s*_:]*(?:n\/?a|none|nothing|-|—|$)/i;

/** Keeps the length, so that the words around it keep their columns. */
const blank = (text: string): string => '#'.repeat(text.length);

/** Blanks each clause that says what this record supersedes, or that one of its parts is superseded. */
function withoutRelations(text: string): string {
  return relationWords(text)
    .filter(({ relation, hasSubject }) => relation === 'supersedes' || hasSubject)
    .reduce((rest, { from }) => rest.slice(0, from) + rest.slice(from).replace(/^[^.;)]*/, blank), text);
}

/** The word that gives the status in a value such as "Accepted (2024), superseded by ADR-7". */
export function statusIn(value: string): StatusWord | undefined {
  const text = withoutRelations(value.replace(NOT_STATUS, blank)).replace(ABOUT_ANOTHER, blank);
  const all = statusWords(text);
  if (all.length === 0) return looseStatus(text);
  const known = all.filter((word) => word.status !== 'superseded' || !holdsInPart(text, word, all));
  // What is superseded only in part still stands.
  if (all[0] && known.length === 0) return { ...all[0], status: 'accepted', isLoose: true };
  const words = known.filter(({ to }) => !NOTHING.test(text.slice(to)));
  const gaps = words.slice(1).map(({ from }, index) => text.slice(words[index]?.to, from));
  const isMenu =
    gaps.some((gap) => /^[\s`*_]*\|[\s`*_]*$/.test(gap)) ||
    gaps.filter((gap) => /^\W*[,/]\W*(?:or )?$/.test(gap)).length > 1;
  if (isMenu) return words.find(({ from, to }) => text.startsWith('**', from - 2) && text.startsWith('**', to));
  const replaced = words.find(({ status, to }) => status === 'superseded' && /^[\s*_]*by\b/i.test(text.slice(to)));
  // An arrow that opens a bracket, as in "Draft (→ Accepted)", points to what is still to come.
  return replaced ?? words[gaps.findLastIndex((gap) => /(?<!\( ?)(?:→|->|=>)/.test(gap)) + 1];
}

const statementsOf = (fields: readonly MetadataField[]): StatusStatement[] =>
  fields.flatMap((field) => {
    const word = statusIn(field.value);
    return word ? [{ field, word }] : [];
  });

/** Whether a line of a Status section leads with its status, as opposed to mentioning one in a remark. */
const opensWithStatus = ({ field, word }: StatusStatement): boolean =>
  !/\p{L}{4}/u.test(plain(field.value.slice(0, word.from).replace(BULLET, '')));

/** A Status section or table may list earlier statuses. Being superseded wins, or else the latest entry. */
function latestOf({ prose }: Outline, history: readonly StatusStatement[]): StatusStatement[] {
  const entries = history.filter((entry, index) => index === 0 || opensWithStatus(entry));
  if (entries.length < 2) return entries;
  // Only a line that names a successor counts. A legend left over from the template also says "superseded".
  const replaced = entries.find(({ field, word }) => word.status === 'superseded' && /\d|\]\(/.test(field.value));
  const dated = entries.map((entry) => ({
    entry,
    date: dateIn(prose[entry.field.line]?.slice(0, LONGEST_PHRASE) ?? '')?.iso ?? '',
  }));
  const isBare = ({ field, word }: StatusStatement): boolean => !/\p{L}{4}/u.test(field.value.slice(word.to));
  const isHistory = dated.every(({ date }) => date) || (entries.length <= 3 && entries.every(isBare));
  const latest = dated.toSorted((a, b) => a.date.localeCompare(b.date)).at(-1)?.entry;
  const outcome = replaced ?? (isHistory ? latest : entries[0]);
  return outcome ? [outcome] : [];
}

/** Every place that states the status, the most authoritative first. */
export function statusStatements(outline: Outline, fields: readonly MetadataField[]): StatusStatement[] {
  const stated = statementsOf(fields.filter(({ topic }) => topic === 'status'));
  const at = (...places: MetadataField['place'][]): StatusStatement[] =>
    stated.filter(({ field }) => places.includes(field.place));
  const history = latestOf(outline, at('section'));
  const statements = [...at('front matter', 'attribute', 'line'), ...latestOf(outline, at('cell')), ...history];
  if (history[0]?.word.status === 'superseded') statements.reverse();
  return statements.length > 0 ? statements : unlabelledStatements(outline);
}

const NOTICE =
  /^\W*(?:(?:note|warning|update)\W+)?(?:this (?:\w+ ){1,3}(?:been|is|was)\W+)?super[sc]eded\W+by\W.*(?:\d|\]\()/i;

/** A notice above the first section, added long after the status was last touched. */
function hasNotice(outline: Outline): boolean {
  const head = outline.prose.slice(0, bodySections(outline)[0]?.start ?? 0);
  return head.some(
    (line) => NOTICE.test(line.slice(0, LONGEST_PHRASE)) && !saysInPart(line) && !/\bn\/a\b|x{3}/i.test(line),
  );
}

/** A badge or a lone word under the title, or a labelled line in the Decision section or at the very end. */
function unlabelledStatements(outline: Outline): StatusStatement[] {
  const sections = bodySections(outline);
  const head = filledLines(outline.prose, outline.sections[0]?.body ?? 0, sections[0]?.start ?? 0);
  const alone = head.flatMap((line): MetadataField[] => {
    const text = (outline.prose[line] ?? '').slice(0, LONGEST_PHRASE);
    const value = text.trimStart();
    return isOnlyStatus(value) ? [{ topic: 'status', place: 'section', value, line, column: indentOf(text) }] : [];
  });
  const decision = sections.find(({ topic }) => topic === 'decision');
  const last = sections
    .slice(-1)
    .find(({ level, topic }) => level <= 2 && topic !== 'changelog' && topic !== 'options');
  const labelled = compact([decision, last]).flatMap(({ body, ownEnd }) => fieldsIn(outline, body, ownEnd));
  return statementsOf([...alone, ...labelled.filter(({ topic, place }) => topic === 'status' && place === 'line')]);
}

/** Whether a line is a badge, or a status with at most a date or a name after it. */
function isOnlyStatus(line: string): boolean {
  if (/shields\.io|\/badge\/|<[\w-]*(?:status|badge)|(?:!\[|image:).*status/i.test(line)) return true;
  const words = plain(line.replace(/^>\s*/, ''));
  return statusWords(words)[0]?.from === 0 && /^\S+(?: by .*| on .*|[\s\d(),./-]*)$/.test(words);
}

export function statusOf(outline: Outline, fields: readonly MetadataField[]): Status {
  const hasSuccessor = fields.some((field) => {
    if (field.topic !== 'supersededBy') return false;
    return !isPlaceholder(field.value) && /[1-9]|\]\(/.test(field.value) && !saysInPart(fieldText(outline, field));
  });
  if (hasSuccessor || hasNotice(outline)) return 'superseded';
  return statusStatements(outline, fields)[0]?.word.status ?? statusOfPath(outline.path) ?? 'unknown';
}

/** The status that a subfolder is named after. */
export function statusOfFolder(name: string): StatedStatus | undefined {
  const singular = name.replace(/^\d*[-_]|(?<=draft)s$/gi, '');
  const [word] = statusWords(singular);
  return word && word.to - word.from === singular.length && /(?:ed|draft|obsolete)$/i.test(singular)
    ? word.status
    : undefined;
}

function statusOfPath(path: string): StatedStatus | undefined {
  const [name = '', parent = ''] = path.split('/').reverse();
  return statusOfFolder(/[[(](\w+)[\])]/.exec(name)?.[1] ?? '') ?? statusOfFolder(parent);
}
