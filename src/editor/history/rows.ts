import * as vscode from 'vscode';
import type { Summary } from '../../adapters/storage/history';
import type { LoggedDecision } from '../../domain/decision';
import { shorten } from '../notices';

// Labels and tooltips are plain strings, never Markdown: they hold a model's words.

const RECENT = new Intl.DateTimeFormat(vscode.env.language, { month: 'short', day: 'numeric' });
const EARLIER = new Intl.DateTimeFormat(vscode.env.language, { dateStyle: 'medium' });

const day = (at: number): string =>
  (new Date(at).getFullYear() === new Date().getFullYear() ? RECENT : EARLIER).format(at);

function standingOf(summary: Summary, running: boolean): { text: string; icon: string; kind: string } {
  if (summary.problem) return { text: 'Cannot be read', icon: 'warning', kind: 'unreadable' };
  if (running) return { text: 'Running', icon: 'loading~spin', kind: 'running' };
  switch (summary.stage) {
    case 'complete':
      return { text: summary.headline ?? 'Finished', icon: 'law', kind: 'complete' };
    case 'brief':
      return { text: 'Not started', icon: 'note', kind: 'brief' };
    case 'paused':
      return { text: 'Paused', icon: 'debug-pause', kind: 'resumable' };
    default:
      return { text: 'Unfinished', icon: 'debug-pause', kind: 'resumable' };
  }
}

export class DeliberationRow extends vscode.TreeItem {
  override readonly id: string;

  /** @param where Its folder's name, in a window that has several. */
  constructor(summary: Summary, running: boolean, where?: string) {
    super(shorten(summary.title, 120));
    const { text, icon, kind } = standingOf(summary, running);
    this.id = summary.id;
    this.description = [shorten(text, 60), day(summary.updatedAt), where].filter(Boolean).join(' · ');
    this.tooltip = `${shorten(summary.title, 400)}\n${summary.problem ?? this.description}`;
    this.iconPath = new vscode.ThemeIcon(icon);
    this.contextValue = kind;
    this.command = { title: 'Open', command: 'deliberate.open', arguments: [summary.id] };
  }

  get asPick(): vscode.QuickPickItem & { readonly id: string } {
    const { id, label, description } = this;
    return { id, label: label as string, description: description as string, alwaysShow: true };
  }
}

export class DecisionRow extends vscode.TreeItem {
  constructor(
    readonly decision: LoggedDecision,
    /** The folder whose log it is in. */
    readonly folderUri: string,
  ) {
    super(shorten(decision.choice, 80));
    const { question, choice, reason, deliberated, deliberation, at, path } = decision;
    const how = `${deliberated ? 'Deliberated' : 'Chosen without a debate'}, ${day(at)}`;
    this.description = shorten(question, 120);
    this.tooltip = [question, choice, reason, how, path].flatMap((line) => (line ? shorten(line, 400) : [])).join('\n');
    this.iconPath = new vscode.ThemeIcon(deliberated ? 'law' : 'check');
    this.command = { title: 'Open', command: 'deliberate.open', arguments: [deliberation] };
  }
}
