import * as vscode from 'vscode';
import type { JournalEvent } from '../domain/journal/events';
import { sentText } from '../render/deliberation';

const SCHEME = 'deliberate';

/** Read-only documents, such as what was sent. Their text is kept only while they are open. */
export class VirtualDocuments implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const { input } of closed) if (input instanceof vscode.TabInputText) this.texts.delete(input.uri.toString());
    }),
  );

  /** `name` ends in the extension that picks the language. `subject` tells documents of one name apart. */
  async show(name: string, subject: string, text: string, viewColumn?: vscode.ViewColumn): Promise<vscode.TextEditor> {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: subject });
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    return vscode.window.showTextDocument(uri, { viewColumn, preview: false });
  }

  /** As plain text: a Markdown preview would hide some of it, and load its images. */
  async showSent(id: string, events: readonly JournalEvent[], viewColumn?: vscode.ViewColumn): Promise<void> {
    await this.show('What was sent.txt', id, sentText(events), viewColumn);
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.toString()) ?? 'This text is no longer loaded. Run the command again to see it.';
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

/** An export opens unsaved, to be copied or saved wherever the user likes. So it overwrites nothing. */
export async function openExport(markdown: string, viewColumn?: vscode.ViewColumn): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ language: 'markdown', content: markdown });
  await vscode.window.showTextDocument(document, { viewColumn, preview: false });
}
