import type { Excerpt } from '../../domain/context';
import type { Model } from '../ports/model';
import { quoteMenu } from './quote-menu';
import { isCitation, mapped, type Shape } from './reply-schema';

/** In parameters. Below the first, the models that we ran copied no quote; below the second, only when told so plainly. */
const PICKS_BELOW = 1e9;
const NEEDS_LABEL_BELOW = 4e9;

type Fields = NonNullable<Shape['properties']>;
type Quote = Readonly<Record<string, unknown>>;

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
  const paths = [...new Set([...given, ...lookedUp].map(({ path }) => path))];
  if (paths.length === 0) return { picked: false, ask: (schema) => schema, read: (reply) => reply };
  // Models invent paths, even for words that they have copied rightly.
  const path = { type: 'string', enum: paths };
  // The speaker's own lookups come first, since they are what it went looking for.
  const menu = parameters < PICKS_BELOW ? quoteMenu([...lookedUp, ...given]) : undefined;
  if (menu?.size) return picking(menu);
  return parameters < NEEDS_LABEL_BELOW ? labelled(path) : copying(path);
}

function copying(path: Shape): QuoteFormat {
  return {
    picked: false,
    ask: (schema) =>
      mapped(schema, (shape) => (isCitation(shape) ? withFields(shape, { ...shape.properties, path }) : shape)),
    read: (reply) => reply,
  };
}

/**
 * A small model goes by the key that it has just written. Under `text`, which is also a claim's key, it restates its
 * claim. So the key says what to do.
 */
function labelled(path: Shape): QuoteFormat {
  const description = 'One sentence of that file, copied word for word. Never your own words.';
  return {
    picked: false,
    ask: (schema) => quotesFirst(schema, (text) => ({ path, exactSentenceInFile: { ...text, description } })),
    read: (reply, schema) =>
      eachQuote(reply, schema, ({ exactSentenceInFile, ...rest }) => ({ line: 1, text: exactSentenceInFile, ...rest })),
  };
}

/** A smaller one repeats its task whatever the key, so the schema allows only real lines. */
function picking(menu: ReturnType<typeof quoteMenu>): QuoteFormat {
  const text = {
    type: 'string',
    enum: [...menu.keys()],
    description: 'A sentence or line from the files above.',
    // The model has read the files, so a prompt need not list the choices again.
    'x-menu': true,
  };
  return {
    picked: true,
    ask: (schema) => quotesFirst(schema, () => ({ text })),
    // A text that is not on the menu gets no path, and so is struck.
    read: (reply, schema) =>
      eachQuote(reply, schema, (quote) => ({ path: '', line: 1, ...quote, ...menu.get(String(quote.text)) })),
  };
}

/**
 * Puts these fields in place of each quote's path, line and text, and moves quotes before their claim. A small model that
 * has already made its claim invents a quote to fit.
 */
function quotesFirst(schema: Shape, fieldsFor: (text?: Shape) => Fields): Shape {
  const changed = new Set<Shape>();
  return mapped(schema, (shape) => {
    if (isCitation(shape)) {
      const { path: _path, line: _line, text, ...rest } = shape.properties ?? {};
      const quote = withFields(shape, { ...fieldsFor(text), ...rest });
      changed.add(quote);
      return quote;
    }
    const quotes = Object.entries(shape.properties ?? {}).filter(([, field]) => changed.has(field.items ?? field));
    return quotes.length > 0 ? withFields(shape, { ...Object.fromEntries(quotes), ...shape.properties }) : shape;
  });
}

/** A new field is required, and an old one stays as it was. */
function withFields(shape: Shape, properties: Fields): Shape {
  const isOptional = (name: string): boolean => name in (shape.properties ?? {}) && !shape.required?.includes(name);
  return { ...shape, properties, required: Object.keys(properties).filter((name) => !isOptional(name)) };
}

function eachQuote(value: unknown, schema: Shape, change: (quote: Quote) => Quote): unknown {
  if (Array.isArray(value)) return value.map((item) => eachQuote(item, schema.items ?? {}, change));
  if (typeof value !== 'object' || value === null) return value;
  if (isCitation(schema)) return change(value as Quote);
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, eachQuote(field, schema.properties?.[name] ?? {}, change)]),
  );
}
