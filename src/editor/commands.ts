import * as vscode from 'vscode';
import type { LazyServices } from './lazy-services';
import { createPanelAhead } from './panel/webview-panel';
import type { Services } from './services';
import { fromDocument, fromQuestion, fromSelection, type Start } from './start';
import { mayDeliberate } from './workspace/preconditions';

type Command = (argument: unknown) => Promise<unknown>;

const adr = (): Promise<typeof import('./adrs/commands')> => import('./adrs/commands');

export function registerCommands(lazy: LazyServices): vscode.Disposable[] {
  const trusted =
    (run: Command): Command =>
    async (argument) =>
      mayDeliberate() && run(argument);
  const starting = (from: (argument: unknown) => Promise<Start | undefined>): Command =>
    trusted(async (argument) => {
      const start = await from(argument);
      if (!start) return;
      const webviewPanel = lazy.isCold ? await createPanelAhead(lazy.context.extensionUri) : undefined;
      await (await lazy.services()).panels.begin(start, webviewPanel);
    });
  const loaded =
    (run: (services: Services, argument: unknown) => Promise<unknown>): Command =>
    async (argument) =>
      run(await lazy.services(), argument);

  const commands: Record<string, Command> = {
    onSelection: starting(fromSelection),
    onQuestion: starting(fromQuestion),
    resolveOpenQuestions: starting((uri) => fromDocument('open-questions', uri)),
    reviewDocument: starting((uri) => fromDocument('review-document', uri)),
    reviewChanges: starting(async (target) => {
      const [{ fromChanges }, { history }] = await Promise.all([import('./review/start'), lazy.services()]);
      return fromChanges(target, history);
    }),
    onDraft: starting(async (uri) => (await adr()).fromDraft(uri)),
    revisitAdr: starting(async (uri) => (await adr()).fromChangedEvidence(uri)),
    acceptAdr: trusted(async (uri) => (await adr()).accept(uri)),
    stillHolds: trusted(async (uri) => (await adr()).stillHolds(uri)),
    problemSolved: trusted(async (uri) => (await adr()).problemSolved(uri)),
    chooseModel: loaded(({ models }) => models.choose()),
    setKey: loaded(({ models }) => models.setKey()),
    removeKey: loaded(({ models }) => models.removeKey()),
    open: loaded(({ deliberations }, target) => deliberations.open(target)),
    resume: loaded(({ deliberations }, target) => deliberations.resume(target)),
    searchHistory: loaded(({ deliberations }) => deliberations.search()),
    export: loaded(({ deliberations }, target) => deliberations.export(target)),
    delete: loaded(({ deliberations }, target) => deliberations.delete(target)),
    share: loaded(({ deliberations }, target) => deliberations.share(target, true)),
    stopSharing: loaded(({ deliberations }, target) => deliberations.share(target, false)),
    showSent: loaded(({ deliberations }, target) => deliberations.showSent(target)),
    showDecisionLog: async () => vscode.commands.executeCommand('deliberate.decisions.focus'),
    correctDecision: loaded(({ decisionLog }, target) => decisionLog.correct(target)),
    exportDecisionLog: loaded(({ decisionLog }) => decisionLog.export()),
  };
  return Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(`deliberate.${name}`, (argument: unknown) => reporting(() => run(argument))),
  );
}

async function reporting(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    const { report } = await import('./errors');
    report(error);
  }
}

const KIND = vscode.CodeActionKind.Empty.append('deliberate');

/** Offered only when the user asks for actions, so that selecting text lights no bulb. */
export function registerCodeAction(): vscode.Disposable {
  return vscode.languages.registerCodeActionsProvider(
    [{ scheme: 'file' }, { scheme: 'untitled' }],
    {
      provideCodeActions(_document, range, { triggerKind }) {
        if (range.isEmpty || triggerKind !== vscode.CodeActionTriggerKind.Invoke) return [];
        const action = new vscode.CodeAction('Deliberate on Selection', KIND);
        action.command = { title: action.title, command: 'deliberate.onSelection' };
        return [action];
      },
    },
    { providedCodeActionKinds: [KIND] },
  );
}
