import * as vscode from 'vscode';
import { formatOf } from '../../adr/document/markup';
import { outlineOf } from '../../adr/document/outline';
import { baseOf } from '../../adr/paths';
import { readDraft, withoutDecision } from '../../adr/reading/draft';
import { kindOf } from '../../adr/reading/recognise';
import { recordOf, type AdrRecord } from '../../adr/reading/record';
import { acceptance } from '../../adr/writing/life-cycle';
import { checkRewritable } from '../../adr/writing/save';
import { InputError } from '../../domain/fault';
import type { Folder } from '../../engine/ports/folder';
import { gate } from '../../evidence/workspace';
import { EditorFolder } from '../folder';
import { notify } from '../notices';
import { chooseRoot, placeOf, type Place } from '../places';
import type { Start } from '../start';
import { applyEdits } from './save';

/** The record that a command was given, with its unsaved edits. */
interface Subject extends Place {
  readonly folder: Folder;
  readonly text: string;
  readonly record: AdrRecord;
}

function documentMeant(target: unknown): vscode.Uri {
  const uri = target instanceof vscode.Uri ? target : vscode.window.activeTextEditor?.document.uri;
  if (!uri) throw new InputError('No document is active. Open the ADR, and try again.');
  return uri;
}

export async function fromDraft(target: unknown): Promise<Start | undefined> {
  const uri = documentMeant(target);
  if (uri.scheme === 'untitled') return fromUntitledDraft(await vscode.workspace.openTextDocument(uri));
  const refuse = (why: string): InputError =>
    new InputError(
      `${vscode.workspace.asRelativePath(uri)} cannot be sent: ${why}. ` +
        'Begin with Deliberate on a Question, or copy the text into a new, untitled document.',
    );
  const place = placeOf(uri);
  if (!place) throw refuse('not a file of this workspace');
  // Its question and options will be sent, so they pass the gate like the rest of it.
  const file = await gate(new EditorFolder(place.root)).read(place.path);
  if ('refused' in file) throw refuse(file.refused);
  checkRewritable(place.path, file.text);
  return startFromDraft(place.root, place.path, file.text);
}

async function fromUntitledDraft(document: vscode.TextDocument): Promise<Start | undefined> {
  const root = await chooseRoot();
  const [path, text] = [baseOf(document.uri.path), document.getText()];
  const selection = { path, from: 1, to: document.lineCount, text: withoutDecision(path, text) };
  return root && { ...startFromDraft(root, path, text), wanted: { selection } };
}

function startFromDraft(root: vscode.Uri, path: string, text: string): Start {
  const { question, options, decision } = readDraft(path, text);
  // One option is a plan to harden, not a choice.
  const protocol = options.length === 1 ? { protocol: 'challenge' } : {};
  return { root, ask: { question, options, draft: { path, decision }, ...protocol }, origin: `From the draft ${path}` };
}

async function subjectOf(target: unknown): Promise<Subject> {
  const uri = documentMeant(target);
  const place = placeOf(uri);
  const folder = place && formatOf(place.path) && new EditorFolder(place.root);
  const file = folder && (await folder.read(place.path));
  if (file && 'text' in file) {
    const outline = outlineOf(place.path, file.text);
    const record = recordOf(place.path, outline);
    if (kindOf(record, outline) === 'record') return { ...place, folder, text: file.text, record };
  }
  throw new InputError(
    `${vscode.workspace.asRelativePath(uri)} is not an ADR of this workspace. Open one, and try again.`,
  );
}

export async function accept(target: unknown): Promise<void> {
  const { root, folder, path, text, record } = await subjectOf(target);
  const edits = await acceptance(folder, { path, text });
  if (edits.length === 0) return notify('information', `"${record.title}" is accepted already.`);
  await applyEdits(root, folder, path, edits);
  const superseded = edits.flatMap((edit) => (edit.path === path ? [] : [edit.path]));
  notify(
    'information',
    `Accepted "${record.title}".${superseded.length > 0 ? ` It supersedes ${superseded.map(baseOf).join(', ')}.` : ''}`,
  );
}
