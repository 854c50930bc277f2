import { Fault } from '../../domain/fault';
import type { Usage } from '../../domain/usage';
import { counted } from '../../util/wording';
import type { Endpoint } from './endpoint';

export const ANOTHER_MODEL = 'choose another model ("Deliberate: Choose Model", or --model in a terminal)';
const LESS_CONTEXT = 'start again with less context (the deliberate.contextTokens setting, or --context-tokens)';

/** An error that a server sent, in place of a reply or in the middle of one. */
export interface Rejection {
  readonly endpoint: Endpoint;
  readonly model: string;
  readonly status: number;
  /** The server's own words. */
  readonly said: string;
  readonly headers?: Headers;
}

export const saying = (said: string): string => (said ? ` It said: ${said}${/[.!?…]$/.test(said) ? '' : '.'}` : '');
const seconds = (ms: number): string => `${Math.round(ms / 100) / 10} s`;

/** What an HTTP status means on any provider. */
export function rejected({ endpoint: { host, keyRemedy }, model, status, said, headers }: Rejection): Fault {
  const words = saying(said);
  const wait = { retryAfterMs: retryAfter(headers) };
  switch (status) {
    case 401:
      return new Fault('key', `${host} did not accept the API key.${words}`, keyRemedy);
    case 402:
      return new Fault(
        'billing',
        `The account at ${host} has a billing problem.${words}`,
        `Add credit or correct the payment details, or ${ANOTHER_MODEL}, then resume.`,
      );
    case 403:
      return new Fault(
        'key',
        `${host} does not permit this key to use ${model}.${words}`,
        `Use a key that has access to it, or ${ANOTHER_MODEL}.`,
      );
    case 404:
      return unknownModel(host, model, words);
    case 408:
    case 504:
      return new Fault('stalled', `${host} ran out of time for the request.${words}`, 'Resume to try again.', wait);
    case 413:
      return overWindow(`The request is too large for ${host}.${words}`);
    case 429:
      return new Fault(
        'rate-limit',
        `${host} is limiting the rate of requests.${words}`,
        `Wait ${counted(Math.ceil((wait.retryAfterMs || 1) / 60_000), 'minute')}, then resume.`,
        wait,
      );
    case 503:
    case 529:
      return new Fault(
        'overloaded',
        `${model} is overloaded.${words}`,
        `Resume in a few minutes, or ${ANOTHER_MODEL}.`,
        wait,
      );
    default:
      return status >= 500
        ? new Fault('overloaded', `${host} failed with error ${status}.${words}`, 'Resume in a few minutes.', wait)
        : new Fault(
            'request',
            `${host} refused the request (${status}).${words}`,
            `Check the base URL, or ${ANOTHER_MODEL}.`,
          );
  }
}

/** `retry-after` is a number of seconds or a date. */
function retryAfter(headers: Headers | undefined): number | undefined {
  const value = headers?.get('retry-after');
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isFinite(ms) ? Math.max(ms, 0) : undefined;
}

export const unknownModel = (host: string, model: string, words: string): Fault =>
  new Fault(
    'model',
    `${host} has no model named ${model}.${words}`,
    `Check the name and the base URL, or ${ANOTHER_MODEL}.`,
  );

export const overWindow = (message: string, first = 'Choose a model with a larger window and resume'): Fault =>
  new Fault('window', message, `${first}, or ${LESS_CONTEXT}.`);

export const declined = (model: string, said: string): Fault =>
  new Fault('refusal', `${model} declined to answer.${saying(said)}`, `Reword the question, or ${ANOTHER_MODEL}.`);

export const cutShort = (host: string): Fault =>
  new Fault(
    'cut',
    `The reply from ${host} broke off before its end.`,
    'Resume to try again. If it keeps happening, check the base URL.',
  );

export const silent = (host: string, ms: number): Fault =>
  new Fault('stalled', `${host} sent nothing for ${seconds(ms)}.`, 'Check the connection, then resume.');

export const idling = (host: string, ms: number): Fault =>
  new Fault(
    'stalled',
    `${host} kept the request open for ${seconds(ms)} without getting on with the reply.`,
    `Resume to try again, or ${ANOTHER_MODEL}.`,
  );

export function unreachable(host: string, error: unknown, remedy: string): Fault {
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  const code = cause instanceof Error && ('code' in cause ? String(cause.code) : cause.message);
  return new Fault('connection', `Could not reach ${host}${code ? ` (${code})` : ''}.`, remedy);
}

/** The same fault, with what the failed attempt cost. */
export const costing = (fault: Fault, usage: Usage | undefined): Fault =>
  new Fault(fault.kind, fault.message, fault.remedy, { ...fault.details, usage });
