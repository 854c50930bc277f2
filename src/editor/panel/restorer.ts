import * as vscode from 'vscode';
import type { LazyServices } from '../lazy-services';
import { loadPage, VIEW_TYPE } from './webview-panel';

/** Brings back the panels that were open before a reload. */
export function registerRestorer(lazy: LazyServices): vscode.Disposable {
  return vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
    async deserializeWebviewPanel(frame, state: unknown) {
      loadPage(frame, lazy.context.extensionUri);
      await (await lazy.services()).panels.restore(frame, state);
    },
  });
}
