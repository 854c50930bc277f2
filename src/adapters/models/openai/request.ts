import type { Tool, Turn } from '../../../domain/model-call';
import type { Exchange, JsonSchema, ModelRequest } from '../../../engine/ports/model';
import { isObject } from '../../../util/json';
import { sections } from '../../../util/markdown';
import { fieldGuide } from '../guide';
import { replyIn } from '../written-reply';
import { sendsSchema, type Dialect } from './dialect';
import { bounded, strict, unbounded, withoutNulls } from './schema';

const LONGEST_RESEARCH_ARGUMENT = 200;

/** OpenAI wants an object at a schema's root, so the choice between the reply and a lookup stands under this key. */
const CHOICE = 'next';
const LOOKUPS = 'lookups';

/** In one reply. A small local model fills whatever list it is offered. */
const MOST_LOOKUPS = { local: 2, hosted: 8 };

export interface Message {
  readonly role: 'system' | 'user';
  readonly content: string;
}

/** How to word a request for one server. */
export interface RequestWording extends Dialect {
  readonly isLocal: boolean;
  /** Whether the server can be trusted with `maxLength`. */
  readonly boundsStrings: boolean;
}

/**
 * There are no tool calls on this route: the whole reply is one JSON object, which most servers hold to a schema.
 * Earlier turns are described inside the one user message. Ollama silently drops whole messages that do not fit, but
 * when it truncates a single message, that shows in the token count.
 */
export function messagesFor(request: ModelRequest, wording: RequestWording): Message[] {
  const { prefix, prompt, exchanges } = request;
  const system = sections(prefix.rules, prefix.context);
  const user = sections(prompt, ...exchanges.map(retold), instructions(request, wording));
  if (!wording.takesSystemRole) return [{ role: 'user', content: sections(system, user) }];
  return [
    { role: 'system', content: system },
    { role: 'user', content: user },
  ];
}

export function bodyFor(model: string, request: ModelRequest, wording: RequestWording): object {
  const { format, limitName, streams, takesStreamOptions } = wording;
  const schema = { name: request.reply.name, strict: format === 'strict-schema', schema: schemaFor(request, wording) };
  return {
    model,
    messages: messagesFor(request, wording),
    ...(sendsSchema(wording) && { response_format: { type: 'json_schema', json_schema: schema } }),
    ...(format === 'json' && { response_format: { type: 'json_object' } }),
    [limitName]: outputLimitOf(request, wording),
    stream: streams,
    ...(streams && takesStreamOptions && { stream_options: { include_usage: true } }),
  };
}

export const outputLimitOf = ({ outputLimit }: ModelRequest, { mostOutput = Infinity }: Dialect): number =>
  Math.min(outputLimit, mostOutput);

/** The reply as a turn: a lone key that names a tool calls that tool, and anything else is the answer. */
export function turnOf(text: string, request: ModelRequest, calledTool?: string): Turn {
  if (!text.trim()) return { calls: [], stop: 'done' };
  const written = replyIn(text);
  if (!written) return { calls: [], stop: 'garbled' };

  const { reply, exchanges } = request;
  const tools = [reply, ...offeredResearch(request)];
  const value = underLoneKey(written, CHOICE) ?? written;
  const lookups = underLoneKey(value, LOOKUPS);
  const calls = (Array.isArray(lookups) ? lookups : [value]).map((call: unknown, index) => {
    const named = tools.find(({ name }) => isObject(underLoneKey(call, name)));
    const { name, schema } = named ?? tools.find((tool) => tool.name === calledTool) ?? reply;
    const input = withoutNulls(named ? underLoneKey(call, name) : call, schema);
    return { id: `call-${exchanges.length + 1}${index > 0 ? `-${index + 1}` : ''}`, name, input };
  });
  return { calls, stop: 'done' };
}

const underLoneKey = (value: unknown, key: string): unknown =>
  isObject(value) && Object.keys(value).length === 1 ? value[key] : undefined;

const offeredResearch = ({ prefix, mayResearch }: ModelRequest): readonly Tool[] =>
  mayResearch ? prefix.researchTools : [];

const objectOf = (key: string, value: JsonSchema): JsonSchema => ({
  type: 'object',
  properties: { [key]: value },
  required: [key],
});

function schemaFor(request: ModelRequest, { boundsStrings, isLocal }: RequestWording): JsonSchema {
  const sized = (schema: JsonSchema, usual = Infinity): JsonSchema =>
    boundsStrings ? bounded(schema, usual) : unbounded(schema);
  const reply = sized(request.reply.schema);
  const lookups = offeredResearch(request).map(({ name, schema }) =>
    objectOf(name, sized(schema, LONGEST_RESEARCH_ARGUMENT)),
  );
  if (lookups.length === 0) return strict(reply);
  const list = {
    type: 'array',
    items: { anyOf: lookups },
    minItems: 1,
    maxItems: MOST_LOOKUPS[isLocal ? 'local' : 'hosted'],
  };
  return strict(objectOf(CHOICE, { anyOf: [reply, objectOf(LOOKUPS, list)] }));
}

function retold({ turn, results, reminder }: Exchange): string {
  const calls = turn.calls.map(({ id, name, input }) => {
    const result = results.find((answer) => answer.id === id);
    return `## You called \`${name}\` with ${JSON.stringify(input)}\n\n${result?.isError ? 'That failed. ' : ''}${result?.text ?? ''}`;
  });
  return sections(...calls, reminder);
}

function instructions(request: ModelRequest, wording: RequestWording): string {
  const { reply } = request;
  const research = offeredResearch(request);
  const isEnforced = sendsSchema(wording) && !wording.ignoresSchema;
  const described = (schema: JsonSchema): string =>
    isEnforced
      ? `Its fields:\n${fieldGuide(wording.boundsStrings ? schema : unbounded(schema))}`
      : `It must fit this JSON Schema:\n${JSON.stringify(schema)}`;
  return sections(
    `To call \`${reply.name}\`, reply with one JSON object and nothing else. ${described(reply.schema)}`,
    research.length > 0 &&
      `Or, if you need facts from the workspace first, reply with {"${LOOKUPS}": […]}, listing one or more of these:`,
    ...research.map(({ name, description, schema }) => `{"${name}": {…}}: ${description} ${described(schema)}`),
    research.length > 0 && isEnforced && `Either way, put that object under one key: {"${CHOICE}": {…}}`,
  );
}
