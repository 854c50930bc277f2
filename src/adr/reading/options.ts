import { takeWhile, uniq } from 'es-toolkit';
import { BULLET, cellsOf, indentOf, isPlaceholder, isRule, LONGEST_PHRASE, plain } from '../document/markup';
import { bodySections, childrenOf, filledLines, subsectionsOf, type Outline, type Section } from '../document/outline';
import { topicOfHeading } from '../language/vocabulary';

const OPTION_WORD =
  'option|alternative|alternativa|alternativ|approach|solution|proposal|variant|variante|opción|opção|opzione|optie|вариант|案|選択肢|方案|选项|대안|옵션';
const LABEL = new RegExp(
  String.raw`^(?:[\d.]+ )?\[?(?:${OPTION_WORD})(?: ?(?:#|n[°º] ?|n[or]\.? ?|№ ?)?\d+|(?: |(?<![a-z]))(?:[a-z]|one|two|three|four))(?![\p{L}\d]|\.\d)\]?(?: \([^)]*\)(?=:))?[\s:.)：–—-]*`,
  'iu',
);
const COUNTER = /^(?:\(?\d{1,2}|\(?[A-Z])[.:)]\s+/;
const GROUP = /^alternative (?:approaches|options|solutions|designs)(?: considered)?$/i;
const TERM = /^\S.*::(?:\s|$)/;
const VERDICT =
  /^(?:pros?|cons?|good|bad|neutral|advantages?|disadvantages?|benefits|drawbacks|note|why|rejected)\b[^:,]{0,12}(?:[:,]|$)/i;

/** The options that a record weighs, in its own words. */
export function listedOptions(outline: Outline): string[] {
  const sections = bodySections(outline);
  const listing = sections.filter(({ topic, heading }) => topic === 'options' || isAppendix(heading));
  const ways = [
    ...listing.toSorted((a, b) => a.level - b.level).map((section) => () => listedIn(outline, section)),
    () => numbered(sections.map(({ heading }) => heading)),
    ...sections.filter(({ topic }) => topic === 'comparison').map((section) => () => subheadings(outline, section)),
    () => listedUnderLabel(outline),
    () => numbered(outline.prose.filter((line) => /^(?:[-*] )?\*\*/.test(line)).map(leadOfParagraph)),
    () => fromYStatement(outline),
  ];
  return uniq(firstOf(ways).map(withoutLabel));
}

const isAppendix = (heading: string): boolean =>
  /^appendix/i.test(heading) && topicOfHeading(heading.replace(/^[^:]*:/, '')) === 'options';

const withoutLabel = (item: string): string =>
  item
    .replace(LABEL, '')
    .replace(COUNTER, '')
    .replace(/[:：]$/, '')
    .trim();

/** The options from the first way that finds any, still with their labels. */
function firstOf(ways: readonly (() => string[])[]): string[] {
  const isReal = (name: string): boolean => !isPlaceholder(name) && !VERDICT.test(name);
  for (const way of ways) {
    const real = way().filter((item) => isReal(withoutLabel(item)));
    if (real.length > 0) return real;
  }
  return [];
}

const numbered = (texts: readonly string[]): string[] => texts.filter((text) => LABEL.test(text));

/** "Alternative: Redis" is an option; "Alternative designs" only groups those under it. */
const subheadings = (outline: Outline, section: Section): string[] =>
  childrenOf(outline, section)
    .filter(({ topic, heading }) => !topic || (topic === 'options' && /\balternative\b/i.test(heading)))
    .flatMap((child) => (GROUP.test(child.heading) ? subheadings(outline, child) : [child.heading]));

function listedIn(outline: Outline, section: Section): string[] {
  const lines = outline.prose.slice(section.body, section.ownEnd);
  const items = listItems(lines);
  const isAboutParameters =
    items.length > 0 && items.every((item) => /^(?:--?\w|\w+ \((?:string|bool|int|number))/.test(item));
  const isReference =
    section.level > 2 && /^options$/i.test(section.heading) && lines.some((line) => /^[-*|] +`/.test(line));
  if (isAboutParameters || isReference) return [];
  const headings = subheadings(outline, section);
  const paragraphs = lines
    .filter((line, at) => !lines[at - 1]?.trim() && /^(?:\*\*|__|\*\w)/.test(line))
    .map(leadOfParagraph);
  const named = paragraphs.filter((lead) => !VERDICT.test(lead) && !topicOfHeading(lead));
  const terms = lines.filter((line) => TERM.test(line)).map((line) => plain(line.split('::', 1)[0] ?? ''));
  // Bullets that come after a term of a description list are about that term.
  const opener = lines.find((line) => BULLET.test(line) || TERM.test(line)) ?? '';
  const opensWithTerm = outline.format === 'asciidoc' && !BULLET.test(opener);
  return firstOf([
    // Where the first item has no label, "Variant B" is one option among unlabelled ones.
    () => (LABEL.test(items[0] ?? '') ? numbered(items) : []),
    () => numbered(subsectionsOf(outline, section).map(({ heading }) => heading)),
    () => (headings.length >= Math.min(items.length, 2) ? headings : []),
    () => numbered(lines.filter((line) => !BULLET.test(line)).map(leadOfParagraph)),
    () => named.filter((lead) => COUNTER.test(lead)),
    () => (named.length > 1 || items.length === 0 ? named : []),
    () => (opensWithTerm ? terms : []),
    () => items,
    () => tableOptions(lines),
    () => listItems(outline.prose.slice(section.ownEnd, section.end)).filter(() => headings.length === 0),
  ]);
}

/** The bold words that open a paragraph, unless they are only a label such as "Option 1". */
function leadOfParagraph(line: string): string {
  const text = line.slice(0, LONGEST_PHRASE).replace(/^[-*] /, '');
  const lead = plain(/^(\*\*|__|\*)(.+?)\1/.exec(text)?.[2] ?? '');
  return lead.replace(LABEL, '') ? lead : plain(text);
}

/** The outermost items of a list, each with its wrapped lines. Where numbers and bullets mix, the first kind counts. */
function listItems(lines: readonly string[]): string[] {
  const kindOf = (marker: string): string => marker.trim().replace(/\w+/, '1');
  const items: string[] = [];
  let outer: string | undefined;
  let wrapping = false;
  for (const line of lines) {
    const marker = BULLET.exec(line)?.[0];
    outer ??= marker;
    if (marker && outer) {
      wrapping = kindOf(marker) === kindOf(outer) && indentOf(marker) <= indentOf(outer) + 1;
      if (wrapping) items.push(line.slice(marker.length));
    } else if (wrapping && line.trim()) {
      items.push(`${items.pop()} ${line.trim()}`.slice(0, LONGEST_PHRASE));
    } else {
      wrapping = false;
    }
  }
  return items.map((item) => plain(item.replace(/^\[[ xX]\] /, '')));
}

/** A table has an option in each row, unless its rows are criteria. */
function tableOptions(lines: readonly string[]): string[] {
  const rule = lines.findIndex(isRule);
  if (rule < 1) return [];
  const words = (row = ''): string[] => cellsOf(row).map(({ text }) => plain(text));
  const [corner = '', ...columns] = words(lines[rule - 1]);
  if (/^(?:criteri|feature|aspect|dimension|requirement)/i.test(corner)) return columns;
  const rows = takeWhile(lines.slice(rule + 1), (line) => line.includes('|')).map(words);
  return rows.map(([first = '', second = '']) => (first.replace(LABEL, '').length > 1 ? first : second));
}

const CHOICES = 'options|alternatives|approaches|choices|solutions|possibilities|candidates';
const LEAD_IN = new RegExp(
  String.raw`\b(?:following|these|several|multiple|few|(?:number|couple) of|two|three|four|five|\d) (?:\w+ )?(?:${CHOICES})\b|\b(?:${CHOICES}) (?:\w+ ){0,3}(?:are|were|included?)(?: as follows)?\W*$`,
  'i',
);

/** Whether the sentence that ends on a line announces a list of options. It may have begun on the line above. */
function announcesOptions(line: string, above = ''): boolean {
  if (![':', '*'].includes(line.trimEnd().slice(-1))) return false;
  const text = [above, line].map((part) => part.trim().slice(-LONGEST_PHRASE)).join(' ');
  const sentence = text.split(/[.?!]\s/).at(-1) ?? '';
  if (/\b(?:takes?|accepts?|supports?|config\w*|command)\b/i.test(sentence)) return false;
  return LEAD_IN.test(sentence) || (line.length < 160 && topicOfHeading(plain(line)) === 'options');
}

/** A list under a line such as "Options considered:". */
function listedUnderLabel({ prose }: Outline): string[] {
  const label = prose.findIndex((line, at) => announcesOptions(line, BULLET.test(line) ? '' : prose[at - 1]));
  if (label < 0) return [];
  const below = filledLines(prose, label + 1, prose.length).map((line) => prose[line] ?? '');
  // A label that is itself an item has only the items nested in it.
  const depth = BULLET.test(prose[label] ?? '') ? indentOf(prose[label]) : -1;
  return listItems(takeWhile(below, (line) => indentOf(line) > depth && (BULLET.test(line) || /^\s/.test(line))));
}

const Y_STATEMENT =
  /\bwe decided (?:for|on|to use|to) (.{1,500}?),? (?:and )?(?:neglected|neglecting|against|discarded|instead of|rather than) (.{1,700}?)[,.]? (?:in order )?(?:to achieve|accepting)\b/i;

/** The line on which a record says "… we decided for A and neglected B, to achieve …", or -1. */
export const yStatementAt = ({ prose }: Outline): number =>
  prose.findIndex((line) => /\bwe decided\W+(?:for|on|to)\b/i.test(line));

function fromYStatement(outline: Outline): string[] {
  const at = yStatementAt(outline);
  if (at < 0) return [];
  const lines = outline.prose.slice(at, at + 20).filter((line) => line.trim() && !line.startsWith('#'));
  const statement = lines.map((line) => plain(line.replace(BULLET, '').replace(/^>/, ''))).join(' ');
  const [, chosen, others] = Y_STATEMENT.exec(statement) ?? [];
  if (!chosen || !others) return [];
  return [chosen, ...others.split(others.includes(';') ? /; (?:and )?/ : /(?:,? (?:and|or) |, )(?![^(]*\))/)];
}
