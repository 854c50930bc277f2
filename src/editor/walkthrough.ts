import * as vscode from 'vscode';

/** Ticks a step of the walkthrough, whose `completionEvents` in the manifest wait for these keys. */
export function tickStep(step: 'model' | 'ask' | 'decide' | 'adr' | 'review'): void {
  void vscode.commands.executeCommand('setContext', `deliberate.done.${step}`, true);
}
