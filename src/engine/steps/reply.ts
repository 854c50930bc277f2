import * as z from 'zod';
import type { Tool } from '../../domain/model-call';

/** The shape that one step's reply must have. */
export interface ReplySchema<Value> {
  readonly schema: z.ZodType<Value>;
  readonly exact: Tool;
  /** The same tool with any id allowed, as it stands in a cached prefix. */
  readonly general: Tool;
}

/**
 * A kind of reply. Its shape is a function of the ids in play, so that every rule is in the schema and any reply that
 * fits lets the run continue. Given no ids, the shape must be the general one.
 */
export class ReplyKind<Ids, Value> {
  private generalTool?: Tool;

  constructor(
    private readonly name: string,
    private readonly description: string,
    private readonly shape: (ids: Partial<Ids>) => z.ZodType<Value>,
  ) {}

  get tool(): Tool {
    return (this.generalTool ??= this.toolOf(this.shape({})));
  }

  for(ids: Ids): ReplySchema<Value> {
    const schema = this.shape(ids);
    return { schema, exact: this.toolOf(schema), general: this.tool };
  }

  /** A field with a default is asked for like any other. The default only saves a retry when a model leaves it out. */
  private toolOf(shape: z.ZodType<Value>): Tool {
    const { $schema: _, ...schema } = z.toJSONSchema(shape, {
      override: ({ jsonSchema }) => delete jsonSchema.default,
    });
    return { name: `submit_${this.name}`, description: this.description, schema };
  }
}

export type ReplyOf<Kind> = Kind extends ReplyKind<never, infer Value> ? Value : never;

export type Ids = readonly string[];

/** Offered beside the ids where a reply may name none of them. */
export const NONE = 'none';

/** Text of about this many characters at most. Servers that enforce schemas cut there; a longer one costs no retry. */
export const prose = (maxLength: number, description: string): z.ZodString =>
  z.string().meta({ maxLength, description });

export function oneOf(ids: Ids | undefined, description: string): z.ZodType<string> {
  return (ids ? z.enum(ids) : z.string()).meta({ description });
}

/** An object with a required key for each id, in the ids' order. */
export function each<Value>(
  ids: Ids | undefined,
  shape: (id?: string) => z.ZodType<Value>,
  description: string,
): z.ZodType<Record<string, Value>> {
  const schema = ids ? z.object(Object.fromEntries(ids.map((id) => [id, shape(id)]))) : z.record(z.string(), shape());
  return schema.meta({ description });
}

export function several<Value>(
  item: z.ZodType<Value>,
  [least, most]: readonly [number, number],
  description: string,
): z.ZodType<Value[]> {
  return z.array(item).min(least).max(most).meta({ description });
}

/** Up to `most` of the ids, of which there may be none to choose from. */
export function someOf(ids: Ids | undefined, most: number, description: string): z.ZodType<string[]> {
  return several(ids?.length ? z.enum(ids) : z.string(), [0, ids?.length === 0 ? 0 : most], description);
}

export const yesOrNo = (description: string): z.ZodBoolean => z.boolean().meta({ description });
