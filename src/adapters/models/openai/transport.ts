import { once } from 'node:events';
import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import { Readable } from 'node:stream';
import { Fault } from '../../../domain/fault';
import type { Endpoint, Transport } from '../endpoint';
import { unreachable } from '../faults';

/** Node's `fetch` gives up on headers after five minutes, and a request can wait longer in a local server's queue. */
const patiently: Transport = async (url, { method, headers, body, signal }) => {
  const send = url.protocol === 'https:' ? https : http;
  const request = send(url, { method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined });
  // Once the response has begun, its own stream reports the same error.
  request.on('error', () => {});
  request.end(body);
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  const pairs = Object.entries(response.headers).map(([name, value]): [string, string] => [name, String(value)]);
  const content = response.statusCode === 204 ? null : (Readable.toWeb(response) as ReadableStream);
  return new Response(content, { status: response.statusCode, headers: pairs });
};

/** A GET, or with a body a POST. Throws a `Fault` if the server cannot be reached. */
export async function ask(endpoint: Endpoint, path: string, signal: AbortSignal, body?: object): Promise<Response> {
  const headers = {
    // llama-server drops a connection after a stream without saying so, which would fail the next request on it.
    connection: 'close',
    ...(body && { 'content-type': 'application/json' }),
    ...(endpoint.key && { authorization: `Bearer ${endpoint.key}` }),
  };
  const init = { method: body ? 'POST' : 'GET', headers, body: body && JSON.stringify(body), signal };
  try {
    return await endpoint.send(patiently, new URL(path, endpoint.root), init);
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw unreachable(
      endpoint.host,
      error,
      'Start the server (for Ollama: ollama serve) or correct the base URL, then resume.',
    );
  }
}
