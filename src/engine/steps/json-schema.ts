import { mapValues } from 'es-toolkit';
import type { JsonSchema } from '../ports/model';

/** The part of JSON Schema that replies use. */
export interface Shape extends JsonSchema {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly anyOf?: readonly Shape[];
  readonly oneOf?: readonly Shape[];
  readonly const?: unknown;
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Shape | boolean;
  readonly items?: Shape;
  readonly enum?: readonly unknown[];
  /** On a quote that must come from one kind of source: `file`, or an origin such as `diff`. */
  readonly 'x-source'?: string;
  /** Its values are lines of the prompt, so they are not listed again. */
  readonly 'x-menu'?: boolean;
  readonly maxLength?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
}

/** Room for the fifteen words that a short reply is asked for. */
const SHORTEST_TEXT = 120;
const SHORT_QUOTE = 200;
const LONG_WORD = 12;

/** The schema for a small model or window: a quarter of the text, and lists no longer than they must be. */
export function shortened(schema: Shape): Shape {
  return mapSchema(schema, (shape) => {
    // A quote that the server cuts short is often closed with a stray character, and then struck.
    if (isCitation(shape)) {
      const text = { ...shape.properties?.text, maxLength: SHORT_QUOTE };
      return { ...shape, properties: { ...shape.properties, text } };
    }
    const { maxLength, minItems = 0, maxItems } = shape;
    return {
      ...shape,
      ...(maxLength && { maxLength: Math.min(maxLength, Math.max(SHORTEST_TEXT, Math.round(maxLength / 4))) }),
      ...(maxItems && { maxItems: Math.max(minItems, Math.ceil(maxItems / 3)) }),
    };
  });
}

/** A server ends a text at its bound, even inside a word. Such a text keeps its whole sentences, or else says that it was cut. */
export function withoutCutEnds(reply: unknown, schema: Shape): unknown {
  return mapReply(reply, schema, (text, { maxLength = Infinity }) => {
    if (typeof text !== 'string') return text;
    // A bound as short as one word is for an id or a code, and every value is near it.
    const atBound = maxLength > LONG_WORD && text.length <= maxLength && text.length > maxLength - LONG_WORD;
    if (!atBound || /[.!?。]['")]?\s*$/.test(text)) return text;
    return /^.+[.!?](?=\s+\p{Lu})/su.exec(text)?.[0] ?? `${text.replace(/\s+\S*$/, '')}…`;
  });
}

/** Changes each plain value in a reply, and each quote as a whole. */
export function mapReply(value: unknown, shape: Shape, change: (value: unknown, shape: Shape) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapReply(item, shape.items ?? {}, change));
  if (typeof value !== 'object' || value === null || isCitation(shape)) return change(value, shape);
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, mapReply(field, shape.properties?.[name] ?? {}, change)]),
  );
}

export const isCitation = ({ properties }: Shape): boolean =>
  Boolean(properties?.path && properties.line && properties.text);

/** Changes every shape in a schema, the innermost first. */
export function mapSchema(shape: Shape, change: (shape: Shape) => Shape): Shape {
  const { properties, items, anyOf } = shape;
  return change({
    ...shape,
    ...(properties && { properties: mapValues(properties, (field) => mapSchema(field, change)) }),
    ...(items && { items: mapSchema(items, change) }),
    ...(anyOf && { anyOf: anyOf.map((variant) => mapSchema(variant, change)) }),
  });
}

/** The characters in the longest reply that fits. */
export function longestReply(shape: Shape): number {
  if (shape.items) return (shape.maxItems ?? 1) * longestReply(shape.items);
  const fields = Object.entries(shape.properties ?? {});
  return fields.reduce((sum, [key, value]) => sum + key.length + longestReply(value), (shape.maxLength ?? 8) + 8);
}

/** How a step's exact schema is narrower than the general one, which is all that a cached prefix can show. */
export function narrowings(general: Shape, exact: Shape): string[] {
  return [...new Set(differences(general, exact, ''))];
}

function* differences(general: Shape, exact: Shape, path: string): Generator<string> {
  const inside = (key: string): string => (path ? `${path}.${key}` : key);
  if (exact.enum && exact.enum.length !== general.enum?.length) {
    yield `\`${path}\` is one of: ${JSON.stringify(exact.enum)}`;
  }
  if (exact.maxItems !== general.maxItems) yield `\`${path}\` has at most ${exact.maxItems} items`;
  if (general.items && exact.items && exact.maxItems !== 0) yield* differences(general.items, exact.items, `${path}[]`);

  const fields = Object.entries(exact.properties ?? {});
  const anyValue = general.additionalProperties;
  if (typeof anyValue === 'object' && exact.properties) {
    yield `\`${path}\` has exactly the keys: ${JSON.stringify(fields.map(([key]) => key))}`;
    const alike = new Set(fields.map(([, value]) => JSON.stringify(value))).size === 1;
    for (const [key, value] of fields) yield* differences(anyValue, value, inside(alike ? '*' : key));
  } else {
    for (const [key, value] of fields) yield* differences(general.properties?.[key] ?? {}, value, inside(key));
  }
}
