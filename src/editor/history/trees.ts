import * as vscode from 'vscode';
import type { Services } from '../services';
import type { LazyServices } from '../lazy-services';

/** The side panel's two lists. Nothing is read until one of them is shown. */
export function registerTrees(lazy: LazyServices): vscode.Disposable[] {
  const { historyChanged } = lazy;
  const tree = (id: string, rows: (services: Services) => Promise<vscode.TreeItem[]>): vscode.Disposable =>
    vscode.window.registerTreeDataProvider<vscode.TreeItem>(id, {
      onDidChangeTreeData: historyChanged.event,
      getTreeItem: (row) => row,
      getChildren: async () => rows(await lazy.services()),
    });
  return [
    tree('deliberate.history', ({ deliberations }) => deliberations.rows()),
    tree('deliberate.decisions', ({ decisionLog }) => decisionLog.rows()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => historyChanged.fire()),
    // Some file systems report no changes, so the lists are also read again on coming back to the window.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && historyChanged.fire()),
  ];
}
