import * as vscode from 'vscode';

/** A button on a notification, and the command behind it. */
export interface NoticeAction {
  readonly title: string;
  readonly command: string;
  readonly arguments?: readonly unknown[];
}

const SHOW = {
  information: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** Notifications and input prompts turn `[label](command:…)` into a link, and know no escape for it. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

/** Pickers and lenses draw `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u2060(');
}

/** Shows text from anywhere as plain text. It does not wait for an answer, which may never come. */
export function notify(level: keyof typeof SHOW, text: string, ...actions: NoticeAction[]): void {
  void SHOW[level](withoutLinks(text), ...actions).then(
    (action) => action && vscode.commands.executeCommand(action.command, ...(action.arguments ?? [])),
  );
}

/** Shows that something is under way, with a button that aborts it. */
export async function waitFor<Result>(title: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const options = { title: withoutLinks(title), location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (_progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    return work(controller.signal);
  });
}

/** Asks in a dialog that blocks the window. True if the user pressed the button. */
export async function askToConfirm(question: string, button: string, detail?: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, button)) !== undefined;
}
