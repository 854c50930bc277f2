import assert from 'node:assert/strict';
import { exec } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as EarlierClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as EarlierTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { bin, name, version } from '../../package.json';
import { ROOT, temporaryFolder } from '../../scripts/paths';
import { scrubbedEnvironment } from '../../scripts/processes';

/** Packs the checkout and installs it in a folder of its own. Gives the path of the command line. */
export async function installPackage(): Promise<string> {
  const cwd = temporaryFolder();
  const env = scrubbedEnvironment({ HOME: cwd, USERPROFILE: cwd, npm_config_update_notifier: 'false', CHECKOUT: ROOT });
  await writeFile(join(cwd, 'package.json'), '{}');
  // Through a shell, since npm is a batch file on Windows. The path travels as a variable, so it stays a path.
  const checkout = process.platform === 'win32' ? '"%CHECKOUT%"' : '"$CHECKOUT"';
  await promisify(exec)(`npm pack ${checkout} && npm install --offline --no-audit ./${name}-${version}.tgz`, {
    cwd,
    env,
  });
  return join(cwd, 'node_modules', name, bin.deliberate);
}

interface McpClient {
  callTool(request: { name: string; arguments: Record<string, unknown> }): Promise<Record<string, unknown>>;
  close(): Promise<void>;
}

const agentOf = (client: McpClient) => ({
  /** The answer's text. A tool's error is thrown. */
  async call(tool: string, input: Record<string, unknown>): Promise<string> {
    const { content, isError } = await client.callTool({ name: tool, arguments: input });
    const { text } = (content as { text: string }[])[0]!;
    assert.ok(!isError, text);
    return text;
  },
  close: () => client.close(),
});

const IDENTITY = { name: 'test', version: '1' };

/** The official clients, by revision of the protocol. Each starts Node with the given arguments. */
export const MCP_CLIENTS = {
  async '2026-07-28'(args: string[]) {
    const client = new Client(IDENTITY, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
    await client.connect(new StdioClientTransport({ command: process.execPath, args }));
    return agentOf(client);
  },
  async '2025-11-25'(args: string[]) {
    const client = new EarlierClient(IDENTITY);
    await client.connect(new EarlierTransport({ command: process.execPath, args }));
    return agentOf(client);
  },
};
