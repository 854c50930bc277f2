import { debounce } from 'es-toolkit';
import * as vscode from 'vscode';
import { share } from '../../app/agents/deliberations';
import { listDeliberations, type ListedDeliberation } from '../../app/history/list';
import { readState } from '../../app/history/stored';
import { InputError } from '../../domain/fault';
import type { HistoryStore } from '../../engine/ports/journal';
import { exportMarkdown } from '../../render/deliberation';
import { shorten } from '../../util/text';
import { report } from '../errors';
import { askToConfirm, notify } from '../notifications';
import type { OpenDeliberations } from '../open-deliberations';
import type { Panels } from '../panel/panels';
import { openExport, showSent } from '../virtual-documents';
import { EditorFolder, folderAt } from '../workspace/folder';
import { DeliberationRow } from './rows';

const TYPING_PAUSE_MS = 200;
const NO_MATCH = { id: '', label: 'No deliberation has all of these words', alwaysShow: true };

/**
 * What can be done with this workspace's deliberations. A `target` is an id or a row of the tree; without one, it is the
 * deliberation in the active panel, or else the user picks.
 */
export class HistoryCommands {
  constructor(
    private readonly history: HistoryStore,
    private readonly openDeliberations: OpenDeliberations,
    private readonly panels: Panels,
  ) {}

  async rows(text?: string): Promise<DeliberationRow[]> {
    const folders = EditorFolder.all();
    const found = await listDeliberations(this.history, { folderUris: folders.map(({ uri }) => uri), text });
    const only = folders.length === 1 ? folders[0]?.name : undefined;
    const row = async (listed: ListedDeliberation): Promise<DeliberationRow> => {
      const byAgent = listed.stage === 'asked' && !!(await this.history.shares.get(listed.id))?.asked;
      return new DeliberationRow(listed, listed.folder.name === only ? '' : listed.folder.name, byAgent);
    };
    return Promise.all(found.map(row));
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

    const look = async (text: string): Promise<void> => {
      const found = text.trim() ? await this.rows(text) : rows;
      if (list.value !== text) return;
      list.items = found.length > 0 ? found.map(({ asPick }) => asPick) : [NO_MATCH];
      list.busy = false;
    };
    const lookSoon = debounce((text: string) => void look(text).catch(report), TYPING_PAUSE_MS);
    list.onDidChangeValue((text) => {
      list.busy = true;
      lookSoon(text);
    });
    const id = await new Promise<string | undefined>((resolve) => {
      // While a search is under way, the rows are still those of the words before.
      list.onDidAccept(() => list.busy || resolve(list.selectedItems[0]?.id));
      list.onDidHide(() => resolve(undefined));
      list.show();
    });
    lookSoon.cancel();
    list.dispose();
    if (id) await this.panels.open(id);
  }

  async export(target: unknown): Promise<void> {
    const id = await this.idFor(target, 'Export a deliberation');
    if (id) await openExport(exportMarkdown(await readState(this.history, id, folderAt)));
  }

  async showSent(target: unknown): Promise<void> {
    const id = await this.idFor(target, 'Show what a deliberation sent');
    if (id) await showSent(id, (await this.history.read(id)).events);
  }

  async share(target: unknown, isShared: boolean): Promise<void> {
    const id = await this.idFor(target, `${isShared ? 'Share' : 'Stop sharing'} a deliberation with coding agents`);
    if (!id) return;
    await share(this.history, id, isShared);
    notify(
      'information',
      `Coding agents can ${isShared ? 'now' : 'no longer'} read its verdict, your decision and the steps.`,
    );
  }

  async delete(target: unknown): Promise<void> {
    const id = await this.idFor(target, 'Delete a deliberation');
    if (!id) return;
    const summary = (await this.history.list()).find((candidate) => candidate.id === id);
    if (!summary) throw new InputError('That deliberation is no longer in the history.');
    const detail = 'Its transcript cannot be brought back. Saved ADRs and the decision log stay as they are.';
    const question = `Delete "${shorten(summary.title, 100)}"?`;
    if (!(await askToConfirm(question, 'Delete', detail))) return;
    this.panels.close(id);
    await this.openDeliberations.delete(id);
  }

  private async idFor(target: unknown, purpose: string): Promise<string | undefined> {
    return idOf(target) ?? this.panels.activeId ?? this.pick(purpose);
  }

  private async pick(purpose: string): Promise<string | undefined> {
    return pickFrom(await this.rows(), purpose, NONE_YET);
  }
}

const NONE_YET = 'This workspace has no deliberations yet.';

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
