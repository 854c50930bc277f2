import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, resolve } from 'node:path';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { name, version } from '../../../package.json';
import { AGENT_TOOLS } from '../../app/agents/tools';
import type { AgentWorkspace } from '../../app/agents/workspace';
import { DEFAULT_SETTINGS } from '../../domain/settings';
import type { HistoryStore } from '../../engine/ports/journal';
import { isAbove, tidyPath } from '../../util/paths';
import { messageOf } from '../errors';
import { parse, text } from '../flags';
import { say } from '../terminal';
import { openFolder, historyOf, storedFolder } from '../wiring/storage';

/** Serves the Model Context Protocol, in the 2026-07-28 revision and earlier ones. Nothing else may reach stdout. */
export async function mcp(args: string[]): Promise<number> {
  const flags = parse(args, { workspace: text, history: text });
  const workspace = await workspaceAt(flags.workspace ?? '.', historyOf(flags));
  serveStdio(() => serverFor(workspace), { onerror: (error) => say(`A message was skipped: ${error.message}`) });
  return 0;
}

export async function workspaceAt(dir: string, history: HistoryStore): Promise<AgentWorkspace> {
  const folder = await openFolder(dir);
  // An agent may know the folder by a link that leads to it, or by its real path.
  const roots = [resolve(dir), await realpath(dir)];
  return {
    folders: [folder],
    history,
    folderAt: storedFolder,
    settings: () => DEFAULT_SETTINGS,
    async locate(given) {
      const path = (isAbsolute(given) ? roots.map((root) => relative(root, given)) : [given])
        .map(tidyPath)
        .find((candidate) => candidate && !isAbsolute(candidate) && !isAbove(candidate));
      return path ? { folder, path } : undefined;
    },
  };
}

function serverFor(workspace: AgentWorkspace): McpServer {
  const server = new McpServer({ name, version });
  for (const [toolName, tool] of Object.entries(AGENT_TOOLS)) {
    const annotations = { readOnlyHint: tool.readOnly, destructiveHint: false, openWorldHint: false };
    server.registerTool(
      toolName,
      { description: tool.description, inputSchema: tool.input, annotations },
      async (input) => {
        try {
          return { content: [{ type: 'text', text: await tool.run(workspace, input) }] };
        } catch (error) {
          return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
        }
      },
    );
  }
  return server;
}
