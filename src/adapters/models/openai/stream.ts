import { EventSourceParserStream } from 'eventsource-parser/stream';
import * as z from 'zod';
import { objectIn } from '../json';

const Text = z.string().nullish();
const Words = z.object({ content: Text, refusal: Text, reasoning: Text, reasoning_content: Text }).nullish();

const Chunk = z.object({
  choices: z.array(z.object({ delta: Words, message: Words, finish_reason: Text })).nullish(),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullish().catch(undefined),
  error: z.unknown().optional(),
});

/** One step of a completion, in the same form whichever server sent it. */
export interface Piece {
  readonly content: string;
  readonly thought: string;
  readonly refusal: string;
  readonly finish?: string;
  readonly counts?: { readonly read: number; readonly written: number };
  readonly error?: unknown;
}

/** A server that ignores `stream` sends the whole completion as one piece. */
export async function* piecesOf(response: Response): AsyncGenerator<Piece> {
  if (response.headers.get('content-type')?.startsWith('application/json')) {
    yield pieceOf(await response.text());
    return;
  }
  const events = response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let event = await events?.read(); event?.value; event = await events?.read()) {
    if (event.value.data === '[DONE]') return;
    if (event.value.data) yield pieceOf(event.value.data);
  }
}

function pieceOf(json: string): Piece {
  const { choices, usage, error } = Chunk.parse(objectIn(json));
  const choice = choices?.[0];
  const words = choice?.delta ?? choice?.message;
  return {
    content: words?.content ?? '',
    thought: words?.reasoning ?? words?.reasoning_content ?? '',
    refusal: words?.refusal ?? '',
    finish: choice?.finish_reason ?? undefined,
    counts: usage ? { read: usage.prompt_tokens, written: usage.completion_tokens } : undefined,
    error,
  };
}
