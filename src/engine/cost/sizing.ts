import { Fault } from '../../domain/fault';
import { estimateTokens } from '../../util/tokens';
import type { Model, ModelLimits, ModelRequest } from '../ports/model';
import { chargeFor, type Charge } from './budget';

const LEAST_OUTPUT = 256;
/** Search results are billed as input, and are not ours to measure beforehand. */
const TOKENS_PER_WEB_SEARCH = 20_000;

/** In estimated tokens: the prefix's text, its tools, and the part that is this call's own. */
export interface Size {
  readonly shared: number;
  readonly tools: number;
  readonly own: number;
}

export interface Sized {
  readonly request: ModelRequest;
  readonly size: Size;
  readonly charge: Charge;
}

function sizeOf({ prefix, prompt, exchanges }: ModelRequest): Size {
  return {
    shared: estimateTokens(prefix.rules + prefix.context),
    tools: estimateTokens(JSON.stringify([prefix.researchTools, prefix.replyTools])),
    own: estimateTokens(prompt + JSON.stringify(exchanges)),
  };
}

/** Fits the output limit into the model's window and prices the call. A prompt that cannot fit is never sent. */
export function sized(key: string, model: Model, limits: ModelLimits, request: ModelRequest): Sized {
  const { prefix } = request;
  const { shared, tools, own } = sizeOf(request);
  const text = shared + own;
  const room = (limits.window ?? Infinity) - text;
  if (room < LEAST_OUTPUT) {
    throw new Fault(
      'window',
      `The prompt is about ${text} tokens, and the window of ${model.id} holds ${limits.window} with the reply.`,
      'Choose a model with a larger window, or give the local server a larger context length, and resume.',
    );
  }
  const outputLimit = Math.min(request.outputLimit, limits.output ?? Infinity, room);
  const input = text + tools + (prefix.webSearches ?? 0) * TOKENS_PER_WEB_SEARCH;
  return {
    request: { ...request, outputLimit },
    size: { shared, tools, own },
    charge: chargeFor(key, model, { input, output: outputLimit, webSearches: prefix.webSearches }),
  };
}
