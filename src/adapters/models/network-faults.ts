import { advice, CORRECT_ADDRESS, Fault, type Remedy } from '../../domain/fault';
import { isKnownService, isLoopback } from './address';
import { DEFAULT_URLS } from './catalogue';
import { wrongAddress } from './faults';

const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(?:VERIFY|GET_ISSUER)|CERT_UNTRUSTED|INVALID_CA/;

const TRUST_AUTHORITY: Remedy = {
  editor:
    "If your company has its own certificate authority, add it to the system's trusted certificates, keep the http.systemCertificates setting on, and restart the editor.",
  terminal: 'If your company has its own certificate authority, set NODE_EXTRA_CA_CERTS to its PEM file.',
};

const CHECK_NETWORK: Remedy = {
  editor: 'Check the network. If it needs a proxy, enter that in the http.proxy setting.',
  terminal: 'Check the network. If it needs a proxy, set HTTPS_PROXY.',
};

/** The innermost cause of a failed request. Node and the SDK each wrap it. */
export function rootCause(error: unknown): NodeJS.ErrnoException {
  let cause = error instanceof Error ? error : new Error(String(error));
  while (cause.cause instanceof Error) cause = cause.cause;
  return cause;
}

/** Why no HTTP answer came from an address. */
export function unreachable(address: URL, error: unknown): Fault {
  const { code = '', message } = rootCause(error);
  const { host, origin } = address;

  if (UNTRUSTED.test(code)) {
    return new Fault(
      'address',
      `The certificate of ${host} is not from a trusted authority (${code}).`,
      TRUST_AUTHORITY,
    );
  }
  if (/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/.test(code)) {
    const remedy = "If this machine's clock is right, ask whoever runs the server to renew the certificate.";
    return new Fault('address', `The certificate of ${host} is not valid today (${code}).`, remedy);
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    const remedy = isKnownService(address)
      ? 'Something on this network answers in its place: sign in to the network, or use another.'
      : advice`To use the name that the certificate is for, ${CORRECT_ADDRESS}.`;
    return new Fault('address', `The certificate of ${host} is for another name (${code}).`, remedy);
  }
  if (/wrong.version.number|packet.length.too.long/i.test(code + message)) {
    return new Fault('address', `${host} does not speak https.`, advice`To use http://, ${CORRECT_ADDRESS}.`);
  }
  if (code.startsWith('HPE_')) return wrongAddress(`What answers at ${host} is no web server.`);
  if (code === 'ENOTFOUND' && !isKnownService(address)) {
    const remedy = advice`If the name is misspelt, ${CORRECT_ADDRESS}. If not, check the network or VPN.`;
    return new Fault('connection', `No host named ${address.hostname} was found.`, remedy);
  }
  if (code === 'ECONNREFUSED' && !isKnownService(address)) {
    const start = origin === DEFAULT_URLS['openai-compatible'] ? 'Start it with "ollama serve"' : 'Start the server';
    return new Fault(
      'connection',
      `Could not reach ${host}: nothing listens there.`,
      advice`${start}, or ${CORRECT_ADDRESS}.`,
    );
  }
  const remedy = isLoopback(address) ? 'Check that the server is still running, then try again.' : CHECK_NETWORK;
  return new Fault('connection', `Could not reach ${host} (${code || message}).`, remedy);
}
