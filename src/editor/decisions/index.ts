import * as vscode from 'vscode';
import { MAY_CITE } from '../../domain/sources/file-kinds';

const FILES = { scheme: 'file' };

/** Runs at activation, so it only registers: the side panel's list for the active file, and links on citations. */
export function registerDecisions(): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<void>();
  const view = vscode.window.createTreeView<vscode.TreeItem>('deliberate.fileDecisions', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getChildren: async (row): Promise<vscode.TreeItem[]> => (await import('./file-list')).rowsOf(view, row),
    },
  });
  return [
    changed,
    view,
    vscode.window.onDidChangeActiveTextEditor(() => changed.fire()),
    vscode.workspace.onDidSaveTextDocument(() => changed.fire()),
    // Most files cite no record, and the test spares them the loading of everything else.
    vscode.languages.registerDocumentLinkProvider(FILES, {
      provideDocumentLinks: async (document) =>
        MAY_CITE.test(document.getText()) ? (await import('./citations')).citationLinks(document) : [],
    }),
    vscode.languages.registerHoverProvider(FILES, {
      provideHover: async (document, position) =>
        MAY_CITE.test(document.lineAt(position).text)
          ? (await import('./citations')).hoverAt(document, position)
          : undefined,
    }),
  ];
}
