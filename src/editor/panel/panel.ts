import * as vscode from 'vscode';
import { InputError } from '../../domain/fault';
import type { Models } from '../../engine/ports/model';
import { PageMessage, type HostMessage } from '../../render/messages';
import { shorten } from '../../util/text';
import { explain, report } from '../errors';
import type { EditorModels } from '../models';
import type { Hold, OpenDeliberations } from '../open-deliberations';
import type { Start } from '../start';

export type Request<Type extends PageMessage['type']> = Extract<PageMessage, { type: Type }>;

/** What a panel shows: the first screen, or a deliberation. */
export interface Screen {
  /** The deliberation's id, once there is one. */
  readonly id?: string;
  /** It holds nothing of the user's, so another may take its place. */
  readonly vacant?: boolean;
  /** Sends the page all that it needs to draw. */
  paint(): void;
  /** Whatever this throws is shown to the user. */
  handle(message: PageMessage): Promise<void>;
  dispose(): void;
}

/** What a screen can reach beyond its own panel. */
export interface PanelServices {
  readonly openDeliberations: OpenDeliberations;
  readonly models: EditorModels;
  begin(start: Start): Promise<unknown>;
  open(id: string): Promise<void>;
  /** Puts a deliberation in a panel, which takes over the hold. */
  showDeliberation(panel: Panel, hold: Hold): void;
}

/** Set by the script that starts the editor on scripted replies. */
export const BANNER = process.env.DELIBERATE_BANNER || undefined;

export const tabTitle = (title: string): string => shorten(title, 30);

/** On a first run this leads the user to a key or a model, and then returns. */
export async function requireModels(models: EditorModels): Promise<Models> {
  if (await models.ensure()) return models.current();
  throw new InputError('No model is set up, so nothing was sent. Try again to enter a key or choose a model.');
}

/** One webview: checks what its page sends and passes it to the screen that is showing. */
export class Panel {
  private current?: Screen;
  closed = false;

  constructor(
    private readonly webviewPanel: vscode.WebviewPanel,
    private readonly models: EditorModels,
  ) {
    const listening = webviewPanel.webview.onDidReceiveMessage((data: unknown) => {
      const parsed = PageMessage.safeParse(data);
      if (parsed.success) void this.request(parsed.data);
      else this.showError(new InputError('The page sent a request that cannot be read. Reload the window.'));
    });
    webviewPanel.onDidDispose(() => {
      this.closed = true;
      listening.dispose();
      this.current?.dispose();
    });
  }

  get id(): string | undefined {
    return this.current?.id;
  }

  get title(): string {
    return this.webviewPanel.title;
  }

  get vacant(): boolean {
    return this.current?.vacant ?? false;
  }

  get visible(): boolean {
    return !this.closed && this.webviewPanel.visible;
  }

  get active(): boolean {
    return !this.closed && this.webviewPanel.active;
  }

  /** Where a file opens without covering the panel. */
  get beside(): vscode.ViewColumn {
    const covered = !this.closed && this.webviewPanel.viewColumn === vscode.ViewColumn.One;
    return covered ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  }

  /** The page may have said `ready` before anyone listened, so a new screen is painted unasked. */
  show(screen: Screen): void {
    if (this.closed) return screen.dispose();
    this.current?.dispose();
    this.current = screen;
    screen.paint();
  }

  /** Never throws: a refusal goes to the page. */
  async request(message: PageMessage): Promise<void> {
    try {
      if (message.type === 'ready') this.current?.paint();
      else if (message.type === 'do' && message.action === 'chooseModel') await this.models.choose({ quietly: true });
      else if (message.type === 'do' && message.action === 'setKey') await this.models.setKey();
      else await this.current?.handle(message);
    } catch (error) {
      this.showError(error);
    }
  }

  post(message: HostMessage): void {
    if (!this.closed) void this.webviewPanel.webview.postMessage(message);
  }

  readonly showError = (error: unknown): void => {
    if (this.closed) report(error);
    else this.post({ type: 'problem', text: explain(error) });
  };

  setTitle(title: string): void {
    if (!this.closed) this.webviewPanel.title = tabTitle(title);
  }

  reveal(): void {
    if (!this.closed) this.webviewPanel.reveal();
  }

  close(): void {
    this.webviewPanel.dispose();
  }
}
