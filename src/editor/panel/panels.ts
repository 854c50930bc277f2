import * as vscode from 'vscode';
import * as z from 'zod';
import { waitingQuestion } from '../../app/agents/questions';
import { titleOf } from '../../domain/journal/state';
import { report } from '../errors';
import type { EditorModels } from '../models';
import type { OpenDeliberations } from '../open-deliberations';
import type { Start } from '../start';
import { mayDeliberate } from '../workspace/preconditions';
import { AskScreen } from './ask-screen';
import { DeliberationScreen } from './deliberation-screen';
import { Panel, tabTitle, type PanelServices } from './panel';
import { restoreStart } from './saved-state';
import { createPanel, showTab, tabsTitled } from './webview-panel';

/** While a window is still starting, the editor takes seconds to hand a tab over. */
const RESTORE_MS = 20_000;

/** What the page keeps across a reload. */
const PageState = z.object({ id: z.string().optional(), start: z.unknown().optional() });

/** The window's panels. A deliberation has at most one. */
export class Panels {
  private readonly panels = new Set<Panel>();
  private readonly services: PanelServices;
  private readonly visibilityChanged = new vscode.EventEmitter<void>();
  private readonly restored = new vscode.EventEmitter<void>();
  readonly onDidChangeVisibility = this.visibilityChanged.event;

  constructor(
    private readonly extension: vscode.Uri,
    openDeliberations: OpenDeliberations,
    models: EditorModels,
  ) {
    this.services = {
      openDeliberations,
      models,
      begin: (start) => this.begin(start),
      open: (id) => this.open(id).then(() => {}),
      showDeliberation: (panel, hold) => panel.show(new DeliberationScreen(panel, hold, this.services)),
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
   * Resolves once the first context is showing. Given no panel, it takes the place of a first screen that was left
   * untouched, as a preview tab would. A start that is refused leaves no new panel behind.
   */
  async begin(start: Start, webviewPanel?: vscode.WebviewPanel): Promise<AskScreen> {
    const vacant = webviewPanel ? undefined : [...this.panels].find((panel) => panel.vacant);
    const screen = await this.showStart(vacant ?? this.adopt(webviewPanel ?? createPanel(this.extension)), start);
    vacant?.reveal();
    return screen;
  }

  async open(id: string): Promise<Panel> {
    const hold = await this.services.openDeliberations.open(id);
    const { deliberation, folder, condition } = hold.opened;
    const question =
      !condition.readOnly &&
      (await waitingQuestion(this.services.openDeliberations.history.shares, deliberation.state));
    if (!this.of(id)) await this.wake(id, tabTitle(titleOf(deliberation.state)));
    const known = this.of(id);
    if (known) {
      hold.release();
      known.reveal();
      return known;
    }
    const panel = this.adopt(createPanel(this.extension));
    if (question) {
      hold.release();
      await this.showStart(panel, { ...question, root: folder.root, replaces: id });
    } else this.services.showDeliberation(panel, hold);
    this.visibilityChanged.fire();
    return panel;
  }

  async restore(webviewPanel: vscode.WebviewPanel, state: unknown): Promise<void> {
    const { id, start: kept } = PageState.safeParse(state).data ?? {};
    const start = restoreStart(kept);
    try {
      if (id) await this.restoreDeliberation(webviewPanel, id);
      else if (start && mayDeliberate()) await this.begin(start, webviewPanel);
      else webviewPanel.dispose();
    } catch (error) {
      webviewPanel.dispose();
      report(error);
    } finally {
      this.restored.fire();
    }
  }

  close(id: string): void {
    this.of(id)?.close();
  }

  private async showStart(panel: Panel, start: Start): Promise<AskScreen> {
    try {
      const screen = await AskScreen.open(panel, start, this.services);
      panel.show(screen);
      return screen;
    } catch (error) {
      if (!panel.vacant) panel.close();
      throw error;
    }
  }

  private async restoreDeliberation(webviewPanel: vscode.WebviewPanel, id: string): Promise<void> {
    const panel = this.adopt(webviewPanel);
    const hold = await this.services.openDeliberations.open(id);
    // Looked for only now, as another panel may have opened it in the meantime.
    const twin = this.of(id);
    if (!twin) return this.services.showDeliberation(panel, hold);
    hold.release();
    webviewPanel.dispose();
    twin.reveal();
  }

  /** After a reload a tab is restored only when it is shown, and until then its title is all that is known of it. */
  private async wake(id: string, title: string): Promise<void> {
    const tabs = tabsTitled(title);
    const awake = [...this.panels].filter((panel) => panel.id && panel.title === title).length;
    for (const tab of tabs.length > awake ? tabs : []) {
      const restored = new Promise<void>((resolve) => {
        const listening = this.restored.event(resolve);
        setTimeout(() => resolve(listening.dispose() as void), RESTORE_MS);
      });
      await showTab(tab);
      const isAwake = [...this.panels].some((panel) => panel.id && panel.active && panel.title === title);
      if (!isAwake) await restored;
      if (this.of(id)) return;
    }
  }

  private of(id: string): Panel | undefined {
    return [...this.panels].find((panel) => panel.id === id);
  }

  private adopt(webviewPanel: vscode.WebviewPanel): Panel {
    const panel = new Panel(webviewPanel, this.services.models);
    this.panels.add(panel);
    webviewPanel.onDidChangeViewState(() => this.visibilityChanged.fire());
    webviewPanel.onDidDispose(() => {
      this.panels.delete(panel);
      this.visibilityChanged.fire();
    });
    return panel;
  }
}
