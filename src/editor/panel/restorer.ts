import * as vscode from 'vscode';
import type { LazyServices } from '../lazy-services';
import { loadPage, VIEW_TYPE } from './webview-panel';

/** Brings back the panels that were open before a reload. */
export function registerRestorer(lazy: LazyServices): vscode.Disposable {
  return vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
    async deserializeWebviewPanel(webviewPanel, state: unknown) {
      loadPage(webviewPanel, lazy.context.extensionUri);
      await (await lazy.services()).panels.restore(webviewPanel, state);
    },
  });
}
