import * as vscode from 'vscode';
import type { JournalEvent } from '../domain/events';
import { foldAll, type State } from '../domain/state';
import { exportMarkdown, sentText } from '../render/deliberation';
import type { VirtualDocuments } from './virtual-documents';

/** An export opens unsaved, to be copied or saved wherever the user likes. So it overwrites nothing. */
export async function openExport(markdown: string, viewColumn?: vscode.ViewColumn): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ language: 'markdown', content: markdown });
  await vscode.window.showTextDocument(document, { viewColumn, preview: false });
}

export function exportDeliberation(state: State, viewColumn?: vscode.ViewColumn): Promise<void> {
  return openExport(exportMarkdown(state), viewColumn);
}

/** As plain text: a Markdown preview would hide some of it, and load its images. */
export async function showSent(
  events: readonly JournalEvent[],
  virtualDocuments: VirtualDocuments,
  viewColumn?: vscode.ViewColumn,
): Promise<void> {
  await virtualDocuments.show('What was sent.txt', foldAll(events.slice(0, 1)).id, sentText(events), viewColumn);
}
