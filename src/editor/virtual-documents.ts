import * as vscode from 'vscode';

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

  /** `name` ends in the extension that picks the language. `subject` tells readouts of one name apart. */
  async show(name: string, subject: string, text: string, viewColumn?: vscode.ViewColumn): Promise<vscode.TextEditor> {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: subject });
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    return vscode.window.showTextDocument(uri, { viewColumn, preview: false });
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.toString()) ?? 'This text is no longer loaded. Run the command again to see it.';
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
