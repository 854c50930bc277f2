import { mapValues, omitBy } from 'es-toolkit';
import type { JsonSchema } from '../../../engine/ports/model';
import { mapSchema, type Shape } from '../../../engine/steps/json-schema';
import { isObject } from '../../../util/json';

/** llama.cpp cannot build a grammar for a higher bound, and Ollama's runner then crashes. */
const LONGEST_STRING = 2000;

/** As OpenAI's strict mode wants it: every object closed and every field required, so an optional one may be null. */
export const strict = (schema: JsonSchema): JsonSchema =>
  mapSchema(schema, (shape) => {
    const plain = omitBy(shape, (_, key) => key === '$schema' || key.startsWith('x-'));
    if (!shape.properties) return plain;
    const properties = mapValues(shape.properties, (field, name) =>
      shape.required?.includes(name) ? field : { anyOf: [field, { type: 'null' }] },
    );
    return { ...plain, properties, required: Object.keys(properties), additionalProperties: false };
  });

/** Undoes `strict` in a reply: a null for an optional field means that it was left out. */
export function withoutNulls(value: unknown, { items = {}, properties, required = [] }: Shape): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, items));
  if (!isObject(value) || !properties) return value;
  const given = omitBy(value, (field, name) => field === null && !required.includes(name));
  return mapValues(given, (field, name) => withoutNulls(field, properties[name] ?? {}));
}

/** A bound on every string, for a server that enforces it: a small model left with an open string may never close it. */
export const bounded = (schema: JsonSchema, usual: number): JsonSchema =>
  mapSchema(schema, (shape) => {
    const isFreeText = shape.type === 'string' && !('enum' in shape) && !('const' in shape);
    return isFreeText ? { ...shape, maxLength: Math.min(shape.maxLength ?? usual, LONGEST_STRING) } : shape;
  });

/**
 * Each string's bound as words in its description. Under xgrammar, which vLLM and many hosted services use, a string
 * with a bound can hold no quotation mark, backslash or line break, so most code could not be quoted.
 */
export const unbounded = (schema: JsonSchema): JsonSchema =>
  mapSchema(schema, ({ maxLength, ...shape }) => {
    if (maxLength === undefined) return shape;
    return { ...shape, description: `${shape.description ?? ''} At most ${maxLength} characters.`.trimStart() };
  });
