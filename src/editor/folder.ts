import { relative } from 'node:path';
import * as vscode from 'vscode';
import { DiskFolder } from '../adapters/disk/folder';
import type { ChangedFile, ChangeScope } from '../domain/change';
import { FILE_BYTES } from '../domain/settings';
import type { FileText, Folder } from '../engine/ports/folder';
import type { GitHistory } from '../engine/ports/git';
import type { Scan, ScanOptions } from '../engine/ports/scan';
import { editBetween, sameText } from './edits';
import { pathIn, roots } from './workspace-paths';

/** A workspace folder as the user sees it: the disk, with open documents and their unsaved edits laid over it. */
export class EditorFolder implements Folder {
  readonly name: string;
  readonly uri: string;
  private readonly disk: DiskFolder;

  constructor(readonly root: vscode.Uri) {
    this.disk = new DiskFolder(root.fsPath);
    this.name = this.disk.name;
    this.uri = this.disk.uri;
  }

  static all(): EditorFolder[] {
    return roots().map(({ uri }) => new EditorFolder(uri));
  }

  async read(path: string, { saved = false } = {}): Promise<FileText> {
    const document = saved ? undefined : this.documentAt(path);
    // The disk has the last word on whether a path leads out of the folder.
    if (!document?.isDirty || (await this.disk.resolve(path)) === undefined) return this.disk.read(path);
    const text = document.getText();
    return Buffer.byteLength(text) > FILE_BYTES ? { problem: 'too-large' } : { text, unsaved: true };
  }

  async scan(paths: readonly string[], pattern: RegExp, options: ScanOptions = {}): Promise<Scan> {
    if (options.texts) return this.disk.scan(paths, pattern, options);
    const texts = new Map<string, string>();
    for (const { uri, isDirty } of vscode.workspace.textDocuments) {
      const path = isDirty ? pathIn(this.root, uri) : undefined;
      if (path === undefined) continue;
      const file = await this.read(path);
      texts.set(path, 'text' in file ? file.text : '');
    }
    return this.disk.scan(paths, pattern, { ...options, texts });
  }

  /** By tab: `textDocuments` also has what extensions opened unseen, and lacks tabs not shown since a reload. */
  openPaths(): readonly string[] {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const paths = tabs
      .toSorted((a, b) => Number(b.isActive) - Number(a.isActive))
      .flatMap(({ input }) => (input instanceof vscode.TabInputText && pathIn(this.root, input.uri)) || []);
    return [...new Set(paths)];
  }

  /** An open document changes by an edit that can be undone. It is saved unless it had unsaved edits before. */
  async replace(path: string, before: string, after: string): Promise<boolean> {
    const document = (await this.disk.resolve(path)) === undefined ? undefined : this.documentAt(path);
    if (!document) return this.disk.replace(path, before, after);
    const { isDirty } = document;
    // The editor notices a change on disk a moment late. A clean document that is behind will be reloaded.
    if (!sameText(document, before)) return !isDirty && this.disk.replace(path, before, after);
    const edit = new vscode.WorkspaceEdit();
    edit.set(document.uri, [editBetween(document, after)]);
    if (!(await vscode.workspace.applyEdit(edit))) return false;
    if (!isDirty) await document.save();
    return true;
  }

  list(): Promise<readonly string[]> {
    return this.disk.list();
  }

  stamp(path: string): string | undefined {
    return this.documentAt(path)?.isDirty ? undefined : this.disk.stamp(path);
  }

  resolve(path: string): Promise<string | undefined> {
    return this.disk.resolve(path);
  }

  isIgnored(path: string): Promise<boolean> {
    return this.disk.isIgnored(path);
  }

  branch(): Promise<string | undefined> {
    return this.disk.branch();
  }

  gitHistory(): Promise<GitHistory | undefined> {
    return this.disk.gitHistory();
  }

  repository(): ReturnType<Folder['repository']> {
    return this.disk.repository();
  }

  change(scope: ChangeScope): Promise<readonly ChangedFile[]> {
    return this.disk.change(scope);
  }

  create(path: string, text: string): Promise<boolean> {
    return this.disk.create(path, text);
  }

  remove(path: string, text: string): Promise<boolean> {
    return this.disk.remove(path, text);
  }

  withLock<Result>(directory: string, work: () => Promise<Result>): Promise<Result> {
    return this.disk.withLock(directory, work);
  }

  private documentAt(path: string): vscode.TextDocument | undefined {
    const file = vscode.Uri.joinPath(this.root, path).fsPath;
    // `relative` ignores letter case on Windows, where `===` would not.
    return vscode.workspace.textDocuments.find(
      ({ uri }) => uri.scheme === 'file' && uri.fsPath.length === file.length && relative(uri.fsPath, file) === '',
    );
  }
}
