import * as vscode from 'vscode';
import type { JournalEvent } from '../domain/journal/events';
import { sentText } from '../render/deliberation';

const SCHEME = 'deliberate';

/** The text of each read-only document, by URI. It is kept only while the document is open. */
const texts = new Map<string, string>();
const changed = new vscode.EventEmitter<vscode.Uri>();

export function registerVirtualDocuments(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: (uri) =>
        texts.get(uri.toString()) ?? 'This text is no longer loaded. Run the command again to see it.',
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const { input } of closed) if (input instanceof vscode.TabInputText) texts.delete(input.uri.toString());
    }),
  );
}

/** `name` ends in the extension that picks the language. `subject` tells documents of one name apart. */
export async function showText(
  name: string,
  subject: string,
  text: string,
  viewColumn?: vscode.ViewColumn,
): Promise<vscode.TextEditor> {
  const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: subject });
  texts.set(uri.toString(), text);
  changed.fire(uri);
  return vscode.window.showTextDocument(uri, { viewColumn, preview: false });
}

/** As plain text: a Markdown preview would hide some of it, and load its images. */
export async function showSent(
  id: string,
  events: readonly JournalEvent[],
  viewColumn?: vscode.ViewColumn,
): Promise<void> {
  await showText('What was sent.txt', id, sentText(events), viewColumn);
}

/** An export opens unsaved, to be copied or saved wherever the user likes. So it overwrites nothing. */
export async function openExport(markdown: string, viewColumn?: vscode.ViewColumn): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ language: 'markdown', content: markdown });
  await vscode.window.showTextDocument(document, { viewColumn, preview: false });
}
