import * as vscode from 'vscode';
import { describe, locate, Tracker } from '../../adr/evidence/drift';
import { DriftWatcher, type AdrDrift } from '../../adr/evidence/drift-watcher';
import { FILE_BYTES } from '../../domain/settings';
import { inline } from '../../util/markdown';
import { EditorFolder } from '../folder';
import { logDefect } from '../log';
import { placeOf } from '../places';
import { readSettings } from '../settings';

export const SEARCH_MS = 20_000;
/** A checkout or a formatter writes many files at once. */
const SETTLE_MS = 300;

interface Watch {
  readonly watcher: DriftWatcher;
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

  /** How many of a record's exhibits are known to have changed. It does not wait for a check. */
  changedIn(uri: vscode.Uri): number {
    const path = placeOf(uri)?.path;
    const findings = this.watchOf(uri)?.watcher.drifts.find(({ record }) => record.path === path)?.findings ?? [];
    return findings.filter(({ state }) => state === 'changed').length;
  }

  /** The file watcher reports a save too, but it can be turned off for a folder. */
  saved(uri: vscode.Uri): void {
    this.watchOf(uri)?.touch(placeOf(uri)?.path ?? '');
  }

  async hoverAt(document: vscode.TextDocument, { line }: vscode.Position): Promise<vscode.Hover | undefined> {
    const place = placeOf(document.uri);
    const watch = this.watchOf(document.uri);
    if (!place || !watch) return undefined;
    await watch.watcher.ready;
    // The document may have unsaved edits, so the lines are found anew.
    const citing = watch.watcher.drifts.filter(({ findings }) =>
      findings.some(({ now }) => {
        const text = now?.path === place.path ? document.getText() : '';
        const found = now && text.length <= FILE_BYTES ? locate(now, place.path, text) : undefined;
        return found !== undefined && found.from <= line + 1 && line + 1 <= found.to;
      }),
    );
    const contents = citing.map(({ record }) => {
      const target = vscode.Uri.joinPath(place.root, record.path).toString();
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
  private watchOf(uri: vscode.Uri): Watch | undefined {
    const root = vscode.workspace.isTrusted ? placeOf(uri)?.root : undefined;
    return root && (this.running.get(root.toString()) ?? this.start(root));
  }

  private start(root: vscode.Uri): Watch {
    const folder = new EditorFolder(root);
    const watcher = new DriftWatcher(folder, new Tracker(folder, SEARCH_MS, recordPlaces(root)));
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
      const path = uri.path.slice(root.path.length).replace(/^\//, '');
      if (!/(?:^|\/)(?:\.git|node_modules)\//.test(path)) touch(path);
    };
    const files = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(root, '**'));
    const events = [files.onDidChange(onFile), files.onDidCreate(onFile), files.onDidDelete(onFile)];
    const listeners = vscode.Disposable.from(files, ...events, { dispose: () => clearTimeout(timer) });

    const watch = { watcher, listeners, touch };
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
    for (const [root, { watcher }] of this.running) {
      for (const standing of watcher.drifts) {
        const found = diagnosticsOf(vscode.Uri.parse(root), standing);
        if (found.length > 0) {
          this.diagnostics.set(vscode.Uri.joinPath(vscode.Uri.parse(root), standing.record.path), found);
        }
      }
    }
    this.onChange();
  }
}

/** A wrong setting is reported when a deliberation starts. It need not stop a check in the background. */
export function recordPlaces(root: vscode.Uri): ReturnType<typeof readSettings> | undefined {
  try {
    return readSettings(root);
  } catch {
    return undefined;
  }
}

function diagnosticsOf(root: vscode.Uri, { record, findings }: AdrDrift): vscode.Diagnostic[] {
  const at = (line: number, message: string): vscode.Diagnostic => {
    const diagnostic = new vscode.Diagnostic(
      new vscode.Range(line, 0, line, Number.MAX_SAFE_INTEGER),
      message,
      vscode.DiagnosticSeverity.Warning,
    );
    diagnostic.source = 'Deliberate';
    return diagnostic;
  };
  if (record.evidence?.problem) return [at(record.evidence.start, record.evidence.problem)];
  return findings
    .filter(({ state }) => state === 'changed')
    .map((finding) => {
      const { path, from } = finding.exhibit;
      const diagnostic = at(record.titleLine, describe(finding));
      const location = new vscode.Location(vscode.Uri.joinPath(root, path), new vscode.Position(from - 1, 0));
      diagnostic.relatedInformation = [new vscode.DiagnosticRelatedInformation(location, 'Where it stood')];
      return diagnostic;
    });
}
