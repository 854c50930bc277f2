import { setImmediate } from 'node:timers/promises';
import { advice, CORRECT_ADDRESS, Fault, type Remedy } from '../../domain/fault';
import { shorten } from '../../util/text';
import { parseAddress } from './address';
import type { Connection, Transport } from './catalogue';

const MOST_REDIRECTS = 3;
/** A shorter key is a placeholder, and hiding it would only garble ordinary words. */
const SHORTEST_SECRET = 8;
const MOST_QUOTED_CHARACTERS = 300;

export const GIVE_WORKSPACE: Remedy = {
  editor: 'Run "Deliberate: Set API Key", which asks for the ID. The Claude Console has it under Settings, Workspaces.',
  terminal: 'Set DELIBERATE_ANTHROPIC_WORKSPACE to the ID. The Claude Console has it under Settings, Workspaces.',
};

const isWebPage = (text: string): boolean => /^\s*<[!?a-z]/i.test(text);

/** One server and its key. Neither the key nor a request's text goes to any other origin. */
export class Endpoint {
  readonly address: URL;
  readonly host: string;
  /** The API that is expected there, in words. */
  readonly api: string;
  readonly key: string;
  readonly workspaceId?: string;
  /** How the user gives this server a key. */
  readonly keyRemedy: Remedy;
  private readonly proxy?: Transport;
  private lastTurn = Promise.resolve();

  constructor({ provider, baseUrl, key = '', workspaceId, proxy }: Connection) {
    this.address = parseAddress(baseUrl);
    this.host = this.address.host;
    this.api = provider === 'anthropic' ? 'Anthropic Messages API' : 'OpenAI-compatible API';
    this.key = key.trim();
    this.workspaceId = workspaceId;
    this.proxy = proxy;
    this.keyRemedy = {
      editor: 'Enter a key with "Deliberate: Set API Key".',
      terminal: `Set ${provider === 'anthropic' ? 'ANTHROPIC_API_KEY' : 'DELIBERATE_API_KEY'} to a key for it.`,
    };
    if (provider === 'anthropic' && !this.key) {
      throw new Fault('key', `There is no API key for ${this.host}.`, this.keyRemedy);
    }
    // An HTTP library would refuse such a key too, with an error that spells it out.
    if (/[^!-~]/.test(this.key)) {
      throw new Fault('key', 'The API key has a space or another character that no key has.', this.keyRemedy);
    }
    if (/[^!-~]/.test(workspaceId ?? '')) {
      throw new Fault('workspace', 'The workspace ID has a space or another character that no ID has.', GIVE_WORKSPACE);
    }
  }

  async send(transport: Transport, first: URL, init: RequestInit): Promise<Response> {
    // A phase's requests are large and ready together. Sent in one task, they would hold up the editor's other extensions.
    await (this.lastTurn = this.lastTurn.then(() => setImmediate()));
    const body = typeof init.body === 'string' ? wellFormed(init.body) : init.body;
    let url = first;
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const response = await (this.proxy ?? transport)(url, { ...init, body, redirect: 'manual' });
      const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
      if (!location) return response;
      await response.body?.cancel();
      const next = URL.parse(location, url.href);
      if (next?.origin !== this.address.origin) {
        throw new Fault(
          'address',
          `${this.host} redirects to ${next?.origin ?? 'another address'}. Nothing was sent there.`,
          advice`If that is the model service and not a sign-in page, ${CORRECT_ADDRESS}.`,
        );
      }
      url = next;
    }
    throw new Fault('address', `${this.host} redirects in a circle.`, advice`To reach a model, ${CORRECT_ADDRESS}.`);
  }

  /** A server's own words, made fit for a message: some servers repeat the key, and of a web page only the title is of use. */
  quote(said: string): string {
    const words = isWebPage(said) ? (/<title>([^<]*)/i.exec(said)?.[1] ?? '') : said;
    const hidden = this.key.length >= SHORTEST_SECRET ? words.replaceAll(this.key, '[key]') : words;
    return shorten(hidden, MOST_QUOTED_CHARACTERS);
  }
}

/**
 * Servers refuse JSON that holds half of a character, as a cut through an emoji leaves, and would on every resume.
 * `JSON.stringify` escapes such a half, and never a whole. A doubled backslash is text, and begins no escape.
 */
const wellFormed = (json: string): string =>
  json.replace(/\\(?:\\|ud[89a-f]..)/g, (escape) => (escape === '\\\\' ? escape : '\uFFFD'));
