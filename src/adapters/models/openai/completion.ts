import { NO_USAGE, type Usage } from '../../../domain/model-call';
import { withoutThinking } from '../written-reply';
import type { Chunk, Counts } from './stream';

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
