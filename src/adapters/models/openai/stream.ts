import { createParser } from 'eventsource-parser';
import * as z from 'zod';
import { NO_USAGE, type Usage } from '../../../domain/usage';
import { parseJson } from '../../json';

/** Enough of a body that is no stream to hold any whole completion. */
const LONGEST_BODY = 2_000_000;

const Text = z.string().nullish().catch(undefined);
const Count = z.number().nonnegative().nullish().catch(undefined);

/** Mistral's reasoning models send the content in parts, some of which are thoughts. */
const Parts = z.array(
  z.object({
    text: Text,
    thinking: z
      .array(z.object({ text: Text }))
      .optional()
      .catch(undefined),
  }),
);

const Message = z
  .object({
    content: z.union([z.string(), Parts]).nullish(),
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

const Chunk = z.object({
  choices: z.array(z.object({ delta: Message, message: Message, finish_reason: Text })).nullish(),
  usage: Counts.nullish().catch(undefined),
  error: z.unknown().optional(),
});

/** One step of a completion, in the same form whichever server sent it. */
export interface StreamChunk {
  readonly content: string;
  readonly thought: string;
  readonly refusal: string;
  /** Some models call the tool that the prompt names, although none was offered. */
  readonly tool?: { readonly name?: string | null; readonly arguments?: string | null };
  readonly finish?: string;
  readonly usage?: Usage;
  /** Whether the counts show thinking, which many services do not send. */
  readonly thinkingCounted: boolean;
  readonly error?: unknown;
}

/** The body of a 200 is not a completion. */
export class NoCompletion extends Error {
  constructor(readonly body: string) {
    super('The body is not a completion.');
  }
}

/** Whatever the content type says: a server may ignore `stream`, and then sends the whole completion as one piece. */
export async function* piecesOf(response: Response): AsyncGenerator<StreamChunk> {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data), onComment: () => (isStream = true) });
  let isStream = response.headers.get('content-type')?.includes('event-stream') ?? false;
  let body = '';
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let read = await reader?.read(); read?.value !== undefined; read = await reader?.read()) {
    parser.feed(read.value);
    for (const data of events.splice(0)) {
      isStream = true;
      if (data === '[DONE]') return yield pieceOf({ choices: [{ finish_reason: 'stop' }] });
      if (data) yield pieceOf(Chunk.parse(JSON.parse(data)));
    }
    if (body.length < LONGEST_BODY) body += read.value;
  }
  const whole = Chunk.safeParse(parseJson(body)).data;
  if (whole?.choices) {
    const piece = pieceOf(whole);
    yield { ...piece, finish: piece.finish ?? 'stop' };
  } else if (!isStream) throw new NoCompletion(body);
}

function pieceOf({ choices, usage, error }: z.infer<typeof Chunk>): StreamChunk {
  const choice = choices?.[0];
  const message = choice?.delta ?? choice?.message;
  const content = message?.content ?? '';
  const parts = typeof content === 'string' ? [{ text: content, thinking: undefined }] : content;
  const joined = (some: readonly { text?: string | null }[]): string => some.map(({ text }) => text ?? '').join('');
  const counted = usage && usageOf(usage);
  return {
    content: joined(parts),
    thought:
      message?.reasoning || message?.reasoning_content || joined(parts.flatMap(({ thinking }) => thinking ?? [])),
    refusal: message?.refusal ?? '',
    tool: message?.tool_calls?.[0]?.function ?? undefined,
    finish: choice?.finish_reason || undefined,
    usage: counted ?? undefined,
    thinkingCounted:
      !!usage?.completion_tokens_details?.reasoning_tokens || (counted?.output ?? 0) > (usage?.completion_tokens ?? 0),
    error,
  };
}

function usageOf(counts: z.infer<typeof Counts>): Usage {
  const { prompt_tokens: prompt, completion_tokens: completion, total_tokens: total, cost } = counts;
  const cacheRead = Math.min(
    counts.prompt_tokens_details?.cached_tokens ?? counts.prompt_cache_hit_tokens ?? 0,
    prompt,
  );
  return {
    ...NO_USAGE,
    input: prompt - cacheRead,
    cacheRead,
    // Gemini bills thinking as output, and counts it only in the total.
    output: Math.max(completion, (total ?? 0) - prompt),
    ...(typeof cost === 'number' && { reportedUsd: cost }),
  };
}
