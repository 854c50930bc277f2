import * as vscode from 'vscode';
import { progressOf, titleOf, type State } from '../domain/journal/state';
import { shorten } from '../util/text';
import { notify } from './notifications';
import type { OpenDeliberations } from './open-deliberations';
import type { Panels } from './panel/panels';

/** Reports runs whose panel is out of sight: in the status bar while they continue, and in a notice when they end. */
export function reportUnseenRuns(openDeliberations: OpenDeliberations, panels: Panels): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('deliberate.run', vscode.StatusBarAlignment.Left);
  item.name = 'Deliberate';
  const redraw = (): void => {
    const unseen = openDeliberations.running.filter(({ id }) => !panels.isVisible(id));
    const states = unseen.map(({ deliberation }) => deliberation.state);
    draw(item, states);
  };
  return vscode.Disposable.from(
    item,
    panels.onDidChangeVisibility(redraw),
    openDeliberations.onDidChange(redraw),
    openDeliberations.onDidOpen(({ id, deliberation }) =>
      deliberation.listen({
        event: ({ type }) => type === 'phase' && redraw(),
        active: (active) => !active && !panels.isVisible(id) && announce(deliberation.state),
      }),
    ),
  );
}

function draw(item: vscode.StatusBarItem, states: readonly State[]): void {
  const [first] = states;
  if (!first) return item.hide();
  const progress = progressOf(first);
  const phase = progress ? (progress.phases.at(-1)?.title ?? 'Starting') : 'Framing';
  const label = states.length > 1 ? `${states.length} deliberations` : `Deliberating: ${shorten(phase, 30)}`;
  item.text = `$(loading~spin) ${label}`;
  item.accessibilityInformation = { label };
  // A string is shown as it is, where a MarkdownString would have links.
  item.tooltip = states.map((state) => shorten(titleOf(state), 100)).join('\n');
  item.command = { title: 'Open', command: 'deliberate.open', arguments: [first.id] };
  item.show();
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
