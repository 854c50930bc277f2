import * as vscode from 'vscode';

const QUIET_MS = 300;
/** What ADRs and worked-through documents are written in. */
const DOCUMENT_TYPES = ['md', 'markdown', 'mdx', 'adoc', 'asciidoc', 'rst', 'txt'];

/** Reports that an ADR or a document may have changed: by an undo or a redo, or on disk. */
export function onDidChangeDocuments(onChange: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const changed = (): void => {
    clearTimeout(timer);
    timer = setTimeout(onChange, QUIET_MS);
  };
  const watcher = vscode.workspace.createFileSystemWatcher(`**/*.{${DOCUMENT_TYPES.join(',')}}`);
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(changed),
    watcher.onDidChange(changed),
    watcher.onDidDelete(changed),
    // The watcher misses the files of a folder that is deleted whole.
    vscode.workspace.onDidDeleteFiles(changed),
    // Closing a document may discard an undo that was never saved.
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === 'file' && changed()),
    vscode.workspace.onDidChangeTextDocument(({ reason }) => reason !== undefined && changed()),
    { dispose: () => clearTimeout(timer) },
  );
}
