import * as vscode from 'vscode';
import { withoutLinks } from '../notifications';

/** Shows that something is under way, with a button that aborts it. */
export async function waitFor<Result>(title: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const options = { title: withoutLinks(title), location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (_progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    return work(controller.signal);
  });
}
