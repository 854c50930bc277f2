import { mapValues, omitBy } from 'es-toolkit';
import type { JsonSchema } from '../../../engine/ports/model';
import { isObject } from '../../json';

/** llama.cpp cannot build a grammar for a higher bound, and Ollama's runner then crashes. */
const LONGEST_STRING = 2000;

/** Changes each schema inside a schema, the innermost first. */
function mapped(schema: JsonSchema, change: (shape: JsonSchema) => JsonSchema): JsonSchema {
  const { properties, items, anyOf } = schema;
  const inner = (shape: unknown): unknown => (isObject(shape) ? mapped(shape, change) : shape);
  return change({
    ...schema,
    ...(isObject(properties) && { properties: mapValues(properties, inner) }),
    ...(isObject(items) && { items: inner(items) }),
    ...(Array.isArray(anyOf) && { anyOf: anyOf.map(inner) }),
  });
}

/** As OpenAI's strict mode wants it: every object closed and every field required, so an optional one may be null. */
export const strict = (schema: JsonSchema): JsonSchema =>
  mapped(schema, (shape) => {
    const plain = omitBy(shape, (_, key) => key === '$schema' || key.startsWith('x-'));
    if (!isObject(shape.properties)) return plain;
    const required: unknown[] = Array.isArray(shape.required) ? shape.required : [];
    const properties = mapValues(shape.properties, (field, name) =>
      required.includes(name) ? field : { anyOf: [field, { type: 'null' }] },
    );
    return { ...plain, properties, required: Object.keys(properties), additionalProperties: false };
  });

/** Undoes `strict` in a reply: a null for an optional field means that it was left out. */
export function withoutNulls(value: unknown, schema: unknown): unknown {
  if (!isObject(schema)) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, schema.items));
  const { properties, required } = schema;
  if (!isObject(value) || !isObject(properties)) return value;
  const isRequired = (name: string): boolean => Array.isArray(required) && required.includes(name);
  return Object.fromEntries(
    Object.entries(value)
      .filter(([name, field]) => field !== null || isRequired(name))
      .map(([name, field]) => [name, withoutNulls(field, properties[name])]),
  );
}

/** A bound on every string, for a server that enforces it: a small model left with an open string may never close it. */
export const bounded = (schema: JsonSchema, usual: number): JsonSchema =>
  mapped(schema, (shape) => {
    const isFreeText = shape.type === 'string' && !('enum' in shape) && !('const' in shape);
    return isFreeText ? { ...shape, maxLength: Math.min(Number(shape.maxLength ?? usual), LONGEST_STRING) } : shape;
  });

/**
 * Each string's bound as words in its description. Under xgrammar, which vLLM and many hosted services use, a string
 * with a bound can hold no quotation mark, backslash or line break, so most code could not be quoted.
 */
export const unbounded = (schema: JsonSchema): JsonSchema =>
  mapped(schema, ({ maxLength, ...shape }) => {
    if (typeof maxLength !== 'number') return shape;
    const description = typeof shape.description === 'string' ? `${shape.description} ` : '';
    return { ...shape, description: `${description}At most ${maxLength} characters.` };
  });
