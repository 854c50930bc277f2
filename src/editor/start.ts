import * as vscode from 'vscode';
import type { StartRequest } from '../app/deliberate/preparation';
import type { DocumentRequest } from '../domain/jobs/agenda';
import { baseOf } from '../util/paths';
import { notify } from './notifications';
import { chooseRoot, linesTouchedBy, workspaceFileOf } from './workspace/paths';

/** What a way in (a command, a CodeLens, chat) hands to the panel's first screen. */
export interface Start extends StartRequest {
  /** The workspace folder that the context and the ADR belong to. */
  readonly root: vscode.Uri;
  /** The id under which a coding agent's question waits in the history. */
  readonly replaces?: string;
}

// Each way in gives a Start, or tells the user why there is none.

export async function fromQuestion(): Promise<Start | undefined> {
  const root = await chooseRoot();
  return root && { root, ask: {} };
}

export async function fromSelection(): Promise<Start | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !/\S/.test(editor.document.getText(editor.selection))) return fromQuestion();
  const { document, selection } = editor;
  const lines = linesTouchedBy(selection);
  if (document.isUntitled) {
    const root = await chooseRoot();
    const untitled = { path: baseOf(document.uri.path), ...lines, text: document.getText() };
    return root && { root, ask: {}, wanted: { selection: untitled } };
  }
  const file = workspaceFileOf(document.uri);
  if (file) return { root: file.root, ask: {}, wanted: { selection: { path: file.path, ...lines } } };
  notify('warning', `${outside(document.uri)} To use its text, begin with a question and paste it as a source.`, {
    title: 'Deliberate on a Question',
    command: 'deliberate.onQuestion',
  });
  return undefined;
}

export async function fromDocument(job: DocumentRequest['job'], target: unknown): Promise<Start | undefined> {
  const uri = target instanceof vscode.Uri ? target : vscode.window.activeTextEditor?.document.uri;
  const file = uri && workspaceFileOf(uri);
  if (!file) {
    const remedy = 'Open a spec, PRD or design document that is saved in the workspace, and try again.';
    notify('warning', `${uri ? outside(uri) : 'No document is active.'} ${remedy}`);
    return undefined;
  }
  const { root, path } = file;
  return { root, ask: {}, job: { job, document: path }, wanted: { files: [{ path }] } };
}

const outside = (uri: vscode.Uri): string => `${baseOf(uri.path)} is not a file of this workspace.`;
