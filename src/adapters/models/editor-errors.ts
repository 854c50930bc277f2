import { advice, ANOTHER_MODEL, Fault } from '../../domain/fault';
import type { Turn } from '../../domain/model-call';
import { declined, overWindow, saying } from './faults';

/** An error from one of the editor's language models. Names and codes are fixed, while a message may be translated. */
export interface EditorError {
  readonly name: string;
  readonly code?: string;
  readonly message: string;
}

const TEMPORARY = /network|timed? ?out|server error|overloaded|stream|premature close|no choices|ECONN|net::/i;

export const withdrawn = (model: string): Fault =>
  new Fault('model', `The editor does not offer ${model}.`, advice`Sign in to its provider, or ${ANOTHER_MODEL}.`);

/** What an error means. Copilot reports a reply that was cut or garbled as an error, and those are asked for again. */
export function meaningOf({ name, code, message }: EditorError, model: string): Fault | Turn {
  const words = saying(message);
  const quota = new Fault(
    'quota',
    `The quota for ${model} is spent.${words}`,
    advice`Wait until it renews, or ${ANOTHER_MODEL}.`,
  );
  const rateLimit = new Fault(
    'rate-limit',
    `${model} is limiting the rate of requests.${words}`,
    'Wait a few minutes, then try again.',
  );

  if (code === 'NoPermissions') {
    const remedy = 'Try again and allow it when asked, or allow it under Accounts, Manage Language Model Access.';
    return new Fault('consent', `Deliberate was not allowed to use ${model}.`, remedy);
  }
  if (code === 'NotFound') return withdrawn(model);
  if (name === 'ChatQuotaExceeded') return quota;
  if (name === 'ChatRateLimited' || /rate.?limit/i.test(message)) return rateLimit;
  if (/quota|allowance|for this month/i.test(message)) return quota;
  // Copilot blocks an extension for a while when it makes too many requests.
  if (code === 'Blocked') return rateLimit;

  if (/^response too long|hit the length limit/i.test(message)) return { calls: [], stop: 'limit' };
  if (/invalid json for tool call/i.test(message)) return { calls: [], stop: 'garbled' };
  if (/token limit|too long|context (length|window)/i.test(message)) {
    return overWindow(`The prompt does not fit ${model}.${words}`);
  }
  if (/filter/i.test(message)) return declined(model, message);
  return new Fault(
    TEMPORARY.test(message) ? 'connection' : 'request',
    `The request to ${model} failed.${words}`,
    advice`Try again, or ${ANOTHER_MODEL}.`,
  );
}
