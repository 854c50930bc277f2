import type { Usage } from '../../../domain/usage';
import { replySoFar, withoutThinking } from '../written-reply';
import type { StreamChunk } from './stream';

/** Puts a completion together from its pieces, and tells the reply from the thinking wherever a server puts them. */
export class Completion {
  refusal = '';
  finish?: string;
  usage?: Usage;
  /** The tool that the model called natively, if it did. */
  tool?: string;
  private content = '';
  private thought = '';
  private toolInput = '';
  private thinkingCounted = false;

  add(piece: StreamChunk): void {
    this.content += piece.content;
    this.thought += piece.thought;
    this.refusal += piece.refusal;
    this.tool ??= piece.tool?.name ?? undefined;
    this.toolInput += piece.tool?.arguments ?? '';
    this.finish ??= piece.finish;
    this.usage = piece.usage ?? this.usage;
    this.thinkingCounted ||= piece.thinkingCounted;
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

  get json(): string {
    return replySoFar(this.reply);
  }

  get showsThinking(): boolean {
    const ranOutBeforeReply = this.finish === 'length' && !/^\s*[{`]/.test(this.reply);
    return this.thinkingCounted || ranOutBeforeReply || this.thought !== '' || withoutThinking(this.content).thought;
  }
}
