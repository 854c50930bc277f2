import { posix } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../domain/fault';
import { roots, workspaceFileOf, type WorkspaceFile } from '../workspace/paths';

/** Where an ADR is. One above a folder of the window, in the same repository, belongs to that folder. */
export async function adrFileOf(uri: vscode.Uri): Promise<WorkspaceFile | undefined> {
  const inside = workspaceFileOf(uri);
  if (inside || uri.scheme !== 'file' || !vscode.workspace.isTrusted) return inside;
  const { EditorFolder } = await import('../workspace/folder');
  for (const { uri: root } of roots()) {
    const path = posix.relative(root.path, uri.path);
    if ((await new EditorFolder(root).resolve(path)) !== undefined) return { root, path };
  }
  return undefined;
}

/** The document that a command was called on, or else the active one. */
export function documentMeant(target: unknown): vscode.Uri {
  const uri = target instanceof vscode.Uri ? target : vscode.window.activeTextEditor?.document.uri;
  if (!uri) throw new InputError('No document is active. Open the ADR, and try again.');
  return uri;
}

export async function adrMeant(target: unknown): Promise<WorkspaceFile> {
  const uri = documentMeant(target);
  const place = await adrFileOf(uri);
  if (!place) throw new InputError(`${vscode.workspace.asRelativePath(uri)} is not an ADR of this workspace.`);
  return place;
}
