import { MASK, type Excerpt } from '../../domain/context';
import type { Citation } from '../../domain/quotes';
import { oneLine } from '../../util/markdown';
import { isCitation, mapped, type Shape } from './reply-schema';

/** A server builds a grammar from the menu, and slows with its size. */
const MOST_ENTRIES = 400;
const LONGEST_ENTRY = 200;
/** Fewer words than this state no fact. */
const FEWEST_WORDS = 3;
const FEWEST_CHARACTERS = 16;

const PROSE_FILE = /\.(?:md|markdown|mdx|txt|rst|adoc)$/i;
/** An import or a table's rule: real lines, but never evidence. */
const NO_EVIDENCE = /^(?:import |[-|: ]+$)/;
/** A list marker or a comment sign. A model that means to quote the words would not begin with it. */
const LEAD_IN = /^(?:[-*+>#]|\d+\.|\/\/+|\/\*+|--)\s+/;
/** The line break before a list item, a table row, a heading or a blank line, or after one of the last two. */
const BLOCK_START = /\n(?:(?=[ \t]*(?:[-*+>|#]|\d+\.\s|\n))|(?<=^[ \t]*(?:#.*)?\n))/m;
const SENTENCE_END = /(?<=[.!?。])\s+(?=\P{Ll})/u;

/**
 * The sources' own sentences and lines, as the only quotes that a reply's schema allows. It is for a model too small to
 * copy: asked for a quote, such a model repeats its task or its own claim.
 */
export class QuoteMenu {
  private readonly entries = new Map<string, Citation>();

  /** @param sources The most relevant first, as those past the menu's limit are left out. */
  constructor(sources: readonly Excerpt[]) {
    for (const source of sources) {
      for (const entry of entriesIn(source)) {
        if (this.entries.size === MOST_ENTRIES) return;
        if (!this.entries.has(entry.text)) this.entries.set(entry.text, entry);
      }
    }
  }

  /** The schema with a choice from the menu for each quote. Quotes come first, so that the claim follows from its evidence. */
  offeredIn(schema: Shape): Shape {
    if (this.entries.size === 0) return schema;
    const choice = {
      type: 'string',
      enum: [...this.entries.keys()],
      description: 'A sentence or line from the files above.',
      // The model has read the files, so a prompt need not list the choices again.
      'x-menu': true,
    };
    const isQuote = (field: Shape): boolean => (field.items ?? field).properties?.text === choice;
    return mapped(schema, (shape) => {
      const { path: _path, line: _line, ...rest } = shape.properties ?? {};
      if (isCitation(shape)) return withFields(shape, { ...rest, text: choice });
      const quotes = Object.entries(shape.properties ?? {}).filter(([, field]) => isQuote(field));
      return quotes.length > 0 ? withFields(shape, { ...Object.fromEntries(quotes), ...shape.properties }) : shape;
    });
  }

  /** A reply to `offeredIn(schema)` as one to `schema`. A text that is not on the menu gets no path, and so is struck. */
  expanded(value: unknown, schema: Shape): unknown {
    if (Array.isArray(value)) return value.map((item) => this.expanded(item, schema.items ?? {}));
    if (typeof value !== 'object' || value === null) return value;
    if (isCitation(schema) && 'text' in value) {
      return { path: '', line: 1, ...value, ...this.entries.get(String(value.text)) };
    }
    return Object.fromEntries(
      Object.entries(value).map(([name, field]) => [name, this.expanded(field, schema.properties?.[name] ?? {})]),
    );
  }
}

function withFields(shape: Shape, properties: NonNullable<Shape['properties']>): Shape {
  return { ...shape, properties, required: Object.keys(properties).filter((name) => shape.required?.includes(name)) };
}

function* entriesIn({ path, firstLine, text }: Excerpt): Generator<Citation> {
  const isProse = PROSE_FILE.test(path);
  const passages = isProse ? text.split(BLOCK_START).flatMap((block) => block.split(SENTENCE_END)) : text.split('\n');
  let [offset, line] = [0, firstLine];
  for (const passage of passages.map((each) => each.trim())) {
    const start = text.indexOf(passage, offset);
    line += text.slice(offset, start).split('\n').length - 1;
    offset = start;
    const words = oneLine(passage).replace(LEAD_IN, '');
    const isHeading = isProse && passage.startsWith('#');
    if (!isHeading && !NO_EVIDENCE.test(words) && isQuotable(words)) yield { path, line, text: words };
  }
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
