import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { choose, editFor, restated } from '../../app/document/agenda';
import { InputError } from '../../domain/fault';
import { agendaOf } from '../../domain/state';
import { editBetween } from '../edits';
import type { OpenDeliberation } from '../open-deliberation';
import { pathIn } from '../places';
import { report } from '../problems';
import { showFile } from './opening';
import type { Request } from './panel';

/** An edit begins only once the one before is journalled, so a double click cannot make it twice. */
const inTurn = pLimit(1);

export async function chooseFor(
  { deliberation }: OpenDeliberation,
  { items, option }: Request<'choose'>,
): Promise<void> {
  for (const item of items) await deliberation.settle(item, choose(deliberation.state, item, option));
}

/** Makes the edit that the page previewed. The document is shown first, so that the edit can be seen and undone. */
export function applyChoice(opened: OpenDeliberation, item: string, viewColumn: vscode.ViewColumn): Promise<void> {
  return inTurn(apply, opened, item, viewColumn);
}

async function apply(
  { deliberation, folder }: OpenDeliberation,
  item: string,
  viewColumn: vscode.ViewColumn,
): Promise<void> {
  const path = agendaOf(deliberation.state)?.path;
  if (path === undefined) throw new InputError('This deliberation is not about a document.');
  const editor = await showFile(folder, path, { viewColumn, preserveFocus: true, preview: false });
  const file = await folder.read(path);
  if ('problem' in file) throw new InputError(`${path} can no longer be edited: it is ${file.problem}.`);

  const edit = editFor(deliberation.state, item, file.text);
  if ('problem' in edit) return deliberation.settle(item, { problem: edit.problem });
  const { range } = editBetween(editor.document, edit.text);
  if (!(await folder.replace(path, file.text, edit.text))) {
    throw new InputError(`${path} changed just as the edit was to be made, so it was left alone. Apply it again.`);
  }
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  await deliberation.settle(item, { status: 'applied', problem: '' });
}

/** Keeps each item's status true to the document when the user undoes or redoes an edit there. */
export function followUndo(opened: OpenDeliberation): vscode.Disposable {
  const { deliberation, folder } = opened;
  return vscode.workspace.onDidChangeTextDocument(({ document, reason }) => {
    const path = agendaOf(deliberation.state)?.path;
    if (reason === undefined || path === undefined || pathIn(folder.root, document.uri) !== path) return;
    const settle = async (): Promise<void> => {
      for (const { id, status } of restated(deliberation.state, document.getText())) {
        await deliberation.settle(id, { status });
      }
    };
    opened.during(() => inTurn(settle)).catch(report);
  });
}
