import assert from 'node:assert/strict';
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { before, describe, it } from 'mocha';
import { SAMPLE, temporaryFolder } from '../../scripts/paths';
import { scrubbedEnvironment } from '../../scripts/processes';
import { startStandIn } from '../stand-in/server';
import { installPackage, MCP_CLIENTS } from '../support/installed';
import { until } from '../support/until';

describe('the command line, packed and installed outside the checkout', function () {
  this.timeout(120_000);
  const cwd = temporaryFolder();
  const env = scrubbedEnvironment({ HOME: cwd, USERPROFILE: cwd, ANTHROPIC_API_KEY: 'stand-in' });
  const place = ['--workspace', join(cwd, 'sample'), '--history', join(cwd, 'history')];
  let cli = '';
  const json = async (...args: string[]) =>
    JSON.parse((await promisify(execFile)(process.execPath, [cli, ...args, ...place, '--json'], { cwd, env })).stdout);

  async function onStandIn(...args: string[]) {
    const standIn = await startStandIn();
    return json(...args, '--base-url', standIn.url, '--yes').finally(() => standIn.close());
  }

  before(async () => {
    await cp(SAMPLE, join(cwd, 'sample'), { recursive: true });
    cli = await installPackage();
  });

  it('runs the main job', async () => {
    const options = ['--option', 'Postgres', '--option', 'SQS'];
    const { status, recommendation, adr } = await onStandIn(
      'run',
      'Where should the queue live?',
      ...options,
      '--save-adr',
    );
    assert.equal(status, 'complete');
    assert.ok((await readFile(join(cwd, 'sample', adr), 'utf8')).includes(recommendation));
  });

  for (const [revision, connect] of Object.entries(MCP_CLIENTS)) {
    it(`lets the official client of ${revision} find a decision, put a question and read its outcome`, async () => {
      const agent = await connect([cli, 'mcp', ...place]);
      try {
        assert.match(await agent.call('find_decisions', { topic: 'signing webhooks' }), /0003-sign-webhooks-with-hmac/);
        await assert.rejects(agent.call('read_decision', { path: '../package.json' }), /is no decision record/);

        const question = `Should we rotate keys, as of ${revision}?`;
        const answer = await agent.call('ask_user_to_decide', { question, options: ['Rotate', 'Keep'] });
        const [{ id, question: listed }] = (await json('list')).deliberations;
        assert.ok(answer.includes(id) && listed === question);

        const { recommendation } = await onStandIn('resume', id);
        assert.ok((await agent.call('read_deliberation', { id })).includes(recommendation));
      } finally {
        await agent.close();
      }
    });
  }

  it('outlives malformed requests, writes only the protocol, and ends with its input', async () => {
    const server = spawn(process.execPath, [cli, 'mcp', ...place], { env });
    let output = '';
    server.stdout.on('data', (chunk) => (output += chunk));
    const request = (id: number, method: string, params: unknown) =>
      JSON.stringify({ jsonrpc: '2.0', id, method, params });
    const opening = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
    const lines = [
      'not JSON',
      request(1, 'initialize', opening),
      '{"jsonrpc":"2.0"}',
      '[1]',
      request(2, 'tools/call', { name: 'find_decisions', arguments: { files: 7 } }),
      request(3, 'no/such/method', {}),
      request(4, 'tools/call', { name: 'check_decisions' }),
    ];
    server.stdin.write(`${lines.join('\n')}\n`);
    await until('four answers', () => output.split('\n').length > 4, 60_000).finally(() => server.stdin.end());
    assert.deepEqual(await once(server, 'exit'), [0, null]);
    const answers = output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .sort((a, b) => a.id - b.id);
    assert.deepEqual(
      answers.map(({ error, result }) => !!(error ?? result.isError)),
      [false, true, true, false],
    );
  });

  it('prints JSON for a wrong call that asks for it', () => {
    for (const command of ['adrs', 'check', 'decisions', 'list', 'context']) {
      const { status, stdout } = spawnSync(process.execPath, [cli, command, '--wrong', '--json'], {
        env,
        encoding: 'utf8',
      });
      assert.deepEqual([status, typeof JSON.parse(stdout).error], [2, 'string'], command);
    }
  });

  it('fails when its result cannot be written', async () => {
    // A file that is open for reading refuses every write, as a full disk does, and on any system.
    await writeFile(join(cwd, 'result.json'), '');
    const file = openSync(join(cwd, 'result.json'), 'r');
    const args = [cli, 'adrs', '--workspace', 'sample', '--json'];
    const { status, stderr } = spawnSync(process.execPath, args, {
      cwd,
      env,
      stdio: ['ignore', file, 'pipe'],
      encoding: 'utf8',
    });
    closeSync(file);
    assert.equal(status, 2);
    assert.match(stderr, /The result could not be written/);
  });
});
