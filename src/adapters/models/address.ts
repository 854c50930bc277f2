import { Fault } from '../../domain/fault';
import { DEFAULT_URLS, HOSTED_SERVICES } from './catalogue';

/** People paste the address of a route as often as the base. */
const ROUTE = /\/(?:messages|models|responses|chat|completions|chat\/completions)\/$/;

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\])$/.test(hostname);

export const isAzure = (url: URL): boolean => /\.azure\.(?:com|us|cn)$/.test(url.hostname) || url.search !== '';

/** Whether it is a service that is known by name, so that its address is not in doubt. */
export const isKnownService = ({ origin }: URL): boolean =>
  [DEFAULT_URLS.anthropic, ...HOSTED_SERVICES.map(({ baseUrl }) => baseUrl)].some(
    (known) => new URL(known).origin === origin,
  );

/** A base URL as people type it, with or without a scheme, as a URL whose path ends in a slash. */
export function parseAddress(baseUrl: string): URL {
  const typed = baseUrl.trim();
  const plain = URL.parse(`http://${typed}`);
  const url = typed.includes('://')
    ? URL.parse(typed)
    : plain && isLoopback(plain)
      ? plain
      : URL.parse(`https://${typed}`);
  // Any other query may hold a key, which would then stand in the settings and in messages.
  const hasOwnQuery = [...(url?.searchParams.keys() ?? [])].some((name) => name !== 'api-version');
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || hasOwnQuery) {
    throw new Fault(
      'address',
      'The base URL is not a plain http or https address.',
      'Give it in the form http://127.0.0.1:11434, with no password, and no query other than api-version.',
    );
  }
  url.pathname = `${url.pathname}/`.replace(/\/+/g, '/');
  url.hash = '';
  return url;
}

/** What comes before `/v1`. Only a `/v1` at the end counts: a gateway may have one of its own further up. */
export function serverRoot(address: URL): URL {
  const base = address.pathname.replace(ROUTE, '/');
  return new URL(address.origin + (base.endsWith('/v1/') ? base.slice(0, -'v1/'.length) : address.pathname));
}

/** The paths that an OpenAI-compatible API may lie under, the likeliest first: as given, or with `/v1` after it. */
export function apiPaths(address: URL): [string, ...string[]] {
  const { pathname } = address;
  const given = pathname.replace(ROUTE, '/');
  if (isAzure(address) && /^\/(?:openai\/)?$/.test(given)) return ['/openai/v1/', `${given}v1/`];
  if (given.endsWith('/v1/')) return [given];
  return pathname === '/' ? ['/v1/', '/'] : [given, `${pathname}v1/`];
}
