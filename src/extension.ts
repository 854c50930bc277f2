import type * as vscode from 'vscode';
import { registerAdrFeatures } from './editor/adr';
import { registerChat } from './editor/chat';
import { registerCodeAction } from './editor/code-action';
import { registerCommands } from './editor/commands';
import { registerDecisions } from './editor/decisions';
import { registerTrees } from './editor/history/trees';
import { registerRestorer } from './editor/panel/frame';
import { Shell } from './editor/shell';

let shell: Shell | undefined;

export function activate(context: vscode.ExtensionContext): void {
  shell = new Shell(context);
  context.subscriptions.push(
    ...registerCommands(shell),
    ...registerTrees(shell),
    ...registerDecisions(),
    ...registerChat(shell),
    registerRestorer(shell),
    registerCodeAction(),
  );
  registerAdrFeatures(context);
}

export async function deactivate(): Promise<void> {
  await shell?.close();
}
