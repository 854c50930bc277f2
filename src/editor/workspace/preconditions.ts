import * as vscode from 'vscode';
import { notify } from '../notifications';
import { roots } from './paths';

/** Why this window cannot deliberate, with the command that fixes it. */
export function obstacle(): { text: string; title: string; command: string } | undefined {
  if (roots().length === 0) {
    const text = "Deliberate argues from a project's own files, and no folder on disk is open. Open one and try again.";
    return { text, title: 'Open Folder', command: 'vscode.openFolder' };
  }
  if (vscode.workspace.isTrusted) return undefined;
  const text = 'This workspace is not trusted, and Deliberate sends its files to a model. Trust it and try again.';
  return { text, title: 'Manage Workspace Trust', command: 'workbench.trust.manage' };
}

export function mayDeliberate(): boolean {
  const found = obstacle();
  if (found) notify('warning', found.text, found);
  return !found;
}
