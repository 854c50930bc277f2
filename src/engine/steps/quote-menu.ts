import { parseDiffText } from '../../domain/sources/change';
import { MASK, type Excerpt } from '../../domain/sources/context';
import { isProse } from '../../domain/sources/file-kinds';
import type { Citation } from '../../domain/sources/quotes';
import { oneLine } from '../../util/text';

/** A server builds a grammar from the menu, and slows with its size. */
const MOST_ENTRIES = 400;
const LONGEST_ENTRY = 200;
/** Fewer words than this state no fact. */
const FEWEST_WORDS = 3;
const FEWEST_CHARACTERS = 16;

/** An import or a table's rule: real lines, but never evidence. */
const NO_EVIDENCE = /^(?:import |[-|: ]+$)/;
/** A list marker or a comment sign. A model that means to quote the words would not begin with it. */
const LEAD_IN = /^(?:[-*+>#]|\d+\.|\/\/+|\/\*+|--)\s+/;
/** The line break before a list item, a table row, a heading or a blank line, or after one of the last two. */
const BLOCK_START = /\n(?:(?=[ \t]*(?:[-*+>|#]|\d+\.\s|\n))|(?<=^[ \t]*(?:#.*)?\n))/m;
const SENTENCE_END = /(?<=[.!?。])\s+(?=\P{Ll})/u;

/**
 * The sources' sentences and lines, each with its place, for a model to pick quotes from.
 * @param sources The most relevant first, as those past the menu's limit are left out.
 */
export function quoteMenu(sources: readonly Excerpt[]): ReadonlyMap<string, Citation> {
  const menu = new Map<string, Citation>();
  for (const source of sources) {
    for (const entry of source.origin === 'diff' ? changedLinesIn(source) : entriesIn(source)) {
      if (menu.size === MOST_ENTRIES) return menu;
      if (!menu.has(entry.text)) menu.set(entry.text, entry);
    }
  }
  return menu;
}

function* entriesIn({ path, firstLine, text }: Excerpt): Generator<Citation> {
  const inProse = isProse(path);
  const passages = inProse ? text.split(BLOCK_START).flatMap((block) => block.split(SENTENCE_END)) : text.split('\n');
  let [offset, line] = [0, firstLine];
  for (const passage of passages.map((each) => each.trim())) {
    const start = text.indexOf(passage, offset);
    line += text.slice(offset, start).split('\n').length - 1;
    offset = start;
    const words = oneLine(passage).replace(LEAD_IN, '');
    const isHeading = inProse && passage.startsWith('#');
    if (!isHeading && !NO_EVIDENCE.test(words) && isQuotable(words)) yield { path, line, text: words };
  }
}

function changedLinesIn({ path, text }: Excerpt): Citation[] {
  return parseDiffText(text)
    .filter(({ sign, text: words }) => sign !== ' ' && /[\p{L}\p{N}]/u.test(words) && !words.includes(MASK))
    .map(({ line, text: words }) => ({ path, line, text: words.trim().slice(0, LONGEST_ENTRY).toWellFormed() }));
}

function isQuotable(words: string): boolean {
  return (
    words.length <= LONGEST_ENTRY &&
    words.replaceAll(' ', '').length >= FEWEST_CHARACTERS &&
    !words.includes(MASK) &&
    // Scripts without spaces pass on their length.
    ((words.match(/[\p{L}\p{N}]+/gu)?.length ?? 0) >= FEWEST_WORDS || /\P{ASCII}{6}/u.test(words))
  );
}
