import * as vscode from 'vscode';
import { correctDecision, listDecisions } from '../../app/decide/log';
import type { HistoryStore } from '../../engine/ports/journal';
import { logMarkdown } from '../../render/deliberation';
import { notify, shorten } from '../notifications';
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
    const folderUris = EditorFolder.all().map(({ uri }) => uri);
    const decisions = await listDecisions(this.history, folderAt, folderUris);
    return decisions.map((decision) => new DecisionRow(decision)).reverse();
  }

  async export(): Promise<void> {
    const rows = await this.rowsOrSayEmpty();
    if (rows) await openExport(logMarkdown(rows.map(({ decision }) => decision).reverse()));
  }

  async correct(target: unknown): Promise<void> {
    const row = target instanceof DecisionRow ? target : await this.pick();
    if (!row) return;
    const { decision } = row;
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

  private async pick(): Promise<DecisionRow | undefined> {
    const picks = (await this.rowsOrSayEmpty())?.map((row) => {
      const { choice, question } = row.decision;
      return { label: shorten(choice, 80), detail: shorten(question, 160), row };
    });
    const options = { placeHolder: 'Correct a decision', matchOnDetail: true };
    return picks && (await vscode.window.showQuickPick(picks, options))?.row;
  }

  private async rowsOrSayEmpty(): Promise<DecisionRow[] | undefined> {
    const rows = await this.rows();
    if (rows.length > 0) return rows;
    notify('information', 'The decision log is empty. What you decide after a deliberation is added to it.');
    return undefined;
  }
}
