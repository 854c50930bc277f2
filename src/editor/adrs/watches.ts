import * as vscode from 'vscode';
import { needsReview, type CheckedAdr, type Premise } from '../../app/check/premises';
import { findingsOn } from '../../app/check/report';
import { PremiseWatcher } from '../../app/check/watcher';
import { FILE_BYTES } from '../../domain/settings';
import { inline } from '../../util/markdown';
import { logDefect } from '../log';
import { validSettings } from '../settings';
import { EditorFolder } from '../workspace/folder';
import { pathBelow, workspaceFileOf, type WorkspaceFile } from '../workspace/paths';
import { watchFiles } from '../workspace/watch-files';
import { adrFileOf } from './locate';

/** A checkout or a formatter writes many files at once. */
const SETTLE_MS = 300;

interface Watch {
  readonly root: vscode.Uri;
  readonly watcher: PremiseWatcher;
  readonly listeners: vscode.Disposable;
  touch(path: string): void;
}

/** Shows what has become of the evidence of accepted ADRs. A folder is watched from the first time that it matters. */
export class Watches implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('deliberate');
  private readonly running = new Map<string, Watch>();
  private readonly folders = vscode.workspace.onDidChangeWorkspaceFolders(({ removed }) => {
    for (const { uri } of removed) this.stop(uri.toString());
    this.publish();
  });

  constructor(private readonly onChange: () => void) {}

  /** The premises of a record that are known to need the user's review. It does not wait for a check. */
  toReviewIn({ root, path }: WorkspaceFile): Premise[] {
    const adr = this.watchOf(root)?.watcher.checked.find(({ record }) => record.path === path);
    return adr?.premises.filter(needsReview) ?? [];
  }

  /** The file watcher reports a save too, but not above the folder, and it can be turned off. */
  async saved(uri: vscode.Uri): Promise<void> {
    const file = await adrFileOf(uri);
    if (file) this.watchOf(file.root)?.touch(file.path);
  }

  async hoverAt(document: vscode.TextDocument, { line }: vscode.Position): Promise<vscode.Hover | undefined> {
    const file = workspaceFileOf(document.uri);
    const watch = file && this.watchOf(file.root);
    if (!watch) return undefined;
    await watch.watcher.ready;
    const citing = watch.watcher.restingOn(file.path, line + 1, () => document.getText().slice(0, FILE_BYTES));
    const contents = citing.map((record) => {
      const target = vscode.Uri.joinPath(file.root, record.path).toString();
      return new vscode.MarkdownString(
        `An accepted decision rests on this code: [${inline(record.title)}](<${target}>)`,
      );
    });
    return contents.length > 0 ? new vscode.Hover(contents) : undefined;
  }

  dispose(): void {
    for (const root of this.running.keys()) this.stop(root);
    this.folders.dispose();
    this.diagnostics.dispose();
  }

  /** Undefined in a workspace that is not trusted, as listing a folder runs Git. */
  private watchOf(root: vscode.Uri): Watch | undefined {
    return vscode.workspace.isTrusted ? (this.running.get(root.toString()) ?? this.start(root)) : undefined;
  }

  private start(root: vscode.Uri): Watch {
    const watcher = new PremiseWatcher(new EditorFolder(root), validSettings(root));
    const show = (check: Promise<void>): void => void check.then(() => this.publish(), logDefect);

    const touched = new Set<string>();
    let timer: NodeJS.Timeout | undefined;
    const touch = (path: string): void => {
      touched.add(path);
      timer ??= setTimeout(() => {
        timer = undefined;
        show(watcher.update([...touched]));
        touched.clear();
      }, SETTLE_MS);
    };
    const onFile = (uri: vscode.Uri): void => {
      const path = pathBelow(root, uri);
      if (!/(?:^|\/)(?:\.git|node_modules)\//.test(path)) touch(path);
    };
    const files = watchFiles(new vscode.RelativePattern(root, '**'), onFile);
    const listeners = vscode.Disposable.from(files, { dispose: () => clearTimeout(timer) });

    const watch = { root, watcher, listeners, touch };
    this.running.set(root.toString(), watch);
    show(watcher.ready);
    return watch;
  }

  private stop(root: string): void {
    this.running.get(root)?.listeners.dispose();
    this.running.delete(root);
  }

  private publish(): void {
    this.diagnostics.clear();
    for (const { root, watcher } of this.running.values()) {
      for (const adr of watcher.checked) {
        const found = diagnosticsOf(root, adr);
        if (found.length > 0) this.diagnostics.set(vscode.Uri.joinPath(root, adr.record.path), found);
      }
    }
    this.onChange();
  }
}

function diagnosticsOf(root: vscode.Uri, adr: CheckedAdr): vscode.Diagnostic[] {
  return findingsOn(adr).map(({ level, line = 1, message, related = [] }) => {
    // What cannot be checked here, as in a sparse checkout, is only information, since the code may be fine.
    const isFault = level === 'error' || adr.record.evidence?.problem;
    const severity = isFault ? vscode.DiagnosticSeverity.Warning : vscode.DiagnosticSeverity.Information;
    const range = new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER);
    const diagnostic = new vscode.Diagnostic(range, message, severity);
    diagnostic.source = 'Deliberate';
    diagnostic.relatedInformation = related.map(({ path, line: at = 1, message: words }) => {
      const location = new vscode.Location(vscode.Uri.joinPath(root, path), new vscode.Position(at - 1, 0));
      return new vscode.DiagnosticRelatedInformation(location, words);
    });
    return diagnostic;
  });
}
