import type * as vscode from 'vscode';
import { registerAdrFeatures } from './editor/adrs';
import { registerChat } from './editor/chat';
import { registerCodeAction, registerCommands } from './editor/commands';
import { registerDecisions } from './editor/decisions';
import { registerTrees } from './editor/history/trees';
import { LazyServices } from './editor/lazy-services';
import { registerRestorer } from './editor/panel/restorer';

let lazy: LazyServices | undefined;

export function activate(context: vscode.ExtensionContext): void {
  lazy = new LazyServices(context);
  context.subscriptions.push(
    ...registerCommands(lazy),
    ...registerTrees(lazy),
    ...registerDecisions(),
    ...registerChat(lazy),
    registerRestorer(lazy),
    registerCodeAction(),
  );
  registerAdrFeatures(context);
}

export async function deactivate(): Promise<void> {
  await lazy?.close();
}
