import type {
  ContentBlockParam,
  MessageCreateParamsStreaming,
  MessageParam,
  TextBlockParam,
  ToolResultBlockParam,
  ToolUnion,
} from '@anthropic-ai/sdk/resources/messages/messages';
import type { ModelRequest, Prefix } from '../../../engine/ports/model';
import type { Abilities } from './directory';

type UserBlock = TextBlockParam | ToolResultBlockParam;

/**
 * Everything before `messages` depends on the prefix and the model alone, or the cache would be lost. That is why
 * the reply is asked for in words: neither `tool_choice` nor an output format may vary from step to step.
 */
export function paramsFor(model: string, can: Abilities, request: ModelRequest): MessageCreateParamsStreaming {
  return {
    model,
    stream: true,
    max_tokens: Math.min(request.outputLimit, can.output ?? Infinity),
    // Summaries keep events coming while it thinks, which tells a long thought from a stall.
    ...(can.thinks && { thinking: { type: 'adaptive', display: 'summarized' } }),
    ...(can.effort && { output_config: { effort: 'medium' } }),
    tools: toolsOf(request.prefix),
    system: systemOf(request.prefix),
    messages: messagesOf(request),
  };
}

function toolsOf({ researchTools, replyTools, webSearches }: Prefix): ToolUnion[] {
  const tools = [...researchTools, ...replyTools].map(({ name, description, schema }): ToolUnion => ({
    name,
    description,
    input_schema: { ...schema, type: 'object' },
    eager_input_streaming: true,
  }));
  if (!webSearches) return tools;
  return [
    ...tools,
    { type: 'web_search_20260318', name: 'web_search', max_uses: webSearches, allowed_callers: ['direct'] },
  ];
}

/** The entry is kept for an hour, because one phase, or a person, can take longer than five minutes. */
function systemOf({ rules, context, reused, briefly }: Prefix): TextBlockParam[] {
  return [rules, context].filter(Boolean).map((text, index, all) => ({
    type: 'text',
    text,
    ...(reused && index === all.length - 1 && { cache_control: { type: 'ephemeral', ttl: briefly ? '5m' : '1h' } }),
  }));
}

function messagesOf({ prefix, prompt, exchanges, mayResearch }: ModelRequest): MessageParam[] {
  const messages: MessageParam[] = [];
  let userTurn: UserBlock[] = [{ type: 'text', text: prompt }];
  const endUserTurn = (): void => {
    if (userTurn.length > 0) messages.push({ role: 'user', content: userTurn });
    userTurn = [];
  };

  for (const [index, { turn, results, reminder }] of exchanges.entries()) {
    // A turn that was empty, cut or garbled has no native form, and only its reminder is sent.
    if (Array.isArray(turn.native)) {
      endUserTurn();
      messages.push({ role: 'assistant', content: turn.native as ContentBlockParam[] });
    }
    for (const { id, text, isError } of results) {
      userTurn.push({ type: 'tool_result', tool_use_id: id, content: text, is_error: isError });
    }
    // Repeats the cache marker that the previous call set, so that even the final turn reads earlier ones from the cache.
    const written = index === exchanges.length - 2 && !reminder ? userTurn.at(-1) : undefined;
    if (prefix.reused && written?.type === 'tool_result') written.cache_control = { type: 'ephemeral' };
    if (reminder) userTurn.push({ type: 'text', text: reminder });
  }

  // While research may continue, the next turn follows within moments and can read this one.
  const tail = userTurn.at(-1);
  if (prefix.reused && mayResearch && tail?.type === 'tool_result') tail.cache_control = { type: 'ephemeral' };
  endUserTurn();
  return messages;
}
