import type { JsonSchema } from '../../engine/ports/model';

/** The part of JSON Schema that zod writes for a reply. */
interface Shape {
  readonly type?: string | readonly string[];
  readonly description?: string;
  readonly enum?: readonly unknown[];
  /** Its values are lines of the prompt, so they are not listed again. */
  readonly 'x-menu'?: boolean;
  readonly const?: unknown;
  readonly anyOf?: readonly Shape[];
  readonly oneOf?: readonly Shape[];
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly items?: Shape;
  readonly minItems?: number;
  readonly maxItems?: number;
}

/** A schema as an indented list of fields. A server enforces a schema without showing it, descriptions and all. */
export function fieldGuide(schema: JsonSchema): string {
  return linesOf(schema, '').join('\n');
}

function linesOf(shape: Shape, indent: string): string[] {
  const variants = shape.anyOf ?? shape.oneOf;
  if (variants) return variants.flatMap((variant) => linesOf(variant, indent));
  if (shape.items) return linesOf(shape.items, indent);

  // A reply that must cover a set has one key for each member, all of one shape, which is told once.
  const alike = new Map<string, { names: string[]; field: Shape }>();
  for (const [name, field] of Object.entries(shape.properties ?? {})) {
    const signature = JSON.stringify(field);
    alike.set(signature, { names: [...(alike.get(signature)?.names ?? []), name], field });
  }
  return [...alike.values()].flatMap(({ names, field }) => {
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
