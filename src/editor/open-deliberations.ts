import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { shellIn } from '../adapters/shell';
import { pathWithin } from '../adapters/storage/folder-uri';
import type { History, JournalWriter } from '../adapters/storage/history';
import { newId } from '../app/deliberate/ask';
import { Deliberation, type Ports } from '../app/deliberate/deliberation';
import type { Ask } from '../domain/brief';
import type { Context } from '../domain/context';
import type { JournalEvent } from '../domain/events';
import { foldAll } from '../domain/state';
import type { Journal } from '../engine/ports/journal';
import { EditorFolder } from './folder';
import type { EditorModels } from './models';
import { OpenDeliberation, type Hold } from './open-deliberation';
import { report } from './problems';
import { readSettings } from './settings';

const IN_ANOTHER_WINDOW = 'Another window or a terminal has this deliberation open. Close it there to continue here.';
/** Reopening may complete a write that a crash cut short. A reader sees that, and leaves storing it to the writer. */
const UNWRITTEN: Journal = { append: async () => {} };

/** The deliberations whose journals this window has locked. Each is open once, whoever holds it. */
export class OpenDeliberations {
  private readonly entries = new Map<string, { readonly opened: OpenDeliberation; readonly writer: JournalWriter }>();
  /** Opening and closing take turns, so that a lock is never asked for while it is being given up. */
  private readonly queue = pLimit(1);
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly recorded = new vscode.EventEmitter<{ id: string; event: JournalEvent }>();
  private readonly entered = new vscode.EventEmitter<OpenDeliberation>();
  private readonly runEnded = new vscode.EventEmitter<OpenDeliberation>();

  /** A deliberation was begun or deleted, started or stopped running, or was decided. */
  readonly onDidChange = this.changed.event;
  readonly onDidRecord = this.recorded.event;
  readonly onDidOpen = this.entered.event;
  readonly onDidEndRun = this.runEnded.event;

  constructor(
    private readonly history: History,
    private readonly models: EditorModels,
  ) {}

  get running(): OpenDeliberation[] {
    return [...this.entries.values()].map(({ opened }) => opened).filter(({ deliberation }) => deliberation.active);
  }

  begin(folder: EditorFolder, ask: Ask, context: Context): Promise<Hold> {
    return this.queue(async () => {
      const id = newId();
      const writer = await this.history.create(id);
      try {
        const deliberation = await Deliberation.begin(this.ports(folder, writer), id, ask, context);
        this.changed.fire();
        return this.enter(deliberation, folder, writer, []);
      } catch (error) {
        await writer.close();
        await this.history.delete(id);
        throw error;
      }
    });
  }

  /** It is read-only when this window may not change it. Opening it again looks again. */
  open(id: string): Promise<Hold> {
    return this.queue(async () => this.entries.get(id)?.opened.hold() ?? this.load(id));
  }

  /** False once it has been deleted. */
  async has(id: string): Promise<boolean> {
    return this.entries.has(id) || this.history.has(id);
  }

  async delete(id: string): Promise<void> {
    await this.queue(async () => {
      await this.close(id);
      await this.history.delete(id);
    });
    this.changed.fire();
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((id) => this.close(id)));
  }

  private async load(id: string): Promise<Hold> {
    const { events, damaged, writer } = await this.history.open(id);
    try {
      const home = foldAll(events.slice(0, 1)).folder;
      const open = folderInWindow(home.uri);
      const folder = open ?? new EditorFolder(vscode.Uri.parse(home.uri));
      const barred = !open
        ? `This deliberation belongs to the folder ${home.name}. Open that folder to continue with it.`
        : !vscode.workspace.isTrusted && 'This workspace is not trusted. Trust it to continue with this deliberation.';
      if (writer && !barred) {
        return this.enter(await Deliberation.reopen(this.ports(folder, writer), events), folder, writer, damaged);
      }
      await writer?.close();
      const readOnly = barred || IN_ANOTHER_WINDOW;
      const deliberation = await Deliberation.reopen(this.ports(folder, UNWRITTEN), events);
      return new OpenDeliberation(deliberation, folder, { readOnly, damaged }).hold();
    } catch (error) {
      await writer?.close();
      throw error;
    }
  }

  private enter(deliberation: Deliberation, folder: EditorFolder, writer: JournalWriter, damaged: number[]): Hold {
    const { id } = deliberation.state;
    const opened: OpenDeliberation = new OpenDeliberation(deliberation, folder, { damaged }, () => {
      // What a full disk refused is only in memory, and is stored on resuming.
      if (deliberation.state.pause?.fault === 'storage') return;
      this.queue(async () => {
        if (!opened.held && this.entries.get(id)?.opened === opened) await this.close(id);
      }).catch(report);
    });
    deliberation.listen({
      event: (event) => this.recorded.fire({ id, event }),
      active: (active) => {
        this.changed.fire();
        if (!active) this.runEnded.fire(opened);
      },
    });
    this.entries.set(id, { opened, writer });
    this.entered.fire(opened);
    return opened.hold();
  }

  private async close(id: string): Promise<void> {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.entries.delete(id);
    try {
      if (entry.opened.deliberation.active) await entry.opened.deliberation.stop();
    } finally {
      await entry.writer.close();
    }
  }

  private ports(folder: EditorFolder, journal: Journal): Ports {
    const log = this.history.log(folder.uri);
    return {
      folder,
      journal,
      log: { entries: () => log.entries(), record: (decision) => log.record(decision).then(() => this.changed.fire()) },
      models: () => this.models.current(),
      settings: () => readSettings(folder.root),
      shell: () => (vscode.workspace.isTrusted ? shellIn(folder.root.fsPath) : undefined),
    };
  }
}

/** The folder as this window reaches it. A deliberation from the terminal may have begun below one of the window's. */
function folderInWindow(folderUri: string): EditorFolder | undefined {
  for (const { uri, root } of EditorFolder.all()) {
    const path = pathWithin(uri, folderUri);
    if (path !== undefined) return new EditorFolder(vscode.Uri.joinPath(root, path));
  }
  return undefined;
}
