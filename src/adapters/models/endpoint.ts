import { setImmediate } from 'node:timers/promises';
import { Fault } from '../../domain/fault';
import type { Connection } from './catalogue';

export type Transport = (url: URL, init: RequestInit) => Promise<Response>;

/** Only at the end of a path: a gateway may have a `/v1` of its own further up. */
const API_ROUTE = /\/v1\/(?:(?:messages|models|responses|chat|completions|chat\/completions)\/)?$/;
const MOST_REDIRECTS = 3;
/** A shorter key is a placeholder, and hiding it would only garble ordinary words. */
const SHORTEST_SECRET = 8;
const MOST_QUOTED_CHARACTERS = 300;

/** A server's address as people type it, with or without a scheme or `/v1`, reduced to what comes before `/v1`. */
export function serverRoot(baseUrl: string): URL {
  const typed = baseUrl.trim();
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/i.test(typed);
  const url = URL.parse(typed.includes('://') ? typed : `${isLocal ? 'http' : 'https'}://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new Fault(
      'model',
      'The base URL is not a plain http or https address.',
      'Give it in the form http://127.0.0.1:11434, with no password and no query.',
    );
  }
  return new URL(url.origin + `${url.pathname}/`.replace(/\/+/g, '/').replace(API_ROUTE, '/'));
}

/** One server and its key. Neither the key nor a request's text goes to any other origin. */
export class Endpoint {
  readonly root: URL;
  readonly key: string;
  /** How the user gives this server a key. */
  readonly keyRemedy: string;
  private lastTurn = Promise.resolve();

  constructor({ provider, baseUrl, key = '' }: Connection) {
    this.root = serverRoot(baseUrl);
    this.key = key.trim();
    const variable = provider === 'anthropic' ? 'ANTHROPIC_API_KEY' : 'DELIBERATE_API_KEY';
    this.keyRemedy = `Run "Deliberate: Set API Key". The command line reads ${variable}.`;
    if (provider === 'anthropic' && !this.key) {
      throw new Fault('key', `There is no API key for ${this.host}.`, this.keyRemedy);
    }
    // An HTTP library would refuse such a key too, with an error that spells it out.
    if (/[^!-~]/.test(this.key)) {
      throw new Fault('key', 'The API key has a space or another character that no key has.', this.keyRemedy);
    }
  }

  get host(): string {
    return this.root.host;
  }

  async send(transport: Transport, first: URL, init: RequestInit): Promise<Response> {
    // A phase's requests are large and ready together. Sent in one task, they would hold up the editor's other extensions.
    await (this.lastTurn = this.lastTurn.then(() => setImmediate()));
    const body = typeof init.body === 'string' ? wellFormed(init.body) : init.body;
    let url = first;
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const response = await transport(url, { ...init, body, redirect: 'manual' });
      const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
      if (!location) return response;
      await response.body?.cancel();
      const next = URL.parse(location, url.href);
      if (next?.origin !== this.root.origin) {
        throw new Fault(
          'request',
          `${this.host} redirects to ${next?.origin ?? 'another address'}. Nothing was sent there.`,
          'If you trust that address, make it the base URL.',
        );
      }
      url = next;
    }
    throw new Fault('request', `${this.host} redirects in a circle.`, 'Check the base URL.');
  }

  /** A server's own words, made fit for a message: some servers repeat the key, and some send a whole page. */
  quote(words: string): string {
    const line = (this.key.length >= SHORTEST_SECRET ? words.replaceAll(this.key, '[key]') : words)
      .replace(/\s+/g, ' ')
      .trim();
    return line.length > MOST_QUOTED_CHARACTERS ? `${line.slice(0, MOST_QUOTED_CHARACTERS)}…` : line;
  }
}

/**
 * Servers refuse JSON that holds half of a character, as a cut through an emoji leaves, and would on every resume.
 * `JSON.stringify` escapes such a half, and never a whole. A doubled backslash is text, and begins no escape.
 */
const wellFormed = (json: string): string =>
  json.replace(/\\(?:\\|ud[89a-f]..)/g, (escape) => (escape === '\\\\' ? escape : '\uFFFD'));
