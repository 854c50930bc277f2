import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import { decisionsIn, windowQuery } from '../../app/agents/decisions';
import { AGENT_TOOLS } from '../../app/agents/tools';
import type { AgentWorkspace } from '../../app/agents/workspace';
import { InputError } from '../../domain/fault';
import { isAbove, tidyPath } from '../../util/paths';
import { notify } from '../notifications';
import type { Services } from '../services';
import { readSettings, validSettings } from '../settings';
import { EditorFolder, folderAt } from '../workspace/folder';
import { pathIn } from '../workspace/paths';
import { obstacle } from '../workspace/preconditions';

/** Gives the editor's own agents what `deliberate mcp` gives others. */
export async function runAgentTool(
  name: keyof typeof AGENT_TOOLS,
  input: unknown,
  { history }: Services,
): Promise<string> {
  const folders = usableFolders();
  const workspace: AgentWorkspace = {
    folders,
    history,
    folderAt,
    settings: ({ uri }) => readSettings((folders.find((folder) => folder.uri === uri) ?? folders[0]).root),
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

/** The ADRs of all the window's folders that bear on a file or a topic. */
export async function acceptedDecisions(input: unknown): Promise<string> {
  const usable = usableFolders();
  const asked = windowQuery(input);
  const { file } = asked;
  const folders = usable.map((folder) => {
    const path = file && isAbsolute(file) ? pathIn(folder.root, vscode.Uri.file(file)) : file;
    return { folder, files: path ? [path] : [], prefix: `${folder.name}/`, places: validSettings(folder.root) };
  });
  return decisionsIn(folders, asked);
}

function usableFolders(): [EditorFolder, ...EditorFolder[]] {
  const blocked = obstacle();
  const [first, ...others] = EditorFolder.all();
  if (blocked || !first) throw new InputError(blocked?.text);
  return [first, ...others];
}
