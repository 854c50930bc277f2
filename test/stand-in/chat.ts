import { HTTP_FAULTS, isStreamFault, spoil } from './faults';
import { CHAT_MODEL, type Profile } from './profiles';
import { countTokens, type Body, type Recorded, type Route } from './recorded';
import type { Question, ToolCall } from './replies/answer';
import type { Schema } from './replies/schema';
import type { Wire } from './wire';

/** About 1,500 tokens, with the braces and drafts that real thinking has. */
const THOUGHT = 'The form is {"field": …}, so {each part} needs care, and I should weigh it again. '.repeat(66);

/** `POST …/chat/completions`, as the profile's service answers it. */
export const chatCompletions = (profile: Profile, window = Infinity): Route => ({
  name: 'chat',
  read,
  check(body) {
    if (body.model !== CHAT_MODEL) throw HTTP_FAULTS.model(body.model);
    profile.check?.(body);
  },
  respond: (request, answer, wire) => respond(profile, window, request, answer, wire),
});

/** The reply's schema is in the request's format or else, as a model would find it, in the prompt. */
function read(body: Body): Question {
  const texts = (body.messages as Body[]).map(({ content }) => content as string);
  const said = texts.at(-1) ?? '';
  const end = said.lastIndexOf('\n\nTo call `');
  const instructions = said.slice(end);
  const [prompt = '', ...results] = said.slice(0, end).split('\n\n## You called ');
  const offered = body.response_format?.json_schema?.schema;
  return {
    tool: /`(\w+)`/.exec(instructions)?.[1] ?? '',
    ...(offered ? offeredIn(offered) : writtenIn(instructions)),
    system: texts[0] ?? '',
    prompt,
    results,
    followUp: results.length > 0,
    otherReplyTools: [],
  };
}

type Offer = Pick<Question, 'schema' | 'researchTools'>;

function offeredIn(offered: Schema): Offer {
  const [schema = {}, lookups] = offered.properties?.next?.anyOf ?? [offered];
  const researchTools = (lookups?.properties?.lookups?.items?.anyOf ?? []).flatMap(({ properties = {} }) =>
    Object.entries(properties).map(([name, input]) => ({ name, schema: input })),
  );
  return { schema, researchTools };
}

function writtenIn(instructions: string): Offer {
  const [reply, ...lookups] = [...instructions.matchAll(/(?:^\{"(\w+)": \{…\}\}: [^]*?)?JSON Schema:\n(.*)/gm)].map(
    ([, name = '', json = '']) => ({ name, schema: JSON.parse(json) as Schema }),
  );
  return { schema: reply?.schema ?? {}, researchTools: lookups };
}

/** A reply as xgrammar lets it be written. */
function withoutEscapes(value: Body, schema: Schema = {}): unknown {
  if (typeof value === 'string') return schema.maxLength ? value.split(/["\\\n]/)[0] : value;
  if (Array.isArray(value)) return value.map((item) => withoutEscapes(item, schema.items));
  if (typeof value !== 'object' || !value) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, withoutEscapes(part, schema.properties?.[key])]),
  );
}

function replyText(profile: Profile, request: Recorded, answer: ToolCall): string {
  const input = profile.noEscapeInBoundedStrings ? withoutEscapes(answer.input, request.schema) : answer.input;
  const { name, json } = spoil({ name: answer.name, input }, request, request.fault);
  if (!json) return '';
  const chosen = name === request.tool ? json : `{"lookups":[{"${name}":${json}}]}`;
  const format = profile.ignoresSchema ? undefined : request.body.response_format;
  if (!format) return `Here is my {reply}:\n\n\`\`\`json\n${chosen}\n\`\`\`\n\nSay if {anything} is unclear.`;
  return format.json_schema?.schema.properties?.next ? `{"next":${chosen}}` : chosen;
}

function thinkingDelta({ thinking }: Profile, thought: string, isWhole: boolean): object {
  const closing = isWhole ? '</think>\n\n' : '';
  if (thinking === 'tags') return { content: `<think>${thought}${closing}` };
  if (thinking === 'closing-tag') return { content: thought + closing };
  if (thinking === 'parts') return { content: [{ type: 'thinking', thinking: [{ type: 'text', text: thought }] }] };
  return thinking?.startsWith('reasoning') ? { [thinking]: thought } : {};
}

function countsOf({ thinking, usdPerToken }: Profile, input: number, output: number, thought: number): object {
  return {
    prompt_tokens: input,
    completion_tokens: thinking === 'only-in-total' ? output - thought : output,
    total_tokens: input + output,
    ...(thinking === 'hidden' && { completion_tokens_details: { reasoning_tokens: thought } }),
    ...(usdPerToken && { cost: (input + output) * usdPerToken }),
  };
}

async function respond(
  profile: Profile,
  window: number,
  request: Recorded,
  answer: ToolCall,
  wire: Wire,
): Promise<void> {
  const { body, fault } = request;
  const sent = countTokens((body.messages as Body[]).map(({ content }) => content).join(''));
  const input = sent > window ? (profile.cutsPromptTo?.(window) ?? window) : sent;
  const limit: number = body.max_tokens ?? body.max_completion_tokens;
  const within = (text: string, tokens: number) =>
    countTokens(text) > tokens ? text.slice(0, Math.max(tokens, 0) * 3) : text;
  const thought = profile.thinking ? within(THOUGHT, limit) : '';
  const whole = replyText(profile, request, answer);
  const text = profile.thinking && thought !== THOUGHT ? '' : within(whole, limit - countTokens(thought));
  const finish =
    fault === 'refusal' ? 'content_filter' : text !== whole || fault === 'output-limit' ? 'length' : 'stop';
  const thinking: Body = thinkingDelta(profile, thought, thought === THOUGHT);

  if (body.stream) await wire.begin();
  if (wire.gone) return;
  request.begunAt = performance.now();
  const usage = (request.usage = {
    input,
    output: countTokens(thought),
    cacheRead: 0,
    cacheWrite: 0,
    cacheWriteBrief: 0,
  });
  const counts = () => countsOf(profile, input, usage.output, countTokens(thought));

  if (!body.stream) {
    usage.output += countTokens(text);
    const message = { ...thinking, content: (thinking.content ?? '') + text };
    return wire.json({ choices: [{ index: 0, message, finish_reason: finish }], usage: counts() });
  }

  const send = (delta: object, reason: string | null = null) =>
    wire.event({ choices: [{ index: 0, delta, finish_reason: reason }] });
  const write = (piece: string) => send({ [profile.replyAsThinking ? 'reasoning_content' : 'content']: piece });
  if (thought) send(thinking);
  usage.output += await wire.trickle(text, write);
  if (isStreamFault(fault)) return wire.break(fault, () => send({}), write);

  send({}, finish);
  if (body.stream_options?.include_usage) wire.event({ choices: [], usage: counts() });
  wire.event('[DONE]');
  wire.end();
}
