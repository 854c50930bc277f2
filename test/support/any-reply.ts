import fc from 'fast-check';
import { hash } from '../../src/util/hash';
import { FOUND, INVENTED } from './rig';
import { callOf, type Script } from './scripted';

function fitting(schema) {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.properties?.line) return fc.constantFrom(FOUND, INVENTED, { path: '', line: 1, text: '' });
  switch (schema.type) {
    case 'object':
      return fc.record(
        Object.fromEntries(Object.entries(schema.properties ?? {}).map(([key, part]) => [key, fitting(part)])),
      );
    case 'array':
      return fc.array(fitting(schema.items), { minLength: schema.minItems, maxLength: schema.maxItems });
    case 'number':
    case 'integer':
      return fc.integer({ min: schema.minimum, max: 200 });
    case 'boolean':
      return fc.boolean();
    default:
      return fc.oneof(fc.string({ maxLength: 12 }), fc.constantFrom('', 'none', '__proto__', 'constructor'));
  }
}

/** Any reply that fits the schema, sometimes after research. The same seed and request always give the same one. */
export const anyReply =
  (seed: number): Script =>
  ({ prompt, reply, exchanges, mayResearch }) => {
    const own = Number.parseInt(hash(`${seed} ${exchanges.length} ${prompt}`).slice(0, 7), 16);
    if (mayResearch && own % 4 === 0) return callOf('search_files', { text: 'queue' });
    return callOf(
      reply.name,
      JSON.parse(JSON.stringify(fc.sample(fitting(reply.schema), { seed: own, numRuns: 1 })[0])),
    );
  };
