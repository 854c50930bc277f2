import { debounce } from 'es-toolkit';
import * as vscode from 'vscode';
import { MARKUP_EXTENSIONS } from '../../domain/sources/file-kinds';

const QUIET_MS = 300;

/** Reports each file that is created, changed or deleted on disk. */
export function watchFiles(pattern: vscode.GlobPattern, onChange: (uri: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  const events = [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete];
  return vscode.Disposable.from(watcher, ...events.map((event) => event(onChange)));
}

/** Reports that an ADR or a document may have changed: by an undo or a redo, or on disk. */
export function onDidChangeDocuments(onChange: () => void): vscode.Disposable {
  const changed = debounce(onChange, QUIET_MS);
  return vscode.Disposable.from(
    watchFiles(`**/*.{${MARKUP_EXTENSIONS.join(',')},txt}`, changed),
    // The watcher misses the files of a folder that is deleted whole.
    vscode.workspace.onDidDeleteFiles(changed),
    // Closing a document may discard an undo that was never saved.
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === 'file' && changed()),
    vscode.workspace.onDidChangeTextDocument(({ reason }) => reason !== undefined && changed()),
    { dispose: changed.cancel },
  );
}
