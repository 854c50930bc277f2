import * as vscode from 'vscode';
import type { FileEdit } from '../../adr/document/edit';
import { changedError, checkFree, checkUnchanged, editsOf, type AdrPlan } from '../../adr/writing/save';
import { InputError } from '../../domain/fault';
import type { Folder } from '../../engine/ports/folder';
import { editBetween, sameText } from '../edits';

/** Writes the record and all that changes with it. */
export async function applyAdr(root: vscode.Uri, folder: Folder, plan: AdrPlan): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  if (plan.before === undefined) {
    await checkFree(folder, plan.path);
    edit.createFile(vscode.Uri.joinPath(root, plan.path), { contents: new TextEncoder().encode(plan.text) });
  }
  await applyEdits(root, folder, plan.path, editsOf(plan), edit);
}

/**
 * Changes several files in one step that can be undone. The record at `subject` is saved. Another file is saved only
 * if it had no unsaved edits, since those are its author's to save.
 */
export async function applyEdits(
  root: vscode.Uri,
  folder: Folder,
  subject: string,
  edits: readonly FileEdit[],
  edit = new vscode.WorkspaceEdit(),
): Promise<void> {
  await checkUnchanged(folder, edits);
  const toSave: vscode.TextDocument[] = [];
  const onDisk = new Map<vscode.Uri, string>();
  for (const { path, before, after } of edits) {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.joinPath(root, path));
    if (!sameText(document, before)) throw changedError(path);
    // A document has one kind of line end, so saving it would rewrite every line that has the other.
    if (before.includes('\r\n') && /(?<!\r)\n/.test(before)) {
      onDisk.set(document.uri, after);
    } else {
      edit.set(document.uri, [editBetween(document, after)]);
      if (path === subject || !document.isDirty) toSave.push(document);
    }
  }
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new InputError(
      `The editor could not write ${subject}. Check that it and its folder are writable, and try again.`,
    );
  }
  for (const [uri, text] of onDisk) await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));
  for (const document of toSave) {
    if (document.isDirty && !(await document.save())) {
      const path = vscode.workspace.asRelativePath(document.uri);
      throw new InputError(`${path} was changed in the editor, but could not be saved. Save it from there.`);
    }
  }
}
