import { relative } from 'node:path';
import * as vscode from 'vscode';
import { DiskFolder } from '../../adapters/disk/folder';
import { mainBranchOf } from '../../adapters/git/change';
import { shellIn } from '../../adapters/shell';
import { subfolderPath } from '../../adapters/storage/folder-uri';
import { FILE_BYTES } from '../../domain/settings';
import type { FileChanges, FileText, Scan, ScanOptions } from '../../engine/ports/folder';
import type { Shell } from '../../engine/ports/shell';
import { applyChanges, editBetween, sameText } from './edits';
import { pathIn, roots } from './paths';

/** A workspace folder as the user sees it: the disk, with open documents and their unsaved edits laid over it. */
export class EditorFolder extends DiskFolder {
  constructor(readonly root: vscode.Uri) {
    super(root.fsPath);
  }

  static all(): EditorFolder[] {
    return roots().map(({ uri }) => new EditorFolder(uri));
  }

  override async read(path: string, { saved = false } = {}): Promise<FileText> {
    const document = saved ? undefined : this.documentAt(path);
    // The disk has the last word on whether a path leads out of the folder.
    if (!document?.isDirty || (await super.resolve(path)) === undefined) return super.read(path);
    const text = document.getText();
    return Buffer.byteLength(text) > FILE_BYTES ? { problem: 'too-large' } : { text, unsaved: true };
  }

  override async scan(paths: readonly string[], pattern: RegExp, options: ScanOptions = {}): Promise<Scan> {
    if (options.texts) return super.scan(paths, pattern, options);
    const texts = new Map<string, string>();
    for (const { uri, isDirty } of vscode.workspace.textDocuments) {
      const path = isDirty ? pathIn(this.root, uri) : undefined;
      if (path === undefined) continue;
      const file = await this.read(path);
      texts.set(path, 'text' in file ? file.text : '');
    }
    return super.scan(paths, pattern, { ...options, texts });
  }

  /** By tab: `textDocuments` also has what extensions opened unseen, and lacks tabs not shown since a reload. */
  override openPaths(): readonly string[] {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const paths = tabs
      .toSorted((a, b) => Number(b.isActive) - Number(a.isActive))
      .flatMap(({ input }) => (input instanceof vscode.TabInputText && pathIn(this.root, input.uri)) || []);
    return [...new Set(paths)];
  }

  /** An open document changes by an edit that can be undone. It is saved unless it had unsaved edits before. */
  override async replace(path: string, before: string, after: string): Promise<boolean> {
    const document = (await super.resolve(path)) === undefined ? undefined : this.documentAt(path);
    if (!document) return super.replace(path, before, after);
    const { isDirty } = document;
    // The editor notices a change on disk a moment late. A clean document that is behind will be reloaded.
    if (!sameText(document, before)) return !isDirty && super.replace(path, before, after);
    const edit = new vscode.WorkspaceEdit();
    edit.set(document.uri, [editBetween(document, after)]);
    if (!(await vscode.workspace.applyEdit(edit))) return false;
    if (!isDirty) await document.save();
    return true;
  }

  override stamp(path: string): string | undefined {
    return this.documentAt(path)?.isDirty ? undefined : super.stamp(path);
  }

  apply(changes: FileChanges): Promise<void> {
    return applyChanges(this.root, changes);
  }

  /** For the user's experiments. Undefined while the workspace is not trusted. */
  shell(): Shell | undefined {
    return vscode.workspace.isTrusted ? shellIn(this.root.fsPath) : undefined;
  }

  mainBranch(): Promise<string | undefined> {
    return mainBranchOf(this.root.fsPath);
  }

  private documentAt(path: string): vscode.TextDocument | undefined {
    const file = vscode.Uri.joinPath(this.root, path).fsPath;
    // `relative` ignores letter case on Windows, where `===` would not.
    return vscode.workspace.textDocuments.find(
      ({ uri }) => uri.scheme === 'file' && uri.fsPath.length === file.length && relative(uri.fsPath, file) === '',
    );
  }
}

/** The folder as this window reaches it. A deliberation from the terminal may have begun below one of the window's. */
export function folderInWindow(folderUri: string): EditorFolder | undefined {
  for (const { uri, root } of EditorFolder.all()) {
    const path = subfolderPath(uri, folderUri);
    if (path !== undefined) return new EditorFolder(vscode.Uri.joinPath(root, path));
  }
  return undefined;
}

export const folderAt = (folderUri: string): EditorFolder =>
  folderInWindow(folderUri) ?? new EditorFolder(vscode.Uri.parse(folderUri));
