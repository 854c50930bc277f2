import * as vscode from 'vscode';
import type { DecisionInLog } from '../../app/decide/log';
import type { ListedDeliberation } from '../../app/history/list';
import { BEFORE_THE_CHANGE, logNotes } from '../../render/timeline';
import { shorten } from '../../util/text';

// Labels and tooltips are plain strings, never Markdown: they hold a model's words.

const RECENT = new Intl.DateTimeFormat(vscode.env.language, { month: 'short', day: 'numeric' });
const EARLIER = new Intl.DateTimeFormat(vscode.env.language, { dateStyle: 'medium' });

const day = (at: number): string =>
  (new Date(at).getFullYear() === new Date().getFullYear() ? RECENT : EARLIER).format(at);

function appearanceOf(summary: ListedDeliberation, byAgent: boolean): { text: string; icon: string; kind: string } {
  if (byAgent) return { text: 'From an agent', icon: 'hubot', kind: 'question' };
  if (summary.problem) return { text: 'Cannot be read', icon: 'warning', kind: 'unreadable' };
  if (summary.status === 'running') return { text: 'Running', icon: 'loading~spin', kind: 'running' };
  switch (summary.stage) {
    case 'complete':
      return { text: summary.choice ? 'Decided' : 'Finished', icon: summary.choice ? 'pass' : 'law', kind: 'complete' };
    case 'brief':
      return { text: 'Not started', icon: 'note', kind: 'brief' };
    case 'paused':
      return { text: 'Paused', icon: 'debug-pause', kind: 'resumable' };
    default:
      return { text: 'Unfinished', icon: 'debug-pause', kind: 'resumable' };
  }
}

function resultOf({ choice, predatesVerdict, headline = '' }: ListedDeliberation): string {
  if (choice === undefined) return shorten(headline, 60);
  return `${shorten(choice, 60)}${predatesVerdict ? ` (${BEFORE_THE_CHANGE})` : ''}`;
}

export class DeliberationRow extends vscode.TreeItem {
  override readonly id: string;
  readonly asPick: vscode.QuickPickItem & { readonly id: string };

  /** @param where Its folder's name, or blank where that is obvious. */
  constructor(summary: ListedDeliberation, where: string, byAgent = false) {
    const { text, icon, kind } = appearanceOf(summary, byAgent);
    // The status comes first, as a long question hides whatever follows it in a narrow side bar.
    super(`${text}: ${shorten(summary.title, 60)}`);
    const result = kind === 'complete' && resultOf(summary);
    this.id = summary.id;
    this.description = [result, day(summary.updatedAt), where].filter(Boolean).join(' · ');
    const description = `${text}${result ? ':' : ' ·'} ${this.description}`;
    this.asPick = { id: summary.id, label: shorten(summary.title, 120), description, alwaysShow: true };
    this.tooltip = `${shorten(summary.title, 400)}\n${summary.problem ?? description}`;
    this.iconPath = new vscode.ThemeIcon(icon);
    this.contextValue = kind;
    this.command = { title: 'Open', command: 'deliberate.open', arguments: [summary.id] };
  }
}

export class DecisionRow extends vscode.TreeItem {
  constructor(readonly decision: DecisionInLog) {
    super(shorten(decision.choice, 80));
    const { question, choice, reason, deliberated, deliberation, at, path } = decision;
    const how = `${deliberated ? 'Deliberated' : 'Chosen without a debate'}, ${day(at)}`;
    const notes = logNotes(decision);
    this.description = [...notes, shorten(question, 120)].join(' · ');
    const lines = [question, choice, reason, how, path, ...notes];
    this.tooltip = lines.flatMap((line) => (line ? shorten(line, 400) : [])).join('\n');
    this.iconPath = new vscode.ThemeIcon(deliberated ? 'law' : 'check');
    if (!decision.deliberationDeleted) {
      this.command = { title: 'Open', command: 'deliberate.open', arguments: [deliberation] };
    } else if (path !== undefined) {
      const file = vscode.Uri.joinPath(vscode.Uri.parse(decision.folderUri), path);
      this.command = { title: 'Open', command: 'vscode.open', arguments: [file] };
    }
  }
}
