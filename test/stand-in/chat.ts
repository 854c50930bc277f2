import { HTTP_FAULTS, invalid, isStreamFault, spoil } from './faults';
import { countTokens, type Body, type Recorded, type Route } from './recorded';
import type { Question, ToolCall } from './replies/answer';
import type { Schema } from './replies/schema';
import type { Wire } from './wire';

export const CHAT_MODEL = 'scripted-stand-in';

/** `POST /v1/chat/completions`, with an enforced schema. */
export const chatCompletions = (window = Infinity): Route => ({
  name: 'chat',
  read,
  check(body) {
    if (body.model !== CHAT_MODEL) throw HTTP_FAULTS.model(body.model);
    if (body.response_format?.type !== 'json_schema' || !body.stream) {
      throw invalid('Send a schema, and ask for a stream.');
    }
  },
  respond: (request, answer, wire) => respond(window, request, answer, wire),
});

/** A schema that is a union offers the reply first, and then one branch for each research tool. */
function read(body: Body): Question {
  const { name = '', schema: offered = {} } = body.response_format?.json_schema ?? {};
  const [schema, ...lookups] = (offered.anyOf ?? [offered]) as Schema[];
  const said = (role: string): string =>
    (body.messages as Body[]).find((message) => message.role === role)?.content ?? '';
  const [prompt = '', ...results] = said('user')
    .replace(/\n\nTo call `\w+`, reply with [^]*$/, '')
    .split('\n\n## You called ');
  return {
    tool: name,
    schema: schema ?? {},
    system: said('system'),
    prompt,
    results,
    followUp: results.length > 0,
    researchTools: lookups.flatMap(({ properties = {} }) =>
      Object.entries(properties).map(([tool, input]) => ({ name: tool, schema: input })),
    ),
    otherReplyTools: [],
  };
}

async function respond(window: number, request: Recorded, answer: ToolCall, wire: Wire): Promise<void> {
  const { body, fault } = request;
  const send = (delta: object, finish: string | null = null) =>
    wire.event({ choices: [{ index: 0, delta, finish_reason: finish }] });
  const sent = countTokens((body.messages as Body[]).map(({ content }) => content).join(''));

  await wire.begin();
  if (wire.gone) return;
  request.begunAt = performance.now();
  const usage = (request.usage = {
    input: Math.min(sent, window),
    output: 0,
    cacheRead: 0,
    cacheWrite: 0,
    cacheWriteBrief: 0,
  });

  const { name, json } = spoil(answer, request, fault);
  const text = name === request.tool || !json ? json : `{"${name}":${json}}`;
  const overLimit = countTokens(text) > body.max_tokens;
  usage.output = await wire.trickle(overLimit ? text.slice(0, body.max_tokens * 3) : text, (content) =>
    send({ content }),
  );
  if (isStreamFault(fault)) return wire.break(fault, () => send({}));

  send({}, fault === 'refusal' ? 'content_filter' : overLimit || fault === 'output-limit' ? 'length' : 'stop');
  if (body.stream_options?.include_usage) {
    wire.event({ choices: [], usage: { prompt_tokens: usage.input, completion_tokens: usage.output } });
  }
  wire.event('[DONE]');
  wire.end();
}
