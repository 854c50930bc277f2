import { ToolCall, type Question } from './replies/answer';

/** An HTTP error in the service's form. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly type: string,
    message: string,
    readonly extra: { headers?: Record<string, string>; code?: string } = {},
  ) {
    super(message);
  }

  get body(): object {
    const { code } = this.extra;
    return {
      type: 'error',
      error: { type: this.type, message: this.message, ...(code && { details: { error_code: code } }) },
    };
  }
}

export const invalid = (message: string): Refusal => new Refusal(400, 'invalid_request_error', message);

/** Faults that come in place of a reply. Each is given the model's id. */
export const HTTP_FAULTS = {
  'rate-limit': () => new Refusal(429, 'rate_limit_error', 'Too many requests.'),
  'rate-limit-with-wait': () =>
    new Refusal(429, 'rate_limit_error', 'Too many requests.', { headers: { 'retry-after': '1' } }),
  'server-error': () => new Refusal(500, 'api_error', 'Internal server error.'),
  overloaded: () => new Refusal(529, 'overloaded_error', 'Overloaded.'),
  key: () => new Refusal(401, 'authentication_error', 'The key is not valid.'),
  billing: () => new Refusal(402, 'billing_error', 'The payment method was declined.'),
  'spend-limit': () =>
    new Refusal(429, 'rate_limit_error', 'Monthly cap reached.', { code: 'enforced_spend_limit_reached' }),
  'contract-limit': () =>
    new Refusal(429, 'rate_limit_error', 'Contract used up.', { code: 'contract_spend_limit_reached' }),
  'own-spend-limit': () => invalid('You have reached the usage limits that you set.'),
  forbidden: () => new Refusal(403, 'permission_error', 'This key may not use that resource.'),
  model: (model: string) => new Refusal(404, 'not_found_error', `model: ${model}`),
  retention: (model: string) => invalid(`${model} needs 30-day data retention.`),
  window: () => invalid('prompt is too long: 1000431 tokens > 1000000 context window'),
  'too-large': () => new Refusal(413, 'request_too_large', 'The request is over 32 MB.'),
  'no-web-search': () => invalid('Web search is not enabled for this organization.'),
} satisfies Record<string, (model: string) => Refusal>;

/**
 * Faults that come half way through a stream. `unfinished` closes it cleanly, `cut` drops the connection, `drip` sends
 * blanks for ever, and `runaway` never stops writing.
 */
export const STREAM_FAULTS = ['stream-error', 'cut', 'unfinished', 'stall', 'pings', 'drip', 'runaway'] as const;
export type StreamFault = (typeof STREAM_FAULTS)[number];

export type FaultName =
  | keyof typeof HTTP_FAULTS
  | StreamFault
  /** The request is taken and never answered. */
  | 'no-answer'
  // The stream is sound and what it carries is not.
  | 'empty'
  | 'refusal'
  | 'output-limit'
  | 'invalid-json'
  | 'wrong-tool'
  | 'unfit'
  | 'window-filled'
  | 'schema-failed'
  | 'pause';

export const isStreamFault = (fault?: FaultName): fault is StreamFault => STREAM_FAULTS.some((name) => name === fault);

/** The tool and the text that are sent, once a fault has had its way with them. */
export function spoil(answer: ToolCall, question: Question, fault?: FaultName): { name: string; json: string } {
  const json = JSON.stringify(answer.input);
  const half = json.slice(0, json.length / 2);
  if (isStreamFault(fault)) return { name: answer.name, json: half };
  switch (fault) {
    case 'empty':
    case 'refusal':
    case 'pause':
      return { name: answer.name, json: '' };
    case 'output-limit':
    case 'window-filled':
    case 'schema-failed':
      return { name: answer.name, json: half };
    case 'invalid-json':
      return { name: answer.name, json: `${half}"" oops}` };
    case 'wrong-tool':
      return {
        name: question.otherReplyTools[0] ?? 'submit_something_else',
        json: '{"note":"Not what was asked for."}',
      };
    case 'unfit':
      return { name: question.tool, json: '{"note":"Not what was asked for."}' };
    default:
      return { name: answer.name, json };
  }
}
