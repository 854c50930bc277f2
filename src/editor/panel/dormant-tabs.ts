import * as vscode from 'vscode';
import { isPanelTab } from './webview-panel';

const GROUPS = ['First', 'Second', 'Third', 'Fourth', 'Fifth', 'Sixth', 'Seventh', 'Eighth'];

/** The panel tabs with this title. After a reload they include tabs that the editor restores only once they are shown. */
export function tabsTitled(title: string): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter((tab) => isPanelTab(tab) && tab.label === title);
}

/** There is no API for this, only commands. */
export async function showTab(tab: vscode.Tab): Promise<void> {
  const group = GROUPS[tab.group.viewColumn - 1];
  if (!group) return;
  await vscode.commands.executeCommand(`workbench.action.focus${group}EditorGroup`);
  await vscode.commands.executeCommand('workbench.action.openEditorAtIndex', tab.group.tabs.indexOf(tab));
}
