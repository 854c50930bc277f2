import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request as forward, type RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { mock } from 'node:test';
import { describe, it } from 'mocha';
import { listModels, openModel } from '../../../src/adapters/models';
import { parseAddress } from '../../../src/adapters/models/address';
import type { Connection } from '../../../src/adapters/models/catalogue';
import { meaningOf } from '../../../src/adapters/models/editor-errors';
import { unreachable } from '../../../src/adapters/models/network-faults';
import { proxyFor } from '../../../src/adapters/models/proxy';
import { explained, Fault } from '../../../src/domain/fault';
import { HTTP_FAULTS } from '../../stand-in/faults';
import { CHAT_MODEL, startStandIn, type FaultName } from '../../stand-in/server';
import { selfSigned } from '../../support/certificate';
import { faultFrom, KEY, NEVER, QUIETLY, request, withServer } from './requests';

const MODELS = { anthropic: 'claude-opus-5-6', 'openai-compatible': CHAT_MODEL };

async function call(connection: Connection) {
  const model = await openModel({ key: KEY, ...connection }, MODELS[connection.provider]);
  await model.ready(NEVER);
  return model.call(request(), QUIETLY);
}

/** Checks that neither host is given the other's advice. */
async function faultOfCall(connection: Connection): Promise<Fault> {
  const fault = await faultFrom(call(connection));
  assert.doesNotMatch(explained('editor', fault), /--[a-z]|_API_KEY|NODE_EXTRA|<\w/);
  assert.doesNotMatch(explained('terminal', fault), /Deliberate: |deliberate\.\w|<\w/);
  return fault;
}

const page =
  (status: number): RequestListener =>
  (_, response) =>
    response
      .writeHead(status, { 'content-type': 'text/html' })
      .end('<!DOCTYPE html><title>Team wiki</title><h1>Hello</h1>');

for (const provider of ['anthropic', 'openai-compatible'] as const) {
  describe(`a wrong address for ${provider}`, () => {
    const noRoute: RequestListener = (_, response) => response.writeHead(404).end('{"detail":"Not Found"}');
    const otherApi: RequestListener = (_, response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end('{"ok":true}');
    for (const [name, server] of Object.entries({
      'a site': page(200),
      'a 404 page': page(404),
      'a file server': page(501),
      noRoute,
      otherApi,
    })) {
      it(`is named as no model service, with none of its markup: ${name}`, () =>
        withServer(server, async (baseUrl) => {
          const fault = await faultOfCall({ provider, baseUrl });
          assert.match(explained('terminal', fault), /but it has no .* API there.*correct --base-url/);
          assert.equal(fault.retryable, false);
          if (provider !== 'anthropic') {
            assert.equal((await faultFrom(listModels({ provider, baseUrl }, NEVER))).kind, 'address');
          }
        }));
    }

    it('says so when https was typed for a plain server', () =>
      withServer(page(200), async (url) =>
        assert.match(
          (await faultOfCall({ provider, baseUrl: url.replace('http', 'https') })).message,
          /does not speak https/,
        ),
      ));

    it('names a certificate that is not trusted, with the remedy of each host', async () => {
      const server = createTlsServer(selfSigned(), page(200)).listen(0, '127.0.0.1');
      await once(server, 'listening');
      const baseUrl = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
      const fault = await faultOfCall({ provider, baseUrl }).finally(() => server.close().closeAllConnections());
      assert.match(
        explained('terminal', fault),
        /certificate of .* is not from a trusted authority.*NODE_EXTRA_CA_CERTS/,
      );
      assert.match(explained('editor', fault), /system's trusted certificates/);
    });

    it('is never blamed for what a real service refuses', async () => {
      const standIn = await startStandIn();
      try {
        for (const name of Object.keys(HTTP_FAULTS) as FaultName[]) {
          const lift = standIn.inject(name, { times: Infinity });
          assert.doesNotMatch(
            explained('terminal', await faultOfCall({ provider, baseUrl: standIn.url })),
            /base.url|address/i,
            name,
          );
          lift();
        }
      } finally {
        await standIn.close();
      }
    });
  });

  // Only the proxy, which is on loopback, ever sees the made-up name.
  describe(`a proxy for ${provider}`, () => {
    const through = (baseUrl: string, environment: Record<string, string>): Connection => ({
      provider,
      baseUrl,
      proxy: proxyFor(parseAddress(baseUrl), environment) ?? assert.fail('No proxy was chosen.'),
    });

    it('carries the requests, and gets its own password', async () => {
      const standIn = await startStandIn();
      const seen = new Set<string>();
      const proxy: RequestListener = (asked, response) => {
        const { host, pathname, search } = new URL(asked.url!);
        seen.add(`${host} ${asked.headers['proxy-authorization']}`);
        const { method, headers } = asked;
        asked.pipe(
          forward(standIn.url + pathname + search, { method, headers }, (answer) =>
            answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
          ),
        );
      };
      await withServer(proxy, async (url) => {
        const { turn } = await call(
          through('http://models.invalid', { HTTP_PROXY: url.replace('http://', 'me:word@') }),
        );
        assert.equal(turn.calls.length, 1);
      }).finally(() => standIn.close());
      assert.deepEqual([...seen], [`models.invalid Basic ${btoa('me:word')}`]);
    });

    it('is named when it refuses a tunnel or is down, without its password', async () => {
      let status = 407;
      const server = createServer().on('connect', (_, socket) => socket.end(`HTTP/1.1 ${status} No\r\n\r\n`));
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const HTTPS_PROXY = `http://me:hidden@127.0.0.1:${(server.address() as AddressInfo).port}`;
      const told = async () =>
        explained('terminal', await faultFrom(call(through('https://models.invalid', { HTTPS_PROXY }))));
      const texts = [await told(), ((status = 403), await told())];
      await once(server.close(), 'close');
      texts.push(await told());
      assert.match(
        texts.join('\n'),
        /wants a valid name and password.*\n.*would not connect to models.invalid.*\n.*could not be reached/,
      );
      assert.doesNotMatch(texts.join(), /hidden/);
    });
  });
}

describe('the proxy variables', () => {
  it('never apply to loopback', () => {
    const environment = { HTTP_PROXY: 'http://127.0.0.1:1', HTTPS_PROXY: 'http://127.0.0.1:1' };
    for (const host of [
      'localhost',
      'LOCALHOST.',
      'app.localhost',
      '127.0.0.2',
      '127.1',
      '[::1]',
      '[::ffff:127.0.0.1]',
      '0.0.0.0',
    ]) {
      assert.equal(proxyFor(parseAddress(`${host}:1`), environment), undefined, host);
    }
  });

  it('leave out what NO_PROXY names', async () => {
    const seen: string[] = [];
    await withServer(
      (_, response) => response.end(String(seen.push('proxy'))),
      (HTTP_PROXY) =>
        withServer(
          (_, response) => response.end(String(seen.push('direct'))),
          async (url) => {
            for (const NO_PROXY of ['other.invalid, 127.0.0.1', 'other.invalid']) {
              await (
                await proxyFor(parseAddress('http://models.invalid'), { HTTP_PROXY, NO_PROXY })!(new URL(url), {})
              ).text();
            }
          },
        ),
    );
    assert.deepEqual(seen, ['direct', 'proxy']);
  });

  it("are what is advised when a known service cannot be reached, and never its address or Ollama's", () => {
    for (const code of ['ENOTFOUND', 'ECONNREFUSED', 'ETIMEDOUT']) {
      const fault = unreachable(parseAddress('api.openai.com'), Object.assign(new Error(), { code }));
      assert.match(explained('terminal', fault), /\. Check the network\. If it needs a proxy, set HTTPS_PROXY\.$/);
    }
  });
});

describe('a connection to Claude that times out', () => {
  it('is reported as a server that cannot be reached, and not as a long silence', async () => {
    const cause = Object.assign(new Error('Connect Timeout Error'), { code: 'UND_ERR_CONNECT_TIMEOUT' });
    const fetched = mock.method(globalThis, 'fetch', () => Promise.reject(new TypeError('fetch failed', { cause })));
    try {
      const model = await openModel({ provider: 'anthropic', baseUrl: 'http://127.0.0.1:1', key: KEY }, 'any');
      for (const attempt of [() => model.call(request(), QUIETLY), () => model.ready(NEVER)]) {
        assert.match((await faultFrom(attempt())).message, /^Could not reach 127\.0\.0\.1:1 .*timed out/);
      }
    } finally {
      fetched.mock.restore();
    }
  });
});

describe('a certificate', () => {
  const told = (baseUrl: string, code: string) =>
    explained('terminal', unreachable(parseAddress(baseUrl), Object.assign(new Error('failed'), { code })));

  it('that is out of date is named, with its remedy', () => {
    for (const code of ['CERT_HAS_EXPIRED', 'CERT_NOT_YET_VALID']) {
      assert.match(told('models.example', code), /not valid today.*clock.*renew/, code);
    }
  });

  it('for another name casts doubt on the address, unless the service is known', () => {
    const code = 'ERR_TLS_CERT_ALTNAME_INVALID';
    assert.match(told('models.example', code), /for another name.*--base-url/);
    assert.match(told('api.openai.com/v1', code), /for another name.*sign in to the network/);
    assert.doesNotMatch(told('api.openai.com/v1', code), /base.url|address/i);
  });
});

describe('an Anthropic key that is tied to no workspace', () => {
  it('is asked for the ID, which is then sent', async () => {
    const standIn = await startStandIn({ workspaceId: 'wrkspc_1' });
    try {
      const connection = { provider: 'anthropic', baseUrl: standIn.url } as const;
      assert.match(
        explained('terminal', await faultOfCall(connection)),
        /needs a workspace ID.*DELIBERATE_ANTHROPIC_WORKSPACE/,
      );
      assert.match(
        (await faultOfCall({ ...connection, workspaceId: 'other' })).message,
        /did not accept the workspace ID/,
      );
      await call({ ...connection, workspaceId: 'wrkspc_1' });

      standIn.inject('contract-limit');
      assert.equal((await faultOfCall({ ...connection, workspaceId: 'wrkspc_1' })).kind, 'billing');
    } finally {
      await standIn.close();
    }
  });
});

describe("Copilot's errors", () => {
  it('are told apart by name and code, in any language', () => {
    for (const [error, meant] of [
      [{ name: 'ChatQuotaExceeded', message: 'Kontingent überschritten' }, 'quota'],
      [{ name: 'ChatRateLimited', message: 'Zu viele Anfragen' }, 'rate-limit'],
      [{ code: 'Blocked', message: "L'extension a été temporairement bloquée" }, 'rate-limit'],
      [{ message: 'Response too long.' }, 'limit'],
      [{ message: 'Invalid JSON for tool call' }, 'garbled'],
      [{ message: 'Server error. Stream terminated' }, 'connection'],
      [{ message: 'Premature close' }, 'connection'],
      [{ message: 'Message exceeds token limit.' }, 'window'],
      [{ message: 'Response got filtered.' }, 'refusal'],
    ] as const) {
      const meaning = meaningOf({ name: 'Error', ...error }, 'copilot/any');
      assert.equal(meaning instanceof Fault ? meaning.kind : meaning.stop, meant, error.message);
    }
  });
});
