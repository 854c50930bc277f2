import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { AGENT_TOOLS } from '../../app/agents/tools';
import type { AgentWorkspace } from '../../app/agents/workspace';
import { InputError } from '../../domain/fault';
import { isAbove, tidyPath } from '../../util/paths';
import { EditorFolder } from '../folder';
import { folderAt } from '../history/folders';
import { notify } from '../notifications';
import { obstacle } from '../preconditions';
import { pathIn } from '../workspace-paths';
import type { Services } from '../services';
import { readSettings } from '../settings';

/** Gives the editor's own agents what `deliberate mcp` gives others. */
export async function runAgentTool(
  name: keyof typeof AGENT_TOOLS,
  input: unknown,
  { history, openDeliberations }: Services,
): Promise<string> {
  const blocked = obstacle();
  const [first, ...others] = EditorFolder.all();
  if (blocked || !first) throw new InputError(blocked?.text);
  const folders = [first, ...others] as const;
  const workspace: AgentWorkspace = {
    folders,
    history,
    shares: openDeliberations.shares,
    folderAt,
    settings: ({ uri }) => readSettings((folders.find((folder) => folder.uri === uri) ?? first).root),
    locate: (path) => locate(folders, path),
  };
  const answer = await AGENT_TOOLS[name].run(workspace, input);
  if (name === 'ask_user_to_decide') {
    notify('information', 'A coding agent has a decision for you.', {
      title: 'Show',
      command: 'deliberate.history.focus',
    });
  }
  return answer;
}

/** A relative path may begin with a folder's name, as the paths that #decisions gives do. */
async function locate(folders: readonly EditorFolder[], given: string): ReturnType<AgentWorkspace['locate']> {
  const tidy = tidyPath(given);
  for (const folder of folders) {
    const paths = isAbsolute(given)
      ? [pathIn(folder.root, vscode.Uri.file(given))]
      : [tidy, tidy.startsWith(`${folder.name}/`) ? tidy.slice(folder.name.length + 1) : undefined];
    for (const path of paths) {
      if (path && !isAbove(path) && (await folder.resolve(path)) !== undefined) return { folder, path };
    }
  }
  return undefined;
}
