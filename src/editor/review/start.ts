import * as vscode from 'vscode';
import { reviewRequest } from '../../app/review-changes/conflicts';
import type { ChangeScope } from '../../domain/sources/change';
import type { HistoryStore } from '../../engine/ports/journal';
import { counted } from '../../util/text';
import { askToConfirm } from '../notifications';
import type { Start } from '../start';
import { EditorFolder } from '../workspace/folder';
import { chooseRoot, pathIn, workspaceFileOf } from '../workspace/paths';

/** @param target The Source Control view passes its repository. */
export async function fromChanges(target: unknown, history: HistoryStore): Promise<Start | undefined> {
  const repository = (target as { rootUri?: unknown } | undefined)?.rootUri;
  const root = (repository instanceof vscode.Uri && workspaceFileOf(repository)?.root) || (await chooseRoot());
  const scope = root && (await chooseScope(root));
  if (!root || !scope || (scope.kind !== 'staged' && !(await saveEdits(root)))) return undefined;
  const folder = new EditorFolder(root);
  const job = await reviewRequest(scope, history.log(folder.uri));
  return { root, ask: {}, job, origin: `Against the decisions of ${folder.name}` };
}

async function chooseScope(root: vscode.Uri): Promise<ChangeScope | undefined> {
  const choices = [
    { label: 'Uncommitted changes', description: 'staged or not, with new files', scope: 'uncommitted' },
    { label: 'Staged changes', description: 'what the next commit would hold', scope: 'staged' },
    { label: 'This branch…', description: 'all since it left another branch', scope: 'branch' },
  ] as const;
  const kind = (await vscode.window.showQuickPick(choices, { title: 'Review which changes?' }))?.scope;
  if (kind !== 'branch') return kind && { kind };
  const base = await vscode.window.showInputBox({
    title: 'Which branch did this work begin from?',
    value: await new EditorFolder(root).mainBranch(),
  });
  return base?.trim() ? { kind, base: base.trim() } : undefined;
}

/** Git sees only what is saved, and a review must not pass over an edit that is on the screen. */
async function saveEdits(root: vscode.Uri): Promise<boolean> {
  const edited = vscode.workspace.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && pathIn(root, uri) !== undefined,
  );
  if (edited.length === 0) return true;
  const question = `Save ${counted(edited.length, 'edited file')} first? A review reads only what is saved.`;
  if (!(await askToConfirm(question, 'Save and Review'))) return false;
  return (await Promise.all(edited.map(async (document) => document.save()))).every(Boolean);
}
