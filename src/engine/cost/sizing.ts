import { Fault } from '../../domain/fault';
import { NO_USAGE } from '../../domain/model-call';
import { estimateTokens } from '../../util/tokens';
import type { Model, ModelLimits, ModelRequest } from '../ports/model';
import type { Charge } from './budget';
import type { Rates } from './rates';

const LEAST_OUTPUT = 256;
/** Search results are billed as input, and their size cannot be known beforehand. */
const TOKENS_PER_WEB_SEARCH = 20_000;
/** Token counts are estimates, so a reservation leaves room for them to be low. */
const MARGIN = 1.3;

/** A request that is ready to send, with its size and what it may cost. */
export interface Call {
  readonly key: string;
  readonly conversation: string;
  readonly model: Model;
  readonly request: ModelRequest;
  /** The prompt in the model's own tokens: the part that other calls share, and the part that is this call's own. */
  readonly size: { readonly shared: number; readonly own: number };
  /** The whole prompt at the usual token rate, to compare with what the model reports. */
  readonly estimatedTokens: number;
  readonly charge: Charge;
}

/** At the usual token rate. */
function sizeOf(model: Model, request: ModelRequest): Call['size'] {
  const { prefix, prompt, exchanges } = request;
  const shared = estimateTokens(prefix.rules + prefix.context);
  if (model.promptOf) return { shared, own: estimateTokens(model.promptOf(request)) - shared };
  return {
    shared: shared + estimateTokens(JSON.stringify([prefix.researchTools, prefix.replyTools])),
    own: estimateTokens(prompt + JSON.stringify(exchanges)),
  };
}

/** Fits the output limit into the model's window and prices the call. A prompt that cannot fit is never sent. */
export function sized(
  call: Pick<Call, 'key' | 'conversation' | 'model' | 'request'>,
  rates: Rates,
  limits: ModelLimits,
): Call {
  const { key, model, request } = call;
  const { prefix, prompt, exchanges } = request;
  // How much room the tools take depends on the provider, so they alone never keep a prompt from being sent.
  const text = rates.tokens(estimateTokens(prefix.rules + prefix.context + prompt + JSON.stringify(exchanges)));
  const room = (limits.window ?? Infinity) - text;
  if (room < LEAST_OUTPUT) {
    throw new Fault(
      'window',
      `The prompt is about ${text} tokens, and the window of ${model.id} holds ${limits.window} with the reply.`,
      'Choose a model with a larger window, or give the local server a larger context length, and resume.',
    );
  }

  const { shared, own } = sizeOf(model, request);
  const { webSearches = 0 } = prefix;
  const input = Math.ceil((rates.tokens(shared + own) + webSearches * TOKENS_PER_WEB_SEARCH) * MARGIN);
  const outputLimit = Math.min(request.outputLimit, limits.output ?? Infinity, room);
  const usage = { ...NO_USAGE, output: outputLimit, webSearches };
  return {
    ...call,
    request: { ...request, outputLimit },
    size: { shared: rates.tokens(shared), own: rates.tokens(own) },
    estimatedTokens: shared + own,
    charge: { step: key, usd: rates.cost({ ...usage, input }), worstUsd: rates.cost({ ...usage, cacheWrite: input }) },
  };
}
