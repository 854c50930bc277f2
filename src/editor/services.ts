import { join } from 'node:path';
import type * as vscode from 'vscode';
import { History } from '../adapters/storage/history';
import { report } from './errors';
import { DecisionLogCommands } from './history/decision-log';
import { HistoryCommands } from './history/deliberations';
import { logEvents } from './log';
import { EditorModels } from './models';
import { OpenDeliberations } from './open-deliberations';
import { Panels } from './panel/panels';
import { ConflictMarks } from './review/conflicts';
import { reportUnseenRuns } from './status-bar';
import { registerVirtualDocuments } from './virtual-documents';
import { onDidChangeDocuments } from './workspace/watch-files';

export interface Services {
  readonly history: History;
  readonly models: EditorModels;
  readonly openDeliberations: OpenDeliberations;
  readonly panels: Panels;
  readonly deliberations: HistoryCommands;
  readonly decisionLog: DecisionLogCommands;
}

export function assemble(context: vscode.ExtensionContext, historyChanged: vscode.EventEmitter<void>): Services {
  const history = History.shared();
  // Version 0.1 kept its history here. If the link cannot be stored, only the terminal goes without it.
  history.link(join(context.globalStorageUri.fsPath, 'history')).catch(() => undefined);
  const models = new EditorModels(context);
  const openDeliberations = new OpenDeliberations(history, models);
  const panels = new Panels(context.extensionUri, openDeliberations, models);
  const changed = (): void => historyChanged.fire();
  const changedOutside = (): void => {
    changed();
    openDeliberations.refresh().catch(report);
  };
  const runningHere = (): string[] => openDeliberations.running.map(({ id }) => id);
  context.subscriptions.push(
    registerVirtualDocuments(),
    reportUnseenRuns(openDeliberations, panels),
    new ConflictMarks(openDeliberations, panels),
    openDeliberations.onDidOpen(({ deliberation }) => logEvents(deliberation)),
    openDeliberations.onDidChange(changed),
    { dispose: history.watch(changedOutside, runningHere) },
    onDidChangeDocuments(changedOutside),
  );
  return {
    history,
    models,
    openDeliberations,
    panels,
    deliberations: new HistoryCommands(history, openDeliberations, panels),
    decisionLog: new DecisionLogCommands(history, changedOutside),
  };
}
