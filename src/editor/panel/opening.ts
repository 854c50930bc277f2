import * as vscode from 'vscode';
import type { Context } from '../../domain/context';
import { InputError } from '../../domain/fault';
import type { State } from '../../domain/state';
import type { EditorFolder } from '../folder';
import type { VirtualDocuments } from '../virtual-documents';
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

/** Opens a quote or a context item at its lines. Text that is in no file, such as a pasted source, is shown as sent. */
export async function openAt(
  { path, from, to = from }: Request<'open'>,
  where: { folder: EditorFolder; context: Context; virtualDocuments: VirtualDocuments; viewColumn: vscode.ViewColumn },
): Promise<void> {
  const { folder, context, virtualDocuments, viewColumn } = where;
  const item = context.items.find((candidate) => candidate.path === path);
  const loose = item && (await folder.resolve(path)) === undefined ? item : undefined;
  const editor = loose
    ? await virtualDocuments.show('As sent.txt', loose.id, loose.text, viewColumn)
    : await showFile(folder, path, { viewColumn, preview: true });
  if (from === undefined || to === undefined) return;
  const { document } = editor;
  const line = (number: number): vscode.TextLine =>
    document.lineAt(Math.min(Math.max(Math.trunc(number) - (loose?.firstLine ?? 1), 0), document.lineCount - 1));
  editor.selection = new vscode.Selection(line(from).range.start, line(to).range.end);
  editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Only a web address that this deliberation lists as a source. The editor then asks before it leaves. */
export async function openSource(url: string, { segments, verdict }: State): Promise<void> {
  const shown = segments.flatMap(({ phases }) => phases.flatMap(({ blocks }) => blocks.map(({ block }) => block)));
  const listed = [...shown, ...(verdict?.blocks ?? [])].some(
    (block) => block.kind === 'list' && block.items.some((item) => item.url === url),
  );
  if (!listed || !/^https?:\/\//i.test(url)) throw new InputError('That is not the web address of a source.');
  await vscode.env.openExternal(vscode.Uri.parse(url, true));
}
