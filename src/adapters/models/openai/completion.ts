import { createParser } from 'eventsource-parser';
import * as z from 'zod';
import type { Fault } from '../../../domain/fault';
import { NO_USAGE, type Usage } from '../../../domain/model-call';
import { parseJson } from '../../../util/json';
import { withoutThinking } from '../written-reply';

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
type Counts = z.infer<typeof Counts>;

const Chunk = z.object({
  choices: z.array(z.object({ delta: Message, message: Message, finish_reason: Text })).nullish(),
  usage: Counts.nullish().catch(undefined),
  error: z.unknown().optional(),
});
type Chunk = z.infer<typeof Chunk>;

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

/** Puts a completion together from its chunks, and tells the reply from the thinking wherever a server puts them. */
export class Completion {
  refusal = '';
  finish?: string;
  usage?: Usage;
  /** Some models call the tool that the prompt names, although none was offered. */
  tool?: string;
  private content = '';
  private thought = '';
  private toolInput = '';
  /** Many services show thinking only in their token counts. */
  private thinkingCounted = false;

  /** Returns the text that the model wrote in this chunk. */
  add({ choices, usage }: Chunk): string {
    const choice = choices?.[0];
    const message = choice?.delta ?? choice?.message;
    const parts = message?.content ?? [];
    const content = joined(parts);
    const thought =
      message?.reasoning || message?.reasoning_content || joined(parts.flatMap(({ thinking }) => thinking ?? []));
    const call = message?.tool_calls?.[0]?.function;
    const toolInput = call?.arguments ?? '';

    this.content += content;
    this.thought += thought;
    this.toolInput += toolInput;
    this.refusal += message?.refusal ?? '';
    this.tool ??= call?.name ?? undefined;
    this.finish ??= choice?.finish_reason || undefined;
    if (usage) {
      this.usage = usageOf(usage);
      this.thinkingCounted ||=
        !!usage.completion_tokens_details?.reasoning_tokens || this.usage.output > usage.completion_tokens;
    }
    return thought + content + toolInput;
  }

  /** All that the model wrote. */
  get written(): string {
    return this.thought + this.content + this.toolInput;
  }

  get reply(): string {
    const reply = this.toolInput || withoutThinking(this.content).reply;
    // LM Studio holds a reasoning model to the schema from its first token, and files all of it as thinking.
    return !reply.trim() && /^\s*\{/.test(this.thought) ? this.thought : reply;
  }

  get showsThinking(): boolean {
    const ranOutBeforeReply = this.finish === 'length' && !/^\s*[{`]/.test(this.reply);
    return this.thinkingCounted || ranOutBeforeReply || this.thought !== '' || withoutThinking(this.content).thought;
  }
}

const joined = (parts: readonly { text?: string | null }[]): string => parts.map(({ text }) => text ?? '').join('');

function usageOf(counts: Counts): Usage {
  const { prompt_tokens: prompt, completion_tokens: completion, total_tokens: total, cost } = counts;
  const cached = counts.prompt_tokens_details?.cached_tokens ?? counts.prompt_cache_hit_tokens ?? 0;
  const cacheRead = Math.min(cached, prompt);
  return {
    ...NO_USAGE,
    input: prompt - cacheRead,
    cacheRead,
    // Gemini bills thinking as output, and counts it only in the total.
    output: Math.max(completion, (total ?? 0) - prompt),
    ...(typeof cost === 'number' && { reportedUsd: cost }),
  };
}
