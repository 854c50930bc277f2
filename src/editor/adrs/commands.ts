import * as vscode from 'vscode';
import { acceptAdr } from '../../app/adrs/accept';
import { askFromDraft, askFromUnsavedDraft } from '../../app/adrs/start-from-draft';
import { InputError } from '../../domain/fault';
import { baseOf } from '../../util/paths';
import { askToConfirm, notify } from '../notifications';
import type { Start } from '../start';
import { EditorFolder } from '../workspace/folder';
import { chooseRoot } from '../workspace/paths';
import { adrFileOf, adrMeant, documentMeant } from './locate';

export async function fromDraft(target: unknown): Promise<Start | undefined> {
  const uri = documentMeant(target);
  if (uri.scheme === 'untitled') return fromUntitledDraft(await vscode.workspace.openTextDocument(uri));
  const file = await adrFileOf(uri);
  if (!file) {
    throw new InputError(
      `${vscode.workspace.asRelativePath(uri)} cannot be sent: not a file of this workspace. ` +
        'Begin with Deliberate on a Question, or copy the text into a new, untitled document.',
    );
  }
  const { root, path } = file;
  return { root, ask: await askFromDraft(new EditorFolder(root), path), origin: `From the draft ${path}` };
}

async function fromUntitledDraft(document: vscode.TextDocument): Promise<Start | undefined> {
  const root = await chooseRoot();
  const path = baseOf(document.uri.path);
  const { ask, visible } = askFromUnsavedDraft(path, document.getText());
  const selection = { path, from: 1, to: document.lineCount, text: visible };
  return root && { root, ask, wanted: { selection }, origin: `From the draft ${path}` };
}

export async function accept(target: unknown): Promise<void> {
  const { root, path } = await adrMeant(target);
  const accepted = await acceptAdr(new EditorFolder(root), path, (question, detail) =>
    askToConfirm(question, 'Accept', detail),
  );
  if (accepted) notify('information', accepted.message);
}
