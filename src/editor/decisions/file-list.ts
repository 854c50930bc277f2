import * as vscode from 'vscode';
import { findDecisions } from '../../app/find-decisions';
import type { FoundDecision } from '../../domain/decisions/found';
import { statusMark } from '../../render/decisions';
import { baseOf } from '../../util/paths';
import { capitalised, counted, oneLine } from '../../util/text';
import { EditorFolder } from '../workspace/folder';
import { workspaceFileOf } from '../workspace/paths';
import { hoverText } from './citations';

/** A record, with its reasons as the rows beneath it. */
class AdrRow extends vscode.TreeItem {
  readonly reasons: vscode.TreeItem[];

  constructor(root: vscode.Uri, decision: FoundDecision) {
    // The status leads, since a narrow side bar cuts off the end of a row.
    const mark = capitalised(statusMark(decision));
    super(oneLine(`${mark && `${mark}: `}${decision.title}`), vscode.TreeItemCollapsibleState.Expanded);
    this.description = decision.label;
    this.iconPath = new vscode.ThemeIcon(decision.binds ? 'law' : 'circle-large-outline');
    this.tooltip = hoverText(decision);
    // Beside the file, which stays the active one, so that the list does not change under the pointer.
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    this.command = {
      title: 'Open',
      command: 'vscode.open',
      arguments: [vscode.Uri.joinPath(root, decision.path), beside],
    };
    this.reasons = decision.reasons.map((reason) => {
      const text = capitalised(oneLine(reason));
      return { label: '', description: text, tooltip: text, accessibilityInformation: { label: text } };
    });
  }
}

/** The decisions that bear on the active file. */
export async function rowsOf(
  view: vscode.TreeView<vscode.TreeItem>,
  parent?: vscode.TreeItem,
): Promise<vscode.TreeItem[]> {
  if (parent) return parent instanceof AdrRow ? parent.reasons : [];
  // While a panel has the focus, the file beside it is meant.
  const uri = (vscode.window.activeTextEditor ?? vscode.window.visibleTextEditors[0])?.document.uri;
  const file = uri && workspaceFileOf(uri);
  if (!file) {
    view.description = undefined;
    view.message = 'Open a file to see the decisions that bear on it.';
    return [];
  }
  const { decisions, records } = await findDecisions(new EditorFolder(file.root), { files: [file.path] });
  view.description = baseOf(file.path);
  const none =
    records === 0 ? 'This folder has no ADRs yet.' : `No match for this file among ${counted(records, 'ADR')}.`;
  view.message = decisions.length > 0 ? undefined : none;
  return decisions.map((decision) => new AdrRow(file.root, decision));
}
