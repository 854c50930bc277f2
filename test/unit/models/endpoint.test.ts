import assert from 'node:assert/strict';
import { afterEach, beforeEach, describe, it } from 'mocha';
import { openModel } from '../../../src/adapters/models';
import * as address from '../../../src/adapters/models/address';
import { CHAT_MODEL, startStandIn, type StandIn } from '../../stand-in/server';
import { faultFrom, KEY, PREFIX, QUIETLY, request, withServer } from './requests';

describe('a base URL', () => {
  const serverRoot = (typed: string) => address.serverRoot(address.parseAddress(typed));

  it('is tried with its path as given, and then with /v1 after it', () => {
    for (const [typed, ...paths] of [
      ['localhost:1', '/v1/', '/'],
      ['gateway.example/v1/chat/completions', '/v1/'],
      ['gateway.example/v1beta/openai', '/v1beta/openai/', '/v1beta/openai/v1/'],
      ['gateway.example/team/models', '/team/', '/team/models/v1/'],
      ['example.openai.azure.com', '/openai/v1/', '/v1/'],
      ['gateway.example/openai/deployments/d/chat/completions?api-version=1', '/openai/deployments/d/'],
    ]) {
      assert.deepEqual(address.apiPaths(address.parseAddress(typed!)).slice(0, paths.length), paths, typed);
    }
  });

  it('means the same server however it is typed', () => {
    for (const typed of [
      'http://localhost:1',
      ' localhost:1/ ',
      'HTTP://Localhost:1/v1/',
      'http://localhost:1/v1/chat/completions',
    ]) {
      assert.equal(serverRoot(typed).href, 'http://localhost:1/', typed);
    }
    assert.equal(serverRoot('gateway.example/claude/v1').href, 'https://gateway.example/claude/');
  });

  it("keeps a /v1 that is part of a gateway's own path", () => {
    const root = 'https://gateway.example/v1/account/anthropic/';
    for (const route of ['', 'v1', 'v1/messages']) assert.equal(serverRoot(root + route).href, root, route);
  });

  it('is refused when it is no plain web address, without being repeated', () => {
    for (const typed of [
      '',
      'ftp://example.com',
      'not an address',
      'https://me:hidden@example.com',
      'https://example.com?key=hidden',
    ]) {
      assert.throws(
        () => serverRoot(typed),
        (error: Error) => /base URL/.test(error.message) && !error.message.includes('hidden'),
      );
    }
  });
});

for (const provider of ['anthropic', 'openai-compatible'] as const) {
  describe(`the key of ${provider}`, () => {
    const callFault = async (baseUrl: string, key = KEY) =>
      faultFrom(
        openModel({ provider, baseUrl, key }, 'claude-opus-5-6').then((model) => model.call(request(), QUIETLY)),
      );

    it('does not follow a redirect to another origin, and nor does the text', async () => {
      const elsewhere = await startStandIn();
      await withServer(
        ({ url }, response) => response.writeHead(307, { location: elsewhere.url + url }).end('<h1>Moved</h1>'),
        async (url) =>
          assert.match((await callFault(url)).message, /redirects to http:\/\/127\.0\.0\.1:\d+\. Nothing was sent/),
      ).finally(() => elsewhere.close());
      assert.deepEqual(elsewhere.requests, []);
    });

    it('follows a redirect within its origin, and stays out of the message when the server repeats it', () =>
      withServer(
        ({ url, headers }, response) =>
          url === '/moved'
            ? response.writeHead(401).end(JSON.stringify({ error: { message: `Unknown: ${headers.authorization}` } }))
            : response.writeHead(308, { location: '/moved' }).end('<h1>Moved</h1>'),
        async (url) => assert.match((await callFault(url, ` ${KEY}\n`)).message, /It said: Unknown: Bearer \[key\]\.$/),
      ));

    it('is not said to be unsent when a server redirects to itself for ever', () =>
      withServer(
        (_, response) => response.writeHead(307, { location: '/again' }).end(),
        async (url) => assert.match((await callFault(url)).message, /redirects in a circle\.$/),
      ));

    it('is refused unsent when it has a line break in it', async () => {
      const { kind, message } = await callFault('http://127.0.0.1:1', `${KEY}\nmore`);
      assert.deepEqual([kind, message.includes(KEY)], ['key', false]);
    });
  });

  describe(`a request to ${provider}`, () => {
    let standIn: StandIn;
    beforeEach(async () => (standIn = await startStandIn()));
    afterEach(() => standIn.close());
    const open = () =>
      openModel(
        { provider, baseUrl: standIn.url, key: KEY },
        provider === 'anthropic' ? 'claude-opus-5-6' : CHAT_MODEL,
      );

    it('carries no half of a character, which servers refuse as invalid JSON', async () => {
      const half = '🚀'.slice(0, 1);
      const prefix = { ...PREFIX, context: `${half} 🚀 \\ud83d \\${half} ${'🚀'.slice(1)}` };
      await (await open()).call(request({ prefix, prompt: half + request().prompt }), QUIETLY);
      const texts: string[] = [];
      JSON.parse(standIn.requests[0]!.text, (_, value) => (typeof value === 'string' && texts.push(value), value));
      assert.ok(texts.every((text) => text.isWellFormed()));
      assert.ok(texts.some((text) => text.includes('\uFFFD 🚀 \\ud83d \\\uFFFD \uFFFD')));
    });

    it('draws no warning when twelve advocates share one Stop', async () => {
      const warnings: string[] = [];
      const warned = ({ message }: Error) => warnings.push(message);
      const model = await open();
      const { signal } = new AbortController();
      process.on('warning', warned);
      await Promise.all(Array.from({ length: 12 }, () => model.call(request(), { ...QUIETLY, signal })));
      process.off('warning', warned);
      assert.deepEqual(warnings, []);
    });
  });
}
