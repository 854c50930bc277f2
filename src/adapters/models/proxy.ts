import type { RequestInit as UndiciInit } from 'undici';
import { Fault } from '../../domain/fault';
import { isLoopback } from './address';
import type { Transport } from './catalogue';
import { rootCause } from './network-faults';

/** The way to an address through the proxy that the environment names. Undefined if it names none, and for loopback. */
export function proxyFor(address: URL, environment: NodeJS.ProcessEnv): Transport | undefined {
  const names = [...(address.protocol === 'https:' ? ['https_proxy', 'HTTPS_PROXY'] : []), 'http_proxy', 'HTTP_PROXY'];
  const variable = names.find((name) => environment[name]?.trim());
  if (!variable || isLoopback(address)) return undefined;

  const typed = environment[variable]?.trim() ?? '';
  const proxy = URL.parse(typed.includes('://') ? typed : `http://${typed}`);
  if (!proxy || !/^https?:$/.test(proxy.protocol)) {
    throw new Fault('address', `${variable} is not an http or https address.`, 'Give it as http://proxy.example:3128.');
  }

  // Loaded only now: it is large, and most people have no proxy.
  const ready = import('undici').then(({ EnvHttpProxyAgent, fetch }) => {
    const dispatcher = new EnvHttpProxyAgent({
      httpProxy: proxy.href,
      httpsProxy: proxy.href,
      noProxy: environment.no_proxy || environment.NO_PROXY || '',
      // Many proxies open a tunnel to port 443 only.
      proxyTunnel: false,
      // The adapters keep their own deadlines.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    return { fetch, dispatcher };
  });

  return async (url, init) => {
    const { fetch, dispatcher } = await ready;
    const headers = Object.fromEntries(new Headers(init.headers));
    try {
      return (await fetch(url, { ...(init as UndiciInit), headers, dispatcher })) as unknown as Response;
    } catch (error) {
      throw proxyFault(proxy, variable, address, error) ?? error;
    }
  };
}

/** Undefined if the fault lies beyond the proxy. The proxy's password is never shown. */
function proxyFault(proxy: URL, variable: string, address: URL, error: unknown): Fault | undefined {
  const cause = rootCause(error);
  const named = `The proxy ${proxy.host} (${variable})`;
  const status = /Proxy response \((\d+)\)|Proxy Authentication Required \((407)\)/
    .exec(cause.message)
    ?.findLast(Boolean);
  if (status === '407') {
    const remedy = `Give them in ${variable}, as http://NAME:PASSWORD@${proxy.host}.`;
    return new Fault('address', `${named} wants a valid name and password.`, remedy);
  }
  if (status) {
    return new Fault(
      status.startsWith('5') ? 'connection' : 'address',
      `${named} would not connect to ${address.host} (${status}).`,
      `Ask whoever runs the proxy to allow it, or add ${address.hostname} to NO_PROXY.`,
    );
  }
  // With several addresses for one name, Node reports a failure for each.
  const [first = cause] = cause instanceof AggregateError ? (cause.errors as Error[]) : [];
  const { hostname, port } = first as { hostname?: string; port?: number };
  if (hostname !== proxy.hostname && String(port) !== proxy.port) return undefined;
  return new Fault('connection', `${named} could not be reached (${cause.code}).`, `Correct or unset ${variable}.`);
}
