import * as vscode from 'vscode';
import * as z from 'zod';
import { mayDeliberate } from '../obstacle';
import { report } from '../problems';
import type { Start } from '../start';
import { AskScreen } from './ask-screen';
import { DeliberationScreen } from './deliberation-screen';
import { createFrame } from './frame';
import { restoreStart } from './kept-start';
import { Panel, type PanelServices } from './panel';

/** What the page keeps across a reload. */
const PageState = z.object({ id: z.string().optional(), start: z.unknown().optional() });

/** The window's panels. A deliberation has at most one. */
export class Panels {
  private readonly panels = new Set<Panel>();
  private readonly services: PanelServices;
  private readonly visibilityChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeVisibility = this.visibilityChanged.event;

  constructor(
    private readonly extension: vscode.Uri,
    parts: Pick<PanelServices, 'openDeliberations' | 'models' | 'virtualDocuments'>,
  ) {
    this.services = {
      ...parts,
      begin: (start) => this.begin(start),
      open: (id) => this.open(id).then(() => {}),
      seat: (panel, hold) => {
        panel.show(new DeliberationScreen(panel, hold, this.services));
      },
    };
  }

  /** The deliberation that the user is looking at. */
  get activeId(): string | undefined {
    return [...this.panels].find(({ active }) => active)?.id;
  }

  isVisible(id: string): boolean {
    return this.of(id)?.visible ?? false;
  }

  /**
   * Resolves once the first context is showing. Without a frame, it takes the place of a first screen that was left
   * untouched, as a preview tab would. A start that is refused leaves no new panel behind.
   */
  async begin(start: Start, frame?: vscode.WebviewPanel): Promise<AskScreen> {
    const vacant = frame ? undefined : [...this.panels].find((panel) => panel.vacant);
    const panel = vacant ?? this.adopt(frame ?? createFrame(this.extension));
    try {
      const screen = await AskScreen.open(panel, start, this.services);
      panel.show(screen);
      vacant?.reveal();
      return screen;
    } catch (error) {
      if (!vacant) panel.close();
      throw error;
    }
  }

  async open(id: string): Promise<Panel> {
    const hold = await this.services.openDeliberations.open(id);
    const known = this.of(id);
    if (known) {
      hold.release();
      known.reveal();
      return known;
    }
    const panel = this.adopt(createFrame(this.extension));
    this.services.seat(panel, hold);
    this.visibilityChanged.fire();
    return panel;
  }

  async restore(frame: vscode.WebviewPanel, state: unknown): Promise<void> {
    const { id, start: kept } = PageState.safeParse(state).data ?? {};
    const start = restoreStart(kept);
    // The editor restores a panel only when it is first shown, by when the history may have opened another.
    const twin = id ? this.of(id) : undefined;
    twin?.reveal();
    try {
      if (twin) frame.dispose();
      else if (id) this.services.seat(this.adopt(frame), await this.services.openDeliberations.open(id));
      else if (start && mayDeliberate()) await this.begin(start, frame);
      else frame.dispose();
    } catch (error) {
      frame.dispose();
      report(error);
    }
  }

  close(id: string): void {
    this.of(id)?.close();
  }

  private of(id: string): Panel | undefined {
    return [...this.panels].find((panel) => panel.id === id);
  }

  private adopt(frame: vscode.WebviewPanel): Panel {
    const panel = new Panel(frame, this.services.models);
    this.panels.add(panel);
    frame.onDidChangeViewState(() => this.visibilityChanged.fire());
    frame.onDidDispose(() => {
      this.panels.delete(panel);
      this.visibilityChanged.fire();
    });
    return panel;
  }
}
