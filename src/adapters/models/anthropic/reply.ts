import type {
  ContentBlock,
  RawContentBlockDelta,
  RawMessageDeltaEvent,
  RawMessageStreamEvent,
  Usage as ClaudeUsage,
} from '@anthropic-ai/sdk/resources/messages/messages';
import { isNull, omitBy } from 'es-toolkit';
import { Fault } from '../../../domain/fault';
import type { Turn, Usage } from '../../../domain/model-call';
import { parseJsonObject } from '../../../util/json';
import { estimateTokens } from '../../../util/tokens';
import type { Endpoint } from '../endpoint';
import { cutShort, declined, overWindow } from '../faults';
import type { Watchdog } from '../watchdog';

interface Part {
  readonly block: ContentBlock;
  /** A tool's input so far. With eager streaming it may never become valid. */
  json: string;
}

/** Puts a message together from its events. The SDK's own accumulator hides unfinished strings and throws on bad JSON. */
export class ReplyStream {
  private readonly parts = new Map<number, Part>();
  private counts?: Partial<ClaudeUsage>;
  private ending?: RawMessageDeltaEvent.Delta;
  private complete = false;

  constructor(
    private readonly replyTool: string,
    private readonly onReply: (json: string) => void,
    private readonly watchdog: Watchdog,
  ) {}

  take(event: RawMessageStreamEvent): void {
    switch (event.type) {
      case 'message_start':
        this.counts = event.message.usage ?? {};
        break;
      case 'content_block_start':
        this.parts.set(event.index, { block: event.content_block, json: '' });
        break;
      case 'content_block_delta': {
        const part = this.parts.get(event.index);
        if (part) this.extend(part, event.delta);
        break;
      }
      case 'message_delta':
        this.ending = event.delta;
        this.counts = { ...this.counts, ...(omitBy(event.usage ?? {}, isNull) as Partial<ClaudeUsage>) };
        break;
      case 'message_stop':
        this.complete = true;
        break;
      case 'content_block_stop':
        break;
    }
  }

  private extend(part: Part, delta: RawContentBlockDelta): void {
    const { block } = part;
    if (delta.type === 'text_delta') this.watchdog.heard('thinking', delta.text);
    if (delta.type === 'thinking_delta') this.watchdog.heard('thinking', delta.thinking);
    if (delta.type === 'input_json_delta') {
      part.json += delta.partial_json;
      // A server tool runs after its input is written, and may take minutes.
      this.watchdog.heard(block.type === 'tool_use' ? 'writing' : 'thinking', delta.partial_json);
      if (block.type === 'tool_use' && block.name === this.replyTool && part.json) this.onReply(part.json);
    } else if (block.type === 'text') {
      if (delta.type === 'text_delta') block.text += delta.text;
      if (delta.type === 'citations_delta') (block.citations ??= []).push(delta.citation);
    } else if (block.type === 'thinking') {
      if (delta.type === 'thinking_delta') block.thinking += delta.thinking;
      if (delta.type === 'signature_delta') block.signature = delta.signature;
    }
  }

  /** Undefined until the message has begun. Output is counted only at the end, so that of a broken reply is estimated. */
  get usage(): Usage | undefined {
    const { counts } = this;
    if (!counts) return undefined;
    const cacheWriteBrief = counts.cache_creation?.ephemeral_5m_input_tokens;
    const webSearches = counts.server_tool_use?.web_search_requests;
    return {
      input: counts.input_tokens ?? 0,
      output: this.ending ? (counts.output_tokens ?? 0) : estimateTokens([...this.parts.values()].map(textOf).join('')),
      cacheWrite: counts.cache_creation_input_tokens ?? 0,
      cacheRead: counts.cache_read_input_tokens ?? 0,
      ...(cacheWriteBrief ? { cacheWriteBrief } : {}),
      ...(webSearches ? { webSearches } : {}),
    };
  }

  /** Throws a `Fault` if the message did not end as a turn. */
  turn(endpoint: Endpoint, model: string): Turn {
    if (!this.complete && this.watchdog.pastLimit) return { calls: [], stop: 'limit' };
    if (!this.complete) throw cutShort(endpoint.host);
    const reason = this.ending?.stop_reason;
    if (reason === 'refusal') throw declined(model, endpoint.quote(this.ending?.stop_details?.explanation ?? ''));
    if (reason === 'model_context_window_exceeded') throw overWindow(`${model} filled its window before it finished.`);
    if (reason === 'schema_enforcement_failed') {
      throw new Fault('cut', `${endpoint.host} could not hold the reply to its schema.`, 'Try again.');
    }
    if (reason === 'max_tokens') return { calls: [], stop: 'limit' };

    const blocks = [...this.parts.values()]
      .map(({ block, json }) => ('input' in block && json ? { ...block, input: parseJsonObject(json) } : block))
      .filter((block) => block.type !== 'text' || block.text.trim());
    if (blocks.some((block) => 'input' in block && block.input === undefined)) return { calls: [], stop: 'garbled' };

    const webSources = blocks
      .flatMap((block) =>
        block.type === 'web_search_tool_result' && Array.isArray(block.content) ? block.content : [],
      )
      .map(({ title, url }) => ({ title, url }));
    return {
      calls: blocks.filter((block) => block.type === 'tool_use').map(({ id, name, input }) => ({ id, name, input })),
      stop: reason === 'pause_turn' ? 'paused' : 'done',
      ...(blocks.some(({ type }) => !type.endsWith('thinking')) && { native: blocks }),
      ...(webSources.length > 0 && { webSources }),
    };
  }
}

const textOf = ({ block, json }: Part): string =>
  block.type === 'text' ? block.text : block.type === 'thinking' ? block.thinking : json;
