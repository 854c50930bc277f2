import { Fault } from '../../../domain/fault';
import { isObject, parseJson } from '../../../util/json';
import type { Endpoint } from '../endpoint';
import { declined, noModelService, overWindow, rejected, saying, unfitModel } from '../faults';

export const RAISE_WINDOW = "Raise the server's context length (for Ollama: OLLAMA_CONTEXT_LENGTH)";

/** The sentence in an error. Servers nest it under different names, in lists, and as JSON inside a string. */
function wordsOf(error: unknown): string {
  if (typeof error === 'string') return isObject(parseJson(error)) ? wordsOf(parseJson(error)) : error;
  if (Array.isArray(error)) return error.map(wordsOf).join(' ');
  if (!isObject(error)) return '';
  // Pydantic names the field apart from the complaint, and OpenRouter passes on its provider's own error.
  const field = Array.isArray(error.loc) ? `${error.loc.join('.')}: ` : '';
  const upstream = isObject(error.metadata) ? wordsOf(error.metadata.raw) : '';
  const own = [error.message, error.error, error.detail, error.msg].map(wordsOf).find(Boolean) ?? '';
  return `${field}${own} ${upstream}`.trim();
}

/** All that an error says, without the copy of the request that some servers put in it. */
export function complaintIn(body: unknown): string {
  const error = isObject(body) && isObject(body.error) ? body.error : body;
  const codes = isObject(error) ? [error.param, error.type, error.code].filter((code) => typeof code === 'string') : [];
  return [wordsOf(body), ...codes].join(' ');
}

/** What a body means that is not the answer which was asked for. */
export function faultOfBody(text: string, endpoint: Endpoint, model: string, response: Response): Fault {
  const body = parseJson(text);
  if (response.ok && !(isObject(body) && body.error)) return noModelService(endpoint, body ? '' : endpoint.quote(text));
  return chatFault(body ?? text, endpoint, model, response.ok ? undefined : response);
}

/** What a server's error means. One that comes after a 200 has no response of its own. */
export function chatFault(body: unknown, endpoint: Endpoint, model: string, response?: Response): Fault {
  const { host } = endpoint;
  const said = endpoint.quote(wordsOf(body));
  const complaint = complaintIn(body);
  const ownCode = isObject(body) && isObject(body.error) ? Number(body.error.code) : NaN;
  const status = response?.status ?? (ownCode >= 400 && ownCode < 600 ? ownCode : 500);
  const asStatus = (meant: number): Fault =>
    rejected({ endpoint, model, status: meant, said, headers: response?.headers });

  if (response?.headers.get('content-type')?.includes('html')) return asStatus(status);
  if (/exceed_context_size|context[ _](length|size|window)|input token count/i.test(complaint)) {
    return overWindow(
      `The prompt does not fit the window of ${model}.${saying(said)}`,
      endpoint.key ? undefined : RAISE_WINDOW,
    );
  }
  // A rate limit in form, but one request alone is over the account's limit for a minute, so waiting cannot help.
  if (/request too large/i.test(complaint)) return asStatus(413);
  if (/more system memory|out of memory/i.test(complaint)) {
    const remedy = "Free some memory or lower the server's context length, then try again.";
    return new Fault('model', `${host} has too little memory for ${model}.${saying(said)}`, remedy);
  }
  if (/not a chat model|does not support chat|only supported in v1\/responses|OperationNotSupported/i.test(complaint)) {
    return unfitModel(`${model} cannot be used for chat completions.${saying(said)}`);
  }
  if (/content_filter|content.management.policy|invalid_prompt/i.test(complaint)) return declined(model, said);
  if (/insufficient.(quota|balance|credits)/i.test(complaint)) return asStatus(402);
  if (/unexpected endpoint/i.test(complaint)) return noModelService(endpoint, said);
  if (status === 400 && /api.key|authorization header/i.test(complaint)) return asStatus(401);
  if (status === 400 && /model.not.(found|exist)|invalid.model|not a valid model/i.test(complaint)) {
    return asStatus(404);
  }
  return asStatus(status);
}
