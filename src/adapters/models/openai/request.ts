import type { Tool, Turn } from '../../../domain/turn';
import type { Exchange, JsonSchema, ModelRequest } from '../../../engine/ports/model';
import { fieldGuide } from '../guide';
import { objectIn } from '../json';

/** A small model left with an unbounded string may never close it. */
const LONGEST_RESEARCH_ARGUMENT = 200;

/** llama.cpp cannot build a grammar for a higher bound, and Ollama's runner then crashes. */
const LONGEST_STRING = 2000;

export interface Chat {
  readonly messages: readonly { readonly role: 'system' | 'user'; readonly content: string }[];
  readonly response_format: object;
}

/**
 * There are no tool calls on this route: the whole reply is one JSON object, which the server holds to a schema.
 * Earlier turns are told inside the one user message, because Ollama drops whole messages that do not fit and leaves
 * no sign of it, while a message that it cuts shows in the token count.
 */
export function chatFor(request: ModelRequest): Chat {
  const { prefix, prompt, reply, exchanges } = request;
  const research = offeredResearch(request);
  const schema = enforceable(reply.schema);
  return {
    messages: [
      { role: 'system', content: paragraphs(prefix.rules, prefix.context) },
      { role: 'user', content: paragraphs(prompt, ...exchanges.map(retold), instructions(reply, research)) },
    ],
    response_format: {
      type: 'json_schema',
      json_schema: {
        name: reply.name,
        schema: research.length > 0 ? { anyOf: [schema, ...research.map(callOf)] } : schema,
      },
    },
  };
}

/** The reply as a turn: a lone key that names a research tool calls that tool, and anything else is the answer. */
export function turnOf(text: string, request: ModelRequest): Turn {
  if (!text.trim()) return { calls: [], stop: 'done' };
  const value = objectIn(text);
  if (!value) return { calls: [], stop: 'garbled' };
  const id = `call-${request.exchanges.length + 1}`;
  const keys = Object.keys(value);
  const tool = keys.length === 1 && offeredResearch(request).find(({ name }) => name === keys[0]);
  const call = tool ? { id, name: tool.name, input: value[tool.name] } : { id, name: request.reply.name, input: value };
  return { calls: [call], stop: 'done' };
}

const offeredResearch = ({ prefix, mayResearch }: ModelRequest): readonly Tool[] =>
  mayResearch ? prefix.researchTools : [];

const paragraphs = (...texts: (string | undefined)[]): string => texts.filter(Boolean).join('\n\n');

const enforceable = (schema: JsonSchema): JsonSchema =>
  JSON.parse(JSON.stringify({ ...schema, $schema: undefined }), (key, value: unknown) =>
    key === 'maxLength' && typeof value === 'number' ? Math.min(value, LONGEST_STRING) : value,
  ) as JsonSchema;

function callOf({ name, schema }: Tool): JsonSchema {
  const fields = Object.entries((schema.properties ?? {}) as Record<string, JsonSchema>).map(([field, shape]) => [
    field,
    shape.type === 'string' ? { maxLength: LONGEST_RESEARCH_ARGUMENT, ...shape } : shape,
  ]);
  const input = { ...enforceable(schema), properties: Object.fromEntries(fields), additionalProperties: false };
  return { type: 'object', properties: { [name]: input }, required: [name], additionalProperties: false };
}

function retold({ turn, results, reminder }: Exchange): string {
  const calls = turn.calls.map(({ id, name, input }) => {
    const result = results.find((answer) => answer.id === id);
    return `## You called \`${name}\` with ${JSON.stringify(input)}\n\n${result?.isError ? 'That failed. ' : ''}${result?.text ?? ''}`;
  });
  return paragraphs(...calls, reminder);
}

function instructions(reply: Tool, research: readonly Tool[]): string {
  const lookups = research.map(
    ({ name, description, schema }) => `{"${name}": {…}}: ${description}\n${fieldGuide(schema)}`,
  );
  return paragraphs(
    `To call \`${reply.name}\`, reply with one JSON object and nothing else. Its fields:\n${fieldGuide(reply.schema)}`,
    research.length > 0 ? 'Or, if you need a fact from the workspace first, reply with one of these:' : undefined,
    ...lookups,
  );
}
