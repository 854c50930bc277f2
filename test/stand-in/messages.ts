import type { PromptCache } from './cache';
import { claude } from './claude-models';
import { isStreamFault, spoil, type FaultName } from './faults';
import { blocksOf, boundariesOf, signatureOf } from './prompt';
import { countTokens, type Body, type Recorded, type Route } from './recorded';
import { checkMessages } from './refusals';
import { questionOf, type Question, type ToolCall } from './replies/answer';
import type { Wire } from './wire';

const THOUGHT =
  'The task names a tool to finish with. I will go through the context for lines that bear on it, and quote them exactly. ';

const STOP_REASONS: Partial<Record<FaultName, string>> = {
  empty: 'end_turn',
  refusal: 'refusal',
  'output-limit': 'max_tokens',
  'window-filled': 'model_context_window_exceeded',
  'schema-failed': 'schema_enforcement_failed',
  pause: 'pause_turn',
};

const WEB_RESULTS = [
  { title: 'A scripted search result', url: 'https://example.com/scripted/first' },
  { title: 'Another scripted search result', url: 'https://example.org/scripted/second' },
].map((result) => ({ type: 'web_search_result', ...result, encrypted_content: 'c2NyaXB0ZWQ=', page_age: null }));

/** `POST /v1/messages`. */
export const messages = (cache: PromptCache): Route => ({
  name: 'messages',
  read,
  check: checkMessages,
  respond: (request, answer, wire) => respond(cache, request, answer, wire),
});

function read(body: Body): Question {
  const blocks = (body.messages as Body[]).flatMap(({ content }) => blocksOf(content));
  const textOf = (content: Body) =>
    blocksOf(content)
      .map(({ text }) => text)
      .join('\n\n');
  return questionOf({
    system: textOf(body.system),
    prompt: blocks[0]?.text ?? '',
    tools: ((body.tools ?? []) as Body[])
      .filter((tool) => tool.input_schema)
      .map(({ name, input_schema }) => ({ name, schema: input_schema })),
    results: blocks.filter(({ type }) => type === 'tool_result').map(({ content }) => textOf(content)),
    followUp: blocks.length > 1,
  });
}

async function respond(cache: PromptCache, request: Recorded, answer: ToolCall, wire: Wire): Promise<void> {
  const { body, model } = request;
  const boundaries = boundariesOf(body);
  const bill = cache.account(boundaries, claude(model).smallestCached);
  const send = (type: string, data: object = {}) => wire.event({ type, ...data }, type);

  await wire.begin();
  if (wire.gone) return;
  bill.begun();
  request.begunAt = performance.now();
  const usage = (request.usage = { ...bill.usage, output: 0 });
  send('message_start', {
    message: {
      id: 'msg_scripted',
      type: 'message',
      role: 'assistant',
      model,
      content: [],
      stop_reason: null,
      usage: {
        input_tokens: usage.input,
        output_tokens: 1,
        cache_read_input_tokens: usage.cacheRead,
        cache_creation_input_tokens: usage.cacheWrite,
        cache_creation: {
          ephemeral_5m_input_tokens: usage.cacheWriteBrief,
          ephemeral_1h_input_tokens: usage.cacheWrite - usage.cacheWriteBrief,
        },
      },
    },
  });
  send('ping');

  let index = -1;
  const start = (block: object) => send('content_block_start', { index: ++index, content_block: block });
  const delta = (change: object) => send('content_block_delta', { index, delta: change });
  const stop = () => send('content_block_stop', { index });
  const writeInput = (partial_json: string) => delta({ type: 'input_json_delta', partial_json });
  const input = async (json: string) => {
    usage.output += await wire.trickle(json, writeInput);
  };

  if (body.thinking?.type === 'adaptive' && request.fault !== 'empty') {
    start({ type: 'thinking', thinking: '', signature: '' });
    usage.output += await wire.trickle(THOUGHT, (thinking) => delta({ type: 'thinking_delta', thinking }));
    delta({ type: 'signature_delta', signature: signatureOf(boundaries, body.messages.length, THOUGHT) });
    stop();
  }

  const searches = (body.tools as Body[] | undefined)?.some(({ name }) => name === 'web_search') && !request.followUp;
  if (searches || request.fault === 'pause') {
    const id = `srvtoolu_${body.messages.length}`;
    start({ type: 'server_tool_use', id, name: 'web_search', input: {} });
    await input('{"query":"scripted search"}');
    stop();
    start({ type: 'web_search_tool_result', tool_use_id: id, content: WEB_RESULTS });
    stop();
  }

  const { name, json } = spoil(answer, request, request.fault);
  const room = body.max_tokens - usage.output;
  const overLimit = countTokens(json) > room;
  if (json) {
    start({ type: 'tool_use', id: `toolu_${body.messages.length}`, name, input: {} });
    await input(overLimit ? json.slice(0, Math.max(0, room) * 3) : json);
    if (isStreamFault(request.fault)) return wire.break(request.fault, () => send('ping'), writeInput);
    stop();
  }
  for (const [place, call] of (request.fault ? [] : answer.alongside).entries()) {
    start({ type: 'tool_use', id: `toolu_${body.messages.length}_${place}`, name: call.name, input: {} });
    await input(JSON.stringify(call.input));
    stop();
  }

  const reason = overLimit ? 'max_tokens' : ((request.fault && STOP_REASONS[request.fault]) ?? 'tool_use');
  if (reason === 'max_tokens') usage.output = body.max_tokens;
  const details = reason === 'refusal' ? { type: 'refusal', category: null, explanation: 'A scripted refusal.' } : null;
  send('message_delta', {
    delta: { stop_reason: reason, stop_details: details },
    usage: {
      input_tokens: null,
      output_tokens: usage.output,
      server_tool_use: searches ? { web_search_requests: 1 } : null,
    },
  });
  send('message_stop');
  wire.end();
}
