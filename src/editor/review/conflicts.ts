import { debounce } from 'es-toolkit';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { locateConflicts, supersedingStart } from '../../app/review-changes/conflicts';
import { isReview, reviewOf, type Conflict } from '../../domain/jobs/review';
import type { State } from '../../domain/journal/state';
import { conflictMessage } from '../../render/review';
import { oneLine, shorten } from '../../util/text';
import { report } from '../errors';
import { withoutLinks } from '../notifications';
import type { OpenDeliberation, OpenDeliberations } from '../open-deliberations';
import type { Panels } from '../panel/panels';
import { tickStep } from '../walkthrough';
import type { EditorFolder } from '../workspace/folder';
import { pathIn } from '../workspace/paths';
import { watchFiles } from '../workspace/watch-files';

const TYPING_PAUSE_MS = 300;

/** A folder's latest review. */
interface Latest {
  readonly folder: EditorFolder;
  readonly state: State;
}

interface Mark extends Latest {
  readonly conflict: Conflict;
  readonly uri: vscode.Uri;
  readonly diagnostic: vscode.Diagnostic;
}

/** Shows the open conflicts of each folder's latest review on their lines, and follows those lines as files change. */
export class ConflictMarks implements vscode.CodeActionProvider {
  private readonly latest = new Map<string, Latest>();
  private marks: readonly Mark[] = [];
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('deliberate.review');
  private readonly inTurn = pLimit(1);
  private readonly drawSoon = debounce(() => this.draw(), TYPING_PAUSE_MS);
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly openDeliberations: OpenDeliberations,
    private readonly panels: Panels,
  ) {
    const onMark = (command: string, run: (mark: Mark) => Promise<void>): vscode.Disposable =>
      vscode.commands.registerCommand(command, async (id: unknown) => {
        const mark = this.marks.find(({ conflict }) => conflict.id === id);
        if (mark) await run(mark).catch(report);
      });
    this.subscriptions = vscode.Disposable.from(
      this.diagnostics,
      watchFiles('**/*', (uri) => this.fileChanged(uri)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.fileChanged(document.uri)),
      openDeliberations.onDidOpen((opened) => this.follow(opened)),
      vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, this, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
      onMark('deliberate.dismissConflict', (mark) => this.dismiss(mark)),
      onMark('deliberate.supersede', (mark) => this.supersede(mark)),
    );
  }

  provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    const here = this.marks.filter(
      ({ uri, diagnostic: { range: marked } }) =>
        uri.toString() === document.uri.toString() &&
        marked.start.line >= range.start.line &&
        marked.start.line <= range.end.line,
    );
    return here.flatMap((mark) => {
      const { uri, range: selection } = ruleOf(mark);
      const record = shorten(mark.conflict.title, 60);
      const action = (title: string, command: string, ...args: unknown[]): vscode.CodeAction => ({
        title,
        kind: vscode.CodeActionKind.QuickFix,
        diagnostics: [mark.diagnostic],
        command: { title, command, arguments: args },
      });
      return [
        action(`Open ${record}`, 'vscode.open', uri, { selection, viewColumn: vscode.ViewColumn.Beside }),
        action(`Deliberate on superseding ${record}`, 'deliberate.supersede', mark.conflict.id),
        action(`Dismiss the conflict with ${record}…`, 'deliberate.dismissConflict', mark.conflict.id),
      ];
    });
  }

  dispose(): void {
    this.drawSoon.cancel();
    this.subscriptions.dispose();
  }

  private follow({ deliberation, folder }: OpenDeliberation): void {
    if (!isReview(deliberation.state)) return;
    const update = (): void => {
      const { state } = deliberation;
      if (!reviewOf(state) || state.createdAt < (this.latest.get(folder.uri)?.state.createdAt ?? 0)) return;
      tickStep('review');
      this.latest.set(folder.uri, { folder, state });
      this.draw();
    };
    deliberation.listen({ event: update, logged: update });
    update();
  }

  private fileChanged(uri: vscode.Uri): void {
    const matters = [...this.latest.values()].some(({ folder, state }) => {
      const changed = pathIn(folder.root, uri);
      return reviewOf(state)?.open.some(({ path, rule }) => changed === path || changed === rule.path);
    });
    if (matters) this.drawSoon();
  }

  private draw(): void {
    this.inTurn(async () => {
      this.marks = (await Promise.all([...this.latest.values()].map(marksOf))).flat();
      this.diagnostics.clear();
      // Entries for the same file are merged.
      this.diagnostics.set(this.marks.map(({ uri, diagnostic }) => [uri, [diagnostic]]));
    }).catch(report);
  }

  private async dismiss({ state, conflict }: Mark): Promise<void> {
    const reason = await vscode.window.showInputBox({
      title: 'Why is this no conflict?',
      prompt: withoutLinks(
        `It goes into the decision log, and this line is not reported against ${oneLine(conflict.title)} again.`,
      ),
      validateInput: (text) => (text.trim() ? undefined : 'Give a reason.'),
    });
    if (!reason) return;
    await this.openDeliberations.change(state.id, (review) => review.dismissConflict(conflict.id, reason));
  }

  private async supersede({ folder, state, conflict }: Mark): Promise<void> {
    await this.panels.begin({ root: folder.root, ...(await supersedingStart(folder, state, conflict.id)) });
  }
}

function ruleOf({ folder, conflict: { rule } }: Pick<Mark, 'folder' | 'conflict'>): vscode.Location {
  return new vscode.Location(
    vscode.Uri.joinPath(folder.root, rule.path),
    new vscode.Range(rule.from - 1, 0, rule.to, 0),
  );
}

async function marksOf({ folder, state }: Latest): Promise<Mark[]> {
  return (await locateConflicts(folder, reviewOf(state)?.open ?? [])).map((conflict) => {
    const range = new vscode.Range(conflict.line - 1, conflict.from, conflict.line - 1, conflict.to);
    const diagnostic = new vscode.Diagnostic(range, conflictMessage(conflict), vscode.DiagnosticSeverity.Warning);
    diagnostic.source = 'Deliberate';
    diagnostic.relatedInformation = [{ location: ruleOf({ folder, conflict }), message: oneLine(conflict.rule.text) }];
    return { folder, state, conflict, diagnostic, uri: vscode.Uri.joinPath(folder.root, conflict.path) };
  });
}
