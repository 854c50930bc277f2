import * as vscode from 'vscode';
import { pageHtml } from './html';

export const VIEW_TYPE = 'deliberate.panel';
const HEAD_START_MS = 20;

const isPanelTab = (tab: vscode.Tab | undefined): boolean =>
  tab?.input instanceof vscode.TabInputWebview && tab.input.viewType.endsWith(VIEW_TYPE);

/** A new panel whose page has begun to load. */
export function createPanel(extension: vscode.Uri): vscode.WebviewPanel {
  // A second deliberation joins the first one's group, where `Beside` would split the window once more.
  const shared = vscode.window.tabGroups.all.find(({ activeTab }) => isPanelTab(activeTab));
  const alone = vscode.window.tabGroups.activeTabGroup.tabs.length === 0;
  const column = shared?.viewColumn ?? (alone ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside);
  // The page can always be rebuilt from a snapshot, but the reader would lose their place in a long debate.
  const options = { retainContextWhenHidden: true, enableFindWidget: true };
  return loadPage(vscode.window.createWebviewPanel(VIEW_TYPE, 'Deliberate', column, options), extension);
}

/**
 * A panel whose page can load while the rest of the extension does. That blocks this thread, so the request for the
 * panel is first given a moment to leave it.
 */
export async function createPanelAhead(extension: vscode.Uri): Promise<vscode.WebviewPanel> {
  const webviewPanel = createPanel(extension);
  await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  return webviewPanel;
}

export function loadPage(webviewPanel: vscode.WebviewPanel, extension: vscode.Uri): vscode.WebviewPanel {
  const { webview } = webviewPanel;
  const assets = vscode.Uri.joinPath(extension, 'dist', 'webview');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  webviewPanel.iconPath = new vscode.ThemeIcon('law');
  webview.options = { enableScripts: true, localResourceRoots: [assets] };
  webview.html = pageHtml(asset, webview.cspSource);
  return webviewPanel;
}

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
