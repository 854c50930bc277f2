import * as vscode from 'vscode';
import { changedError, InputError } from '../../domain/fault';
import type { FileChanges } from '../../engine/ports/folder';

/** A file's text as its document would hold it: with no BOM, and one kind of line end. */
function asHeld(document: vscode.TextDocument, text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?|\n/g, document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n');
}

export function sameText(document: vscode.TextDocument, text: string): boolean {
  return document.getText() === asHeld(document, text);
}

/** Replaces only the lines from the first that differs to the last, so that cursors and folds elsewhere stay put. */
export function editBetween(document: vscode.TextDocument, text: string): vscode.TextEdit {
  const [before, after] = [document.getText().split(/(?<=\n)/), asHeld(document, text).split(/(?<=\n)/)];
  const shared = Math.min(before.length, after.length);
  let head = 0;
  while (head < shared && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const range = document.validateRange(new vscode.Range(head, 0, before.length - tail, 0));
  return vscode.TextEdit.replace(range, after.slice(head, after.length - tail).join(''));
}

/**
 * Changes several files in one step that can be undone. The subject is saved. Another file is saved only if it had no
 * unsaved edits, since those are its author's to save.
 */
export async function applyChanges(root: vscode.Uri, { subject, created, edits, moved }: FileChanges): Promise<void> {
  const uriOf = (path: string): vscode.Uri => vscode.Uri.joinPath(root, path);
  const edit = new vscode.WorkspaceEdit();
  if (created) edit.createFile(uriOf(created.path), { contents: new TextEncoder().encode(created.text) });
  const toSave = new Map<string, string>();
  for (const { path, before, after } of edits) {
    const document = await vscode.workspace.openTextDocument(uriOf(path));
    if (!sameText(document, before)) throw changedError(path);
    edit.set(document.uri, [editBetween(document, after)]);
    const finalPath = path === moved?.from ? moved.to : path;
    if (finalPath === subject || !document.isDirty) toSave.set(finalPath, after);
  }
  if (moved) edit.renameFile(uriOf(moved.from), uriOf(moved.to));
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new InputError(
      `The editor could not write ${subject}. Check that it and its folder are writable, and try again.`,
    );
  }
  for (const [path, text] of toSave) await saveExactly(uriOf(path), text);
}

/** Saving may trim or format a document, and gives it one kind of line end. If it did, the exact text is put back. */
async function saveExactly(uri: vscode.Uri, text: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(uri);
  if (document.isDirty && !(await document.save())) {
    const path = vscode.workspace.asRelativePath(uri);
    throw new InputError(`${path} was changed in the editor, but could not be saved. Save it from there.`);
  }
  const saved = new TextDecoder('utf-8', { ignoreBOM: true }).decode(await vscode.workspace.fs.readFile(uri));
  // The text of a document with unsaved edits comes without the file's BOM.
  const exact = saved.startsWith('\uFEFF') ? text.replace(/^\uFEFF?/, '\uFEFF') : text;
  if (saved !== exact) await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(exact));
}
