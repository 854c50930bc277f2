import { isPlainObject, uniq } from 'es-toolkit';
import type { Excerpt } from '../../domain/sources/context';
import type { Model } from '../ports/model';
import { quoteMenu } from './quote-menu';
import { isCitation, mapReply, mapSchema, type Shape } from './reply-schema';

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
