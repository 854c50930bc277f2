import * as vscode from 'vscode';
import type { History, Summary } from '../../adapters/storage/history';
import { InputError } from '../../domain/fault';
import { foldAll } from '../../domain/state';
import { exportDeliberation, showSent } from '../exports';
import { EditorFolder } from '../folder';
import { notify, shorten } from '../notices';
import type { OpenDeliberations } from '../open-deliberations';
import type { Panels } from '../panel/panels';
import { report } from '../problems';
import type { VirtualDocuments } from '../virtual-documents';
import { DeliberationRow } from './rows';

const TYPING_PAUSE_MS = 200;

/**
 * What can be done with this workspace's deliberations. A `target` is an id or a row of the tree; without one, it is the
 * deliberation in the active panel, or else the user picks.
 */
export class HistoryCommands {
  constructor(
    private readonly history: History,
    private readonly openDeliberations: OpenDeliberations,
    private readonly panels: Panels,
    private readonly virtualDocuments: VirtualDocuments,
  ) {}

  async rows(): Promise<DeliberationRow[]> {
    return this.asRows(await this.history.list(folderUris()));
  }

  async open(target: unknown): Promise<void> {
    const id = idOf(target) ?? (await this.pick('Open a deliberation'));
    if (id) await this.panels.open(id);
  }

  async resume(target: unknown): Promise<void> {
    const rows = (await this.rows()).filter(({ contextValue }) => contextValue === 'resumable');
    const current = rows.find(({ id }) => id === this.panels.activeId)?.id;
    const id = idOf(target) ?? current ?? (await pickFrom(rows, 'Resume a deliberation', 'Nothing is unfinished.'));
    // The command is done once the run is under way.
    if (id) void (await this.panels.open(id)).request({ type: 'resume' });
  }

  /** Searches what was said too, where a plain pick list would filter only titles. */
  async search(): Promise<void> {
    const rows = await this.rows();
    if (rows.length === 0) return sayEmpty(NONE_YET);
    const list = vscode.window.createQuickPick<DeliberationRow['asPick']>();
    list.placeholder = 'Search questions, options and verdicts';
    list.items = rows.map(({ asPick }) => asPick);

    let typing: NodeJS.Timeout | undefined;
    const look = async (text: string): Promise<void> => {
      const found = text.trim() ? this.asRows(await this.history.search(text, folderUris())) : rows;
      if (list.value !== text) return;
      list.items = found.map(({ asPick }) => asPick);
      list.busy = false;
    };
    list.onDidChangeValue((text) => {
      list.busy = true;
      clearTimeout(typing);
      typing = setTimeout(() => void look(text).catch(report), TYPING_PAUSE_MS);
    });
    const id = await new Promise<string | undefined>((resolve) => {
      // While a search is under way, the rows are still those of the words before.
      list.onDidAccept(() => list.busy || resolve(list.selectedItems[0]?.id));
      list.onDidHide(() => resolve(undefined));
      list.show();
    });
    clearTimeout(typing);
    list.dispose();
    if (id) await this.panels.open(id);
  }

  async export(target: unknown): Promise<void> {
    const id = await this.meant(target, 'Export a deliberation');
    if (id) await exportDeliberation(foldAll((await this.history.read(id)).events));
  }

  async showSent(target: unknown): Promise<void> {
    const id = await this.meant(target, 'Show what a deliberation sent');
    if (id) await showSent((await this.history.read(id)).events, this.virtualDocuments);
  }

  async delete(target: unknown): Promise<void> {
    const id = await this.meant(target, 'Delete a deliberation');
    if (!id) return;
    const summary = (await this.history.list()).find((candidate) => candidate.id === id);
    if (!summary) throw new InputError('That deliberation is no longer in the history.');
    const detail = 'Its transcript cannot be brought back. Saved ADRs and the decision log stay as they are.';
    const question = `Delete "${shorten(summary.title, 100)}"?`;
    if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Delete'))) return;
    this.panels.close(id);
    await this.openDeliberations.delete(id);
  }

  private async meant(target: unknown, purpose: string): Promise<string | undefined> {
    return idOf(target) ?? this.panels.activeId ?? this.pick(purpose);
  }

  private async pick(purpose: string): Promise<string | undefined> {
    return pickFrom(await this.rows(), purpose, NONE_YET);
  }

  private asRows(summaries: readonly Summary[]): DeliberationRow[] {
    const running = new Set(this.openDeliberations.running.map(({ id }) => id));
    const several = folderUris().length > 1;
    return summaries.map(
      (summary) => new DeliberationRow(summary, running.has(summary.id), several ? summary.folder.name : undefined),
    );
  }
}

const NONE_YET = 'This workspace has no deliberations yet.';

const folderUris = (): string[] => EditorFolder.all().map(({ uri }) => uri);

function idOf(target: unknown): string | undefined {
  if (target instanceof DeliberationRow) return target.id;
  return typeof target === 'string' ? target : undefined;
}

function sayEmpty(text: string): undefined {
  notify('information', text, { title: 'Deliberate on a Question', command: 'deliberate.onQuestion' });
}

async function pickFrom(rows: DeliberationRow[], placeHolder: string, empty: string): Promise<string | undefined> {
  if (rows.length === 0) return sayEmpty(empty);
  const picks = rows.map(({ asPick }) => ({ ...asPick, alwaysShow: false }));
  return (await vscode.window.showQuickPick(picks, { placeHolder, matchOnDescription: true }))?.id;
}
