import { createParser } from 'eventsource-parser';
import * as z from 'zod';
import type { Fault } from '../../../domain/fault';
import { parseJson } from '../../../util/json';

/** Enough of a body that is no stream to hold any whole completion. */
const LONGEST_BODY = 2_000_000;

const Text = z.string().nullish().catch(undefined);
const Count = z.number().nonnegative().nullish().catch(undefined);

const Part = z.object({ text: Text });
const Thoughts = z.array(Part).optional().catch(undefined);

/** Mistral's reasoning models send the content in parts, some of which are thoughts. Plain text counts as one part. */
const Content = z.preprocess(
  (content) => (typeof content === 'string' ? [{ text: content }] : content),
  z.array(Part.extend({ thinking: Thoughts })),
);

const Message = z
  .object({
    content: Content.nullish(),
    refusal: Text,
    reasoning: Text,
    reasoning_content: Text,
    tool_calls: z
      .array(z.object({ function: z.object({ name: Text, arguments: Text }).nullish() }))
      .nullish()
      .catch(undefined),
  })
  .nullish();

const Counts = z.object({
  prompt_tokens: z.number(),
  completion_tokens: z.number(),
  total_tokens: Count,
  prompt_tokens_details: z.object({ cached_tokens: Count }).nullish(),
  prompt_cache_hit_tokens: Count,
  completion_tokens_details: z.object({ reasoning_tokens: Count }).nullish(),
  cost: Count,
});
export type Counts = z.infer<typeof Counts>;

const Chunk = z.object({
  choices: z.array(z.object({ delta: Message, message: Message, finish_reason: Text })).nullish(),
  usage: Counts.nullish().catch(undefined),
  error: z.unknown().optional(),
});
export type Chunk = z.infer<typeof Chunk>;

/**
 * Reads a response whatever its content type says: a server may ignore `stream`, and send the whole completion at once.
 * @param faultOfBody Explains a body that is neither a stream nor a completion.
 */
export async function* chunksOf(response: Response, faultOfBody: (body: string) => Fault): AsyncGenerator<Chunk> {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data), onComment: () => (isStream = true) });
  let isStream = response.headers.get('content-type')?.includes('event-stream') ?? false;
  let body = '';
  // The watchdog closes the request.
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()).values({ preventCancel: true }) ?? []) {
    parser.feed(text);
    for (const data of events.splice(0)) {
      isStream = true;
      if (data === '[DONE]') return yield { choices: [{ finish_reason: 'stop' }] };
      if (data) yield Chunk.parse(JSON.parse(data));
    }
    if (body.length < LONGEST_BODY) body += text;
  }
  const whole = Chunk.safeParse(parseJson(body)).data;
  if (whole?.choices) {
    const [choice] = whole.choices;
    yield { ...whole, choices: [{ ...choice, finish_reason: choice?.finish_reason || 'stop' }] };
  } else if (!isStream) throw faultOfBody(body);
}
