import * as vscode from 'vscode';
import { pathWithin } from '../../adapters/storage/folder-uri';
import { EditorFolder } from '../folder';

/** The folder as this window reaches it. A deliberation from the terminal may have begun below one of the window's. */
export function folderInWindow(folderUri: string): EditorFolder | undefined {
  for (const { uri, root } of EditorFolder.all()) {
    const path = pathWithin(uri, folderUri);
    if (path !== undefined) return new EditorFolder(vscode.Uri.joinPath(root, path));
  }
  return undefined;
}

export const folderAt = (folderUri: string): EditorFolder =>
  folderInWindow(folderUri) ?? new EditorFolder(vscode.Uri.parse(folderUri));
