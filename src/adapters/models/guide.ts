import type { JsonSchema } from '../../engine/ports/model';
import type { Shape } from '../../engine/steps/json-schema';
import { groupBy } from '../../util/group';

/** A schema as an indented list of fields. A server enforces a schema without showing it, descriptions and all. */
export const fieldGuide = (schema: JsonSchema): string => linesOf(schema, '').join('\n');

function linesOf(shape: Shape, indent: string): string[] {
  const variants = shape.anyOf ?? shape.oneOf;
  if (variants) return variants.flatMap((variant) => linesOf(variant, indent));
  if (shape.items) return linesOf(shape.items, indent);

  // A reply that must cover a set has one key for each member, all of one shape, which is told once.
  const alike = groupBy(Object.entries(shape.properties ?? {}), ([, field]) => JSON.stringify(field));
  return [...alike.values()].flatMap((fields) => {
    const [names, field] = [fields.map(([name]) => name), fields[0]?.[1] ?? {}];
    const description = descriptionOf(field);
    const line = `${indent}- ${names.join(', ')} (${kindOf(field)})${description ? `: ${description}` : ''}`;
    return [line, ...linesOf(field, `${indent}  `)];
  });
}

const descriptionOf = (shape: Shape): string | undefined =>
  shape.description ?? shape.items?.description ?? shape.anyOf?.find(({ description }) => description)?.description;

function kindOf(shape: Shape): string {
  const variants = shape.anyOf ?? shape.oneOf;
  if (variants) return [...new Set(variants.map(kindOf))].join(' or ');
  const values = shape.enum ?? (shape.const === undefined ? undefined : [shape.const]);
  if (values && !shape['x-menu']) return values.map((value) => JSON.stringify(value)).join(' or ');
  if (!shape.items) return [shape.type ?? 'any'].flat().join(' or ');
  const { minItems = 0, maxItems } = shape;
  const count = maxItems === undefined ? '' : ` of ${minItems === maxItems ? maxItems : `${minItems} to ${maxItems}`}`;
  return `list${count}, each ${kindOf(shape.items)}`;
}
