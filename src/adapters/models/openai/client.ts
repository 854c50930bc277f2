import { once } from 'node:events';
import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import { Readable } from 'node:stream';
import { Fault } from '../../../domain/fault';
import { apiPaths, isAzure } from '../address';
import type { Transport } from '../catalogue';
import type { Endpoint } from '../endpoint';
import { unreachable } from '../network-faults';

// The `openai` package and the AI SDK's provider would replace only this file and the stream parser, at 150 and 590 KB.
// Neither adapts a request that was refused, reads a window or keeps a key from a redirect.

/** Node's `fetch` gives up on headers after five minutes, and a request can wait longer in a local server's queue. */
const fetchWithoutTimeout: Transport = async (url, { method, headers, body, signal }) => {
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

/** HTTP to an OpenAI-compatible server. */
export class ChatClient {
  /** The paths that the API may lie under. Once it has answered under one, that is the only one. */
  paths: readonly [string, ...string[]];

  constructor(readonly endpoint: Endpoint) {
    this.paths = apiPaths(endpoint.address);
  }

  /** Tries `attempt` with each path that the API may lie under. If all fail, it throws the most specific fault. */
  async underApi<Result>(attempt: (path: string) => Promise<Result>): Promise<Result> {
    const faults: Fault[] = [];
    for (const path of this.paths) {
      try {
        const result = await attempt(path);
        this.paths = [path];
        return result;
      } catch (error) {
        // A gateway may answer for a route that it does not know as it does for a wrong key or model.
        if (!(error instanceof Fault && ['address', 'key', 'model'].includes(error.kind))) throw error;
        faults.push(error);
      }
    }
    throw faults.find(({ kind }) => kind !== 'address') ?? faults[0];
  }

  /** A GET, or with a body a POST. Throws a `Fault` if the server cannot be reached. */
  async send(path: string, signal: AbortSignal, body?: object): Promise<Response> {
    const { address, key } = this.endpoint;
    const headers = {
      // llama-server drops a connection after a stream without saying so, which would fail the next request on it.
      connection: 'close',
      ...(body && { 'content-type': 'application/json' }),
      ...(key && { authorization: `Bearer ${key}`, ...(isAzure(address) && { 'api-key': key }) }),
    };
    const init = { method: body ? 'POST' : 'GET', headers, body: body && JSON.stringify(body), signal };
    try {
      return await this.endpoint.send(fetchWithoutTimeout, new URL(address.origin + path + address.search), init);
    } catch (error) {
      throw error instanceof Fault ? error : unreachable(address, error);
    }
  }
}
