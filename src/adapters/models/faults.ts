import { advice, ANOTHER_MODEL, CORRECT_ADDRESS, Fault, LESS_CONTEXT, type Remedy } from '../../domain/fault';
import type { Usage } from '../../domain/model-call';
import { counted, elapsed } from '../../util/text';
import type { Endpoint } from './endpoint';

// What goes wrong in the same way on every provider. Faults of the network are in network-faults.ts.

/** An error that a server sent, in place of a reply or in the middle of one. */
interface Rejection {
  readonly endpoint: Endpoint;
  readonly model: string;
  readonly status: number;
  /** The server's own words. */
  readonly said: string;
  readonly headers?: Headers;
}

/** A server's own words as a sentence to append to a message. Blank if it gave none. */
export const saying = (said: string): string => (said ? ` It said: ${said}${/[.!?…]$/.test(said) ? '' : '.'}` : '');

const timeOf = (ms: number): string => elapsed(Math.round(ms / 100) / 10);

/** What an HTTP status means on any provider. */
export function rejected({ endpoint, model, status, said, headers }: Rejection): Fault {
  const { host, key, keyRemedy } = endpoint;
  const words = saying(said);
  const wait = { retryAfterMs: retryAfter(headers) };
  const isPage = headers?.get('content-type')?.includes('html') ?? false;
  const tryLater = (message: string): Fault => new Fault('overloaded', message + words, 'Try again later.', wait);
  switch (status) {
    case 401:
      return new Fault('key', `${host} ${key ? 'did not accept the' : 'wants an'} API key.${words}`, keyRemedy);
    case 402:
      return new Fault(
        'billing',
        `The account at ${host} has a billing problem.${words}`,
        'Add credit or correct the payment details, then try again.',
      );
    case 403:
      if (isPage) return blocked(host, words);
      if (!key) {
        return new Fault('key', `${host} does not permit the use of ${model} without a key.${words}`, keyRemedy);
      }
      return new Fault(
        'key',
        `${host} does not permit this key to use ${model}.${words}`,
        advice`Use a key that has access to it, or ${ANOTHER_MODEL}.`,
      );
    case 404:
      return !isPage && (said.includes(model) || /\b(?:model|deployment)\b/i.test(said))
        ? unknownModel(host, model, words)
        : noModelService(endpoint, said);
    case 405:
    case 501:
      return noModelService(endpoint, said);
    case 407:
      return blocked(host, words);
    case 408:
    case 504:
      return tryLater(`${host} ran out of time for the request.`);
    case 413:
      return overWindow(`The request is too large for ${host}.${words}`);
    case 429:
      return new Fault(
        'rate-limit',
        `${host} is limiting the rate of requests.${words}`,
        `Wait ${counted(Math.ceil((wait.retryAfterMs || 1) / 60_000), 'minute')}, then try again.`,
        wait,
      );
    case 503:
    case 529:
      return new Fault(
        'overloaded',
        `${model} is overloaded.${words}`,
        advice`Try again in a few minutes, or ${ANOTHER_MODEL}.`,
        wait,
      );
  }
  if (status >= 500) return tryLater(`${host} failed with error ${status}.`);
  if (isPage) return noModelService(endpoint, said);
  const remedy = advice`If that is nothing you can change, ${ANOTHER_MODEL}.`;
  return new Fault('request', `${host} refused the request for ${model} (${status}).${words}`, remedy);
}

/** `retry-after` is a number of seconds or a date. */
function retryAfter(headers: Headers | undefined): number | undefined {
  const value = headers?.get('retry-after');
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isFinite(ms) ? Math.max(ms, 0) : undefined;
}

const blocked = (host: string, words: string): Fault =>
  new Fault(
    'address',
    `The request to ${host} was turned away by a proxy, a firewall or a web server, not by a model service.${words}`,
    `If ${host} is your model service, ask whoever runs the network to let requests to it through.`,
  );

export const wrongAddress = (message: string): Fault =>
  new Fault('address', message, advice`To reach a model, ${CORRECT_ADDRESS}.`);

export const noModelService = ({ address, api }: Endpoint, said: string): Fault =>
  wrongAddress(
    `A server answers at ${address.origin}${address.pathname.slice(0, -1)}, but it has no ${api} there.${saying(said)}`,
  );

export const unfitModel = (message: string): Fault =>
  new Fault('model', message, advice`To continue, ${ANOTHER_MODEL}.`);

export const unknownModel = (host: string, model: string, words: string): Fault =>
  unfitModel(`${host} has no model named ${model}.${words}`);

export const overWindow = (message: string, first: Remedy = 'Choose a model with a larger window'): Fault =>
  new Fault('window', message, advice`${first}, or ${LESS_CONTEXT}.`);

export const declined = (model: string, said: string): Fault =>
  new Fault(
    'refusal',
    `${model} declined to answer.${saying(said)}`,
    advice`Reword the question, or ${ANOTHER_MODEL}.`,
  );

export const cutShort = (host: string): Fault =>
  new Fault(
    'cut',
    `The reply from ${host} broke off before its end.`,
    advice`Try again. If it keeps happening, ${ANOTHER_MODEL}.`,
  );

/** A quick question, such as for the list of models, got no answer. */
export const silent = (host: string, ms: number): Fault =>
  new Fault('stalled', `${host} sent nothing for ${timeOf(ms)}.`, 'Check the connection, then try again.');

export const stalled = (host: string, ms: number): Fault =>
  new Fault(
    'stalled',
    `The reply from ${host} made no real progress for ${timeOf(ms)}.`,
    advice`Try again, or ${ANOTHER_MODEL}.`,
  );

export const hung = (host: string, ms: number): Fault =>
  new Fault(
    'hung',
    `${host} took the request and began no reply in ${timeOf(ms)}.`,
    advice`Try again later, or ${ANOTHER_MODEL}.`,
  );

/** The same fault, with what the failed attempt cost. */
export const withUsage = (fault: Fault, usage: Usage | undefined): Fault =>
  new Fault(fault.kind, fault.message, fault.remedy, { ...fault.details, usage });
