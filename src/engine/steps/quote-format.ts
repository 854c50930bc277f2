import { isPlainObject, uniq } from 'es-toolkit';
import { parseDiffText } from '../../domain/sources/change';
import { MASK, type Excerpt } from '../../domain/sources/context';
import { isProse } from '../../domain/sources/file-kinds';
import type { Citation } from '../../domain/sources/quotes';
import { oneLine } from '../../util/text';
import type { Model } from '../ports/model';
import { isCitation, mapReply, mapSchema, type Shape } from './json-schema';

/** In parameters. Models of up to 1.7 billion seldom or never copied a quote rightly. One of 3 billion did at times. */
const PICKS_BELOW = 2.5e9;

/** How one model is asked for quotes. Whatever the format, each quote is then looked up in the same way. */
export interface QuoteFormat {
  /** Its quotes come from a menu of real lines. */
  readonly picked: boolean;
  /** A reply's schema as the model gets it. */
  ask(schema: Shape): Shape;
  /** A reply to `ask(schema)`, as one to `schema`. */
  read(reply: unknown, schema: Shape): unknown;
}

export function quoteFormat(
  { parameters = Infinity }: Model,
  given: readonly Excerpt[],
  lookedUp: readonly Excerpt[],
): QuoteFormat {
  const paths = uniq([...given, ...lookedUp].map(({ path }) => path));
  if (paths.length === 0) return { picked: false, ask: (schema) => schema, read: (reply) => reply };
  // The speaker's own lookups come first, since they are what it went looking for.
  const sources = [...lookedUp, ...given];
  return parameters < PICKS_BELOW && quoteMenu(sources).size > 0 ? picking(sources) : copying(paths);
}

/** Models invent paths, even for words that they have copied rightly, so a quote may name only these. */
function copying(paths: readonly string[]): QuoteFormat {
  const path = { type: 'string', enum: paths };
  return {
    picked: false,
    ask: (schema) =>
      mapSchema(schema, (shape) => (isCitation(shape) ? withFields(shape, { ...shape.properties, path }) : shape)),
    read: (reply) => reply,
  };
}

/** Asked to copy, a small model restates its own claim or its task. So the schema allows only real lines. */
function picking(sources: readonly Excerpt[]): QuoteFormat {
  const menuFor = ({ 'x-source': wanted }: Shape): ReturnType<typeof quoteMenu> => {
    const own = quoteMenu(sources.filter(({ origin = 'file' }) => origin === wanted));
    return own.size > 0 ? own : quoteMenu(sources);
  };
  const textFor = (quote: Shape): Shape => ({
    type: 'string',
    enum: [...menuFor(quote).keys()],
    description: 'A sentence or line from the text above.',
    'x-menu': true,
  });
  return {
    picked: true,
    ask: (schema) => quotesFirst(schema, textFor),
    // A text that is not on the menu gets no path, and so is struck.
    read: (reply, schema) =>
      mapReply(reply, schema, (value, shape) =>
        isPlainObject(value) ? { path: '', line: 1, ...value, ...menuFor(shape).get(String(value.text)) } : value,
      ),
  };
}

/** Leaves a quote only its text, and puts quotes before their claim, so that the claim follows from its evidence. */
function quotesFirst(schema: Shape, textFor: (quote: Shape) => Shape): Shape {
  const changed = new Set<Shape>();
  return mapSchema(schema, (shape) => {
    if (isCitation(shape)) {
      const { path: _path, line: _line, ...rest } = shape.properties ?? {};
      const quote = withFields(shape, { ...rest, text: textFor(shape) });
      changed.add(quote);
      return quote;
    }
    const quotes = Object.entries(shape.properties ?? {}).filter(([, field]) => changed.has(field.items ?? field));
    return quotes.length > 0 ? withFields(shape, { ...Object.fromEntries(quotes), ...shape.properties }) : shape;
  });
}

function withFields(shape: Shape, properties: Record<string, Shape>): Shape {
  return { ...shape, properties, required: Object.keys(properties).filter((name) => shape.required?.includes(name)) };
}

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
