import { clamp } from 'es-toolkit';
import * as vscode from 'vscode';
import { targetOf } from '../../app/open-source';
import { InputError } from '../../domain/fault';
import type { Excerpt } from '../../domain/sources/context';
import { hash } from '../../util/hash';
import { notify } from '../notifications';
import { showText } from '../virtual-documents';
import type { EditorFolder } from '../workspace/folder';
import { pathIn } from '../workspace/paths';
import type { Request } from './panel';

/** Shows a file of the folder. The path may be a model's, so it must really lead to one. */
export async function showFile(
  folder: EditorFolder,
  path: string,
  options: vscode.TextDocumentShowOptions,
): Promise<vscode.TextEditor> {
  if ((await folder.resolve(path)) === undefined || !(await isFile(vscode.Uri.joinPath(folder.root, path)))) {
    throw new InputError(`There is no file ${path} in ${folder.name}. It may have been moved or deleted.`);
  }
  return vscode.window.showTextDocument(vscode.Uri.joinPath(folder.root, path), options);
}

async function isFile(uri: vscode.Uri): Promise<boolean> {
  return ((await vscode.workspace.fs.stat(uri)).type & vscode.FileType.File) !== 0;
}

/** Opens a quote or a context item at its lines. */
export async function openAt(
  link: Request<'open'>,
  folder: EditorFolder,
  sent: readonly Excerpt[],
  viewColumn: vscode.ViewColumn,
): Promise<void> {
  const { asSent, lines, notice } = await targetOf(link, folder, sent);
  const editor =
    asSent === undefined
      ? await showFile(folder, link.path, { viewColumn, preview: true })
      : await showText('As sent.txt', hash(asSent), asSent, viewColumn);
  if (notice) notify('information', notice);
  if (!lines) return;
  const { document } = editor;
  const line = (number: number): vscode.TextLine =>
    document.lineAt(clamp(Math.trunc(number) - 1, 0, document.lineCount - 1));
  editor.selection = new vscode.Selection(line(lines.from).range.start, line(lines.to).range.end);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** The files that the user picks, as paths in the folder, and how many of them lie outside it. */
export async function pickFiles({ root }: EditorFolder, title: string): Promise<{ paths: string[]; outside: number }> {
  const picked =
    (await vscode.window.showOpenDialog({ canSelectMany: true, defaultUri: root, openLabel: 'Add', title })) ?? [];
  const paths = picked.flatMap((uri) => pathIn(root, uri) ?? []);
  return { paths, outside: picked.length - paths.length };
}

export const outsideError = ({ name }: EditorFolder): InputError =>
  new InputError(`Only files in ${name} can be added. To use the text of another, paste it as a source.`);
