import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { deliberationOn, escalationStart } from '../../app/document/deliberate-item';
import { apply, choose, comment, itemOf, takeBack, type Edited } from '../../app/document/settle-items';
import { choiceInDocument } from '../../domain/jobs/agenda-items';
import type { OpenDeliberation } from '../open-deliberations';
import { showFile } from './open-file';
import type { PanelServices, Request } from './panel';

type AgendaRequest = Request<'choose' | 'apply' | 'dismiss' | 'comment'>;

/** A request begins only once the one before is stored, so a double click cannot make an edit twice. */
const queue = pLimit(1);

export function changeAgenda(
  opened: OpenDeliberation,
  request: AgendaRequest,
  beside: vscode.ViewColumn,
): Promise<void> {
  return queue(change, opened, request, beside);
}

async function change(
  { deliberation, folder }: OpenDeliberation,
  request: AgendaRequest,
  viewColumn: vscode.ViewColumn,
): Promise<void> {
  if (request.type === 'comment') return comment(deliberation, request.item, request.text);
  if (request.type === 'choose') {
    for (const item of request.items) await choose(deliberation, item, request.option);
    return;
  }
  const item = itemOf(deliberation.state, request.item);
  // The document is shown first, so that the edit can be seen and undone.
  const edits = request.type === 'apply' || choiceInDocument(item) !== undefined;
  const editor = edits
    ? await showFile(folder, item.path, { viewColumn, preserveFocus: true, preview: false })
    : undefined;
  const edited = await (request.type === 'apply'
    ? apply(deliberation, request.item)
    : takeBack(deliberation, request.item, request.dismissed ? 'dismissed' : 'open'));
  if (editor && edited) reveal(editor, edited);
}

function reveal(editor: vscode.TextEditor, { start, end }: Edited): void {
  const range = new vscode.Range(editor.document.positionAt(start), editor.document.positionAt(end));
  editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** Takes an item of a document to a deliberation of its own, or back to the one it has. */
export async function escalate(
  { deliberation, folder }: OpenDeliberation,
  id: string,
  to: PanelServices,
): Promise<void> {
  const { state } = deliberation;
  const child = await deliberationOn(state, id, to.openDeliberations);
  if (child) return to.open(child);
  await to.begin({ root: folder.root, ...(await escalationStart(folder, state, id)) });
}
