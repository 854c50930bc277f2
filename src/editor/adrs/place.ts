import { posix } from 'node:path';
import * as vscode from 'vscode';
import { placeOf, roots, type Place } from '../workspace-paths';

/** Where an ADR is. One above a folder of the window, in the same repository, belongs to that folder. */
export async function adrPlaceOf(uri: vscode.Uri): Promise<Place | undefined> {
  const inside = placeOf(uri);
  if (inside || uri.scheme !== 'file' || !vscode.workspace.isTrusted) return inside;
  const { EditorFolder } = await import('../folder');
  for (const { uri: root } of roots()) {
    const path = posix.relative(root.path, uri.path);
    if ((await new EditorFolder(root).resolve(path)) !== undefined) return { root, path };
  }
  return undefined;
}
