import * as vscode from 'vscode';
import { progressOf, titleOf, type State } from '../domain/journal/state';
import { notify, shorten } from './notifications';
import type { OpenDeliberations } from './open-deliberations';
import type { Panels } from './panel/panels';

/** Speaks for runs whose panel is out of sight: in the status bar while they continue, and in a notice when they end. */
export class RunStatusBar {
  private readonly item = vscode.window.createStatusBarItem('deliberate.run', vscode.StatusBarAlignment.Left);
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly openDeliberations: OpenDeliberations,
    private readonly panels: Panels,
  ) {
    this.item.name = 'Deliberate';
    this.subscriptions = vscode.Disposable.from(
      this.item,
      panels.onDidChangeVisibility(() => this.draw()),
      openDeliberations.onDidChange(() => this.draw()),
      openDeliberations.onDidRecord(({ event }) => event.type === 'phase' && this.draw()),
      openDeliberations.onDidEndRun(({ id, deliberation }) => panels.isVisible(id) || announce(deliberation.state)),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private draw(): void {
    const unseen = this.openDeliberations.running.filter(({ id }) => !this.panels.isVisible(id));
    const states = unseen.map(({ deliberation }) => deliberation.state);
    const [first] = states;
    if (!first) return this.item.hide();
    const progress = progressOf(first);
    const phase = progress ? (progress.phases.at(-1)?.title ?? 'Starting') : 'Framing';
    const label = states.length > 1 ? `${states.length} deliberations` : `Deliberating: ${shorten(phase, 30)}`;
    this.item.text = `$(loading~spin) ${label}`;
    this.item.accessibilityInformation = { label };
    // A string is shown as it is, where a MarkdownString would have links.
    this.item.tooltip = states.map((state) => shorten(titleOf(state), 100)).join('\n');
    this.item.command = { title: 'Open', command: 'deliberate.open', arguments: [first.id] };
    this.item.show();
  }
}

function announce(state: State): void {
  const title = `"${shorten(titleOf(state), 80)}"`;
  const open = { title: 'Open', command: 'deliberate.open', arguments: [state.id] };
  const { stage, pause, verdict } = state;
  if (stage === 'brief') notify('information', `The brief for ${title} is ready.`, open);
  else if (stage === 'complete') {
    notify('information', `${title} is finished${verdict ? `: ${shorten(verdict.headline, 80)}` : '.'}`, open);
  } else if (pause && pause.cause !== 'stopped') {
    notify(pause.cause === 'question' ? 'information' : 'warning', `${title} needs you. ${pause.message}`, open);
  }
}
