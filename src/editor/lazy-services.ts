import * as vscode from 'vscode';
import type { Services } from './services';

/** All that exists at activation. The rest of the extension is loaded by the first thing that needs it. */
export class LazyServices {
  /** Fires when a deliberation or a logged decision is added, changed or deleted. */
  readonly historyChanged = new vscode.EventEmitter<void>();
  private loading?: Promise<Services>;

  constructor(readonly context: vscode.ExtensionContext) {}

  get isCold(): boolean {
    return this.loading === undefined;
  }

  services(): Promise<Services> {
    this.loading ??= import('./services').then(({ assemble }) => assemble(this.context, this.historyChanged));
    return this.loading;
  }

  /** Stops whatever is running and gives up its locks. */
  async close(): Promise<void> {
    const services = await this.loading;
    await services?.openDeliberations.closeAll();
  }
}
