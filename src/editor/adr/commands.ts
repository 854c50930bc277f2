import * as vscode from 'vscode';
import { formatOf } from '../../adr/document/markup';
import { outlineOf } from '../../adr/document/outline';
import { Tracker, type QuoteCheck } from '../../adr/evidence/drift';
import { renewed, withExhibits } from '../../adr/evidence/quotes';
import { baseOf } from '../../adr/paths';
import { readDraft, withoutDecision } from '../../adr/reading/draft';
import { kindOf } from '../../adr/reading/recognise';
import { recordOf, type AdrRecord } from '../../adr/reading/record';
import { acceptance } from '../../adr/writing/life-cycle';
import { checkRewritable } from '../../adr/writing/save';
import { InputError } from '../../domain/fault';
import { placeOf as linesAt } from '../../domain/quotes';
import type { Folder } from '../../engine/ports/folder';
import { gate } from '../../evidence/workspace';
import { Gate } from '../../privacy/gate';
import { EditorFolder } from '../folder';
import { notify } from '../notices';
import { chooseRoot, placeOf, type Place } from '../places';
import type { Start } from '../start';
import { applyEdits } from './save';
import { recordPlaces, SEARCH_MS } from './watches';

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

function findingsOf({ root, folder, record }: Subject): Promise<QuoteCheck[]> {
  if (record.evidence?.problem) throw new InputError(record.evidence.problem);
  return new Tracker(folder, SEARCH_MS, recordPlaces(root)).check(record.evidence?.exhibits ?? []);
}

export async function fromChangedEvidence(target: unknown): Promise<Start> {
  const subject = await subjectOf(target);
  const { root, folder, path, record } = subject;
  // The record's title and quotes become the question and its sources, so their files must pass the gate.
  const fileGate = new Gate(folder);
  const denied = await fileGate.denial(path);
  if (denied) throw new InputError(`${path} cannot be sent: ${denied}. Begin with Deliberate on a Question instead.`);
  const changed: QuoteCheck['exhibit'][] = [];
  for (const { state, exhibit } of await findingsOf(subject)) {
    if (state === 'changed' && !(await fileGate.denial(exhibit.path))) changed.push(exhibit);
  }
  const cited = [...new Set(changed.map((exhibit) => exhibit.path))];
  const remaining = (await Promise.all(cited.map((file) => folder.resolve(file)))).filter((file) => file !== undefined);
  const since =
    cited.length > 0 ? `, now that ${cited.join(' and ')} ${cited.length > 1 ? 'have' : 'has'} changed` : '';
  const pasted = changed.map(
    (exhibit) =>
      `${path} rested on this text at ${linesAt(exhibit)}, which is no longer in the workspace:\n\n${exhibit.quote}`,
  );
  return {
    root,
    ask: { question: `Does the decision "${record.title}" still hold${since}?`, revisits: path },
    wanted: { files: [path, ...remaining].map((file) => ({ path: file })), pasted },
    origin: `Revisiting ${path}`,
  };
}

export async function stillHolds(target: unknown): Promise<void> {
  const subject = await subjectOf(target);
  const { root, folder, path, text } = subject;
  const findings = await findingsOf(subject);
  if (findings.length === 0) return notify('information', `${path} carries no evidence, so there is none to renew.`);
  const exhibits = await renewed(folder, findings);
  const after = withExhibits(path, text, exhibits);
  if (after === text) return notify('information', `The evidence of ${path} is up to date.`);
  await applyEdits(root, folder, path, [{ path, before: text, after }]);
  const dropped = findings.length - exhibits.length;
  const loss =
    dropped > 0 ? ` Nothing in the code resembles ${dropped} of its ${findings.length} quotes, now removed.` : '';
  notify('information', `Renewed the evidence of ${path}.${loss}`);
}
