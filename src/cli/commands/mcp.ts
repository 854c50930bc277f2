import { parseArgs } from 'node:util';
import { historyOf } from '../dependencies';

/** Serves the Model Context Protocol to a coding agent. Nothing else may be written to stdout. */
export async function mcp(args: string[]): Promise<number> {
  const { values: flags } = parseArgs({
    args,
    options: { workspace: { type: 'string' }, history: { type: 'string' } },
  });
  // Imported here, so that no other command pays for loading the SDK.
  const { serve, workspaceAt } = await import('../mcp-server');
  serve(await workspaceAt(flags.workspace ?? '.', historyOf(flags)));
  return 0;
}
