import * as vscode from 'vscode';
import { readDraft, withoutDecision } from '../../adr/reading/draft';
import { Tracker, type Finding } from '../../adr/evidence/drift';
import { renewed, withExhibits } from '../../adr/evidence/exhibits';
import { acceptance } from '../../adr/writing/life-cycle';
import { formatOf } from '../../adr/document/markup';
import { outlineOf } from '../../adr/document/outline';
import { baseOf } from '../../adr/paths';
import { kindOf } from '../../adr/reading/recognise';
import { recordOf, type AdrRecord } from '../../adr/reading/record';
import { Checkpoint } from '../../context/checkpoint';
import { gate } from '../../context/gate';
import { InputError } from '../../engine/fault';
import type { Folder } from '../../engine/ports/folder';
import { placeOf as linesAt } from '../../engine/quotes';
import { notify } from '../notices';
import { chooseRoot, placeOf } from '../places';
import { report } from '../problems';
import type { Start } from '../start';
import { mayDeliberate } from '../starts';
import type { AdrHost } from './host';
import { applyEdits } from './save';
import { recordPlaces, SEARCH_MS } from './watches';

/** The record that a command was given, with its unsaved edits. */
interface Subject {
  readonly root: vscode.Uri;
  readonly folder: Folder;
  readonly path: string;
  readonly text: string;
  readonly record: AdrRecord;
}

const COMMANDS = { onDraft, acceptAdr, revisitAdr, stillHolds };

export async function run(name: keyof typeof COMMANDS, target: unknown, host: AdrHost): Promise<void> {
  if (!mayDeliberate()) return;
  try {
    const uri = target instanceof vscode.Uri ? target : vscode.window.activeTextEditor?.document.uri;
    if (!uri) throw new InputError('No document is active. Open the ADR, and try again.');
    await COMMANDS[name](uri, host);
  } catch (error) {
    report(error);
  }
}

async function onDraft(uri: vscode.Uri, host: AdrHost): Promise<void> {
  if (uri.scheme === 'untitled') return onUntitledDraft(await vscode.workspace.openTextDocument(uri), host);
  const [root, found] = [placeOf(uri)?.root, await host.folderOf(uri)];
  // Its question and options will be sent, so they pass the gate like the rest of it.
  const file = found ? await gate(found.folder).read(found.path) : { refused: 'not a file of this workspace' };
  if ('refused' in file) {
    const remedy = 'Begin with Deliberate on a Question, or copy the text into a new, untitled document.';
    throw new InputError(`${vscode.workspace.asRelativePath(uri)} cannot be sent: ${file.refused}. ${remedy}`);
  }
  if (root && found) await host.begin(startFromDraft(root, found.path, file.text));
}

async function onUntitledDraft(document: vscode.TextDocument, host: AdrHost): Promise<void> {
  const root = await chooseRoot();
  const [path, text] = [baseOf(document.uri.path), document.getText()];
  const selection = { path, from: 1, to: document.lineCount, text: withoutDecision(path, text) };
  if (root) await host.begin({ ...startFromDraft(root, path, text), wanted: { selection } });
}

function startFromDraft(root: vscode.Uri, path: string, text: string): Start {
  const { question, options, decision } = readDraft(path, text);
  // One option is a plan to harden, not a choice.
  const protocol = options.length === 1 ? { protocol: 'challenge' } : {};
  return { root, ask: { question, options, draft: { path, decision }, ...protocol }, origin: `From the draft ${path}` };
}

async function subjectOf(uri: vscode.Uri, host: AdrHost): Promise<Subject> {
  const [root, found] = [placeOf(uri)?.root, await host.folderOf(uri)];
  const file = found && formatOf(found.path) ? await found.folder.read(found.path) : undefined;
  if (root && found && file && 'text' in file) {
    const outline = outlineOf(found.path, file.text);
    const record = recordOf(found.path, outline);
    if (kindOf(record, outline) === 'record') return { ...found, root, text: file.text, record };
  }
  throw new InputError(
    `${vscode.workspace.asRelativePath(uri)} is not an ADR of this workspace. Open one, and try again.`,
  );
}

async function acceptAdr(uri: vscode.Uri, host: AdrHost): Promise<void> {
  const { root, folder, path, text, record } = await subjectOf(uri, host);
  const edits = await acceptance(folder, { path, text });
  if (edits.length === 0) return notify('information', `"${record.title}" is accepted already.`);
  await applyEdits(root, folder, path, edits);
  const superseded = edits.flatMap((edit) => (edit.path === path ? [] : [edit.path]));
  notify(
    'information',
    `Accepted "${record.title}".${superseded.length > 0 ? ` It supersedes ${superseded.map(baseOf).join(', ')}.` : ''}`,
  );
}

function findingsOf({ root, folder, record }: Subject): Promise<Finding[]> {
  if (record.evidence?.problem) throw new InputError(record.evidence.problem);
  return new Tracker(folder, SEARCH_MS, recordPlaces(root)).check(record.evidence?.exhibits ?? []);
}

async function revisitAdr(uri: vscode.Uri, host: AdrHost): Promise<void> {
  const subject = await subjectOf(uri, host);
  const { root, folder, path, record } = subject;
  // The record's title and quotes become the question and its sources, so their files must pass the gate.
  const checkpoint = new Checkpoint(folder);
  const denied = await checkpoint.denial(path);
  if (denied) throw new InputError(`${path} cannot be sent: ${denied}. Begin with Deliberate on a Question instead.`);
  const changed: Finding['exhibit'][] = [];
  for (const { state, exhibit } of await findingsOf(subject)) {
    if (state === 'changed' && !(await checkpoint.denial(exhibit.path))) changed.push(exhibit);
  }
  const cited = [...new Set(changed.map((exhibit) => exhibit.path))];
  const remaining = (await Promise.all(cited.map((file) => folder.resolve(file)))).filter((file) => file !== undefined);
  const since =
    cited.length > 0 ? `, now that ${cited.join(' and ')} ${cited.length > 1 ? 'have' : 'has'} changed` : '';
  const pasted = changed.map(
    (exhibit) =>
      `${path} rested on this text at ${linesAt(exhibit)}, which is no longer in the workspace:\n\n${exhibit.quote}`,
  );
  await host.begin({
    root,
    ask: { question: `Does the decision "${record.title}" still hold${since}?`, revisits: path },
    wanted: { files: [path, ...remaining].map((file) => ({ path: file })), pasted },
    origin: `Revisiting ${path}`,
  });
}

async function stillHolds(uri: vscode.Uri, host: AdrHost): Promise<void> {
  const subject = await subjectOf(uri, host);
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
