import * as vscode from 'vscode';
import { HostMessage, type PageMessage } from '../../src/render/messages';
import { EMPTY_VIEW, receive, type View } from '../../webview/view';
import { until } from '../support/until';

/** The far end of a panel, with the page's own fold and no drawing. The end-to-end tests have the real one. */
export class FakePage {
  view: View = EMPTY_VIEW;
  readonly received: HostMessage[] = [];
  closed = false;
  private readonly sent = new vscode.EventEmitter<unknown>();
  private readonly disposed = new vscode.EventEmitter<void>();

  readonly frame = {
    visible: true,
    viewColumn: vscode.ViewColumn.Two,
    webview: { onDidReceiveMessage: this.sent.event, postMessage: (data: unknown) => this.take(data) },
    onDidDispose: this.disposed.event,
    onDidChangeViewState: new vscode.EventEmitter().event,
    reveal: () => {},
    dispose: () => this.close(),
  } as unknown as vscode.WebviewPanel;

  send(message: PageMessage): void {
    this.view = { ...this.view, problem: undefined };
    this.sent.fire(message);
  }

  shows<Value>(what: string, look: (view: View) => Value): Promise<NonNullable<Value>> {
    return until(what, () => look(this.view), 20_000).catch((error: Error) => {
      throw new Error(`${error.message} ${this.view.problem ?? ''} ${this.view.state?.pause?.message ?? ''}`);
    });
  }

  /** Sends a request that must be refused, and gives the reason. */
  refusal(message: PageMessage): Promise<string> {
    this.send(message);
    return this.shows('a refusal', ({ problem }) => problem);
  }

  rests(stage: string) {
    return this.shows(`the stage ${stage}`, ({ state, status }) =>
      state?.stage === stage && !status.active ? state : undefined,
    );
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.disposed.fire();
  }

  private take(data: unknown): void {
    const message = HostMessage.parse(JSON.parse(JSON.stringify(data)));
    this.received.push(message);
    this.view = receive(this.view, message);
  }
}
