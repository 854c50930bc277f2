import * as vscode from 'vscode';
import { correctDecision, listDecisions, type DecisionInLog } from '../../app/decide/log';
import type { HistoryStore } from '../../engine/ports/journal';
import { logMarkdown } from '../../render/deliberation';
import { shorten } from '../../util/text';
import { notify } from '../notifications';
import { openExport } from '../virtual-documents';
import { EditorFolder, folderAt } from '../workspace/folder';
import { DecisionRow } from './rows';

/** Shows, corrects and exports what the user has decided in this workspace. */
export class DecisionLogCommands {
  constructor(
    private readonly history: HistoryStore,
    private readonly onCorrected: () => void,
  ) {}

  /** The latest first. */
  async rows(): Promise<DecisionRow[]> {
    return (await this.decisions()).map((decision) => new DecisionRow(decision)).reverse();
  }

  async export(): Promise<void> {
    const decisions = await this.decisions();
    return decisions.length > 0 ? openExport(logMarkdown(decisions)) : sayEmpty();
  }

  async correct(target: unknown): Promise<void> {
    const decision = target instanceof DecisionRow ? target.decision : await this.pick();
    if (!decision) return;
    const box = { title: shorten(decision.question, 80), ignoreFocusOut: true };
    const choice = await vscode.window.showInputBox({
      ...box,
      prompt: 'What was decided?',
      value: decision.choice,
      validateInput: (text) =>
        text.trim() ? undefined : 'Say what was decided, or press Escape to leave it as it is.',
    });
    if (choice === undefined) return;
    const reason = await vscode.window.showInputBox({ ...box, prompt: 'Why?', value: decision.reason });
    // Escape at the second box leaves the reason as it was, and keeps what was typed into the first.
    if (reason === undefined && choice === decision.choice) return;
    await correctDecision(this.history, folderAt, decision, { choice, reason: reason ?? decision.reason });
    this.onCorrected();
  }

  private decisions(): Promise<DecisionInLog[]> {
    const folderUris = EditorFolder.all().map(({ uri }) => uri);
    return listDecisions(this.history, folderAt, folderUris);
  }

  private async pick(): Promise<DecisionInLog | undefined> {
    const picks = (await this.decisions())
      .map((decision) => ({ label: shorten(decision.choice, 80), detail: shorten(decision.question, 160), decision }))
      .reverse();
    if (picks.length === 0) return sayEmpty();
    const options = { placeHolder: 'Correct a decision', matchOnDetail: true };
    return (await vscode.window.showQuickPick(picks, options))?.decision;
  }
}

function sayEmpty(): undefined {
  notify('information', 'The decision log is empty. What you decide after a deliberation is added to it.');
}
