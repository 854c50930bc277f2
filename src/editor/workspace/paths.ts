import * as vscode from 'vscode';

/** A file as the core knows it: a workspace folder, and a path within it that uses `/`. */
export interface WorkspaceFile {
  readonly root: vscode.Uri;
  readonly path: string;
}

/** Undefined for a file that is not on disk in one of the window's folders. */
export function workspaceFileOf(uri: vscode.Uri): WorkspaceFile | undefined {
  const root = uri.scheme === 'file' ? vscode.workspace.getWorkspaceFolder(uri)?.uri : undefined;
  return root && { root, path: pathBelow(root, uri) };
}

/** The path of a file within one particular folder, which may lie below one of the window's. */
export function pathIn(root: vscode.Uri, uri: vscode.Uri): string | undefined {
  const inside = uri.toString().startsWith(root.toString().replace(/\/?$/, '/'));
  return inside ? pathBelow(root, uri) : undefined;
}

export const pathBelow = (root: vscode.Uri, uri: vscode.Uri): string =>
  uri.path.slice(root.path.length).replace(/^\//, '');

/** The window's folders that are on disk. */
export function roots(): vscode.WorkspaceFolder[] {
  return (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
}

/** The lines that a range touches, counted from 1. One that ends at the start of a line does not touch that line. */
export function linesTouchedBy({ start, end }: vscode.Range): { from: number; to: number } {
  return { from: start.line + 1, to: end.character === 0 && end.line > start.line ? end.line : end.line + 1 };
}

/** The folder that the user means: the only one, that of the active document, or the one they pick. */
export async function chooseRoot(): Promise<vscode.Uri | undefined> {
  const folders = roots();
  const active = vscode.window.activeTextEditor?.document.uri;
  const obvious = folders.length === 1 ? folders[0]?.uri : active && workspaceFileOf(active)?.root;
  if (obvious) return obvious;
  const items = folders.map(({ name, uri }) => ({ label: name, description: uri.fsPath, uri }));
  return (await vscode.window.showQuickPick(items, { placeHolder: 'Which folder is this about?' }))?.uri;
}
