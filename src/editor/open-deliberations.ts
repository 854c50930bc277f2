import pLimit from 'p-limit';
import * as vscode from 'vscode';
import type { Deliberation } from '../app/deliberate/deliberation';
import {
  beginDeliberation,
  deleteDeliberation,
  openDeliberation,
  type HostPorts,
  type Opened,
} from '../app/history/stored';
import type { Ask } from '../domain/deliberation/brief';
import { InputError } from '../domain/fault';
import type { JobRequest } from '../domain/jobs/job';
import type { State } from '../domain/journal/state';
import type { Context } from '../domain/sources/context';
import type { HistoryStore, JournalWriter } from '../engine/ports/journal';
import { report } from './errors';
import type { EditorModels } from './models';
import { readSettings } from './settings';
import { folderAt, folderInWindow, type EditorFolder } from './workspace/folder';

const IN_ANOTHER_WINDOW = 'Another window or a terminal has this deliberation open. Close it there to continue here.';

/** The deliberations whose journals this window has locked. Each is open once, whoever holds it. */
export class OpenDeliberations {
  private readonly entries = new Map<string, { readonly opened: OpenDeliberation; readonly writer: JournalWriter }>();
  /** Opening and closing take turns, so that a lock is never asked for while it is being given up. */
  private readonly queue = pLimit(1);
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly entered = new vscode.EventEmitter<OpenDeliberation>();

  /** A deliberation was begun or deleted, started or stopped running, or was decided. */
  readonly onDidChange = this.changed.event;
  readonly onDidOpen = this.entered.event;

  constructor(
    readonly history: HistoryStore,
    private readonly models: EditorModels,
  ) {}

  get running(): OpenDeliberation[] {
    return [...this.entries.values()].map(({ opened }) => opened).filter(({ deliberation }) => deliberation.active);
  }

  begin(folder: EditorFolder, request: Ask | JobRequest, context: Context, replaces?: string): Promise<Hold> {
    return this.queue(async () => {
      const begun = await beginDeliberation(this.history, this.ports(folder), request, context, replaces);
      this.changed.fire();
      return this.enter(begun, folder);
    });
  }

  /** For when the decision log or a file may have changed from outside. */
  async refresh(): Promise<void> {
    for (const { opened } of this.entries.values()) await opened.deliberation.refresh();
  }

  /** It is read-only when this window may not change it. Opening it again looks again. */
  open(id: string): Promise<Hold> {
    return this.queue(async () => this.entries.get(id)?.opened.hold() ?? this.load(id));
  }

  /** Changes a deliberation that may have no panel. Throws if this window may not. */
  async change(id: string, work: (deliberation: Deliberation) => Promise<void>): Promise<void> {
    const hold = await this.open(id);
    await hold.opened.change(work).finally(hold.release);
  }

  /** False once it has been deleted. */
  async has(id: string): Promise<boolean> {
    return this.entries.has(id) || this.history.has(id);
  }

  async delete(id: string): Promise<void> {
    await this.queue(async () => {
      await this.close(id);
      await deleteDeliberation(this.history, id);
    });
    this.changed.fire();
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((id) => this.close(id)));
  }

  private async load(id: string): Promise<Hold> {
    const { deliberation, writer, damaged } = await openDeliberation(this.history, id, async (state) => ({
      ...this.ports(folderAt(state.folder.uri)),
      readOnly: whyReadOnly(state) !== undefined,
    }));
    const folder = folderAt(deliberation.state.folder.uri);
    if (writer) return this.enter({ deliberation, writer, damaged }, folder);
    const readOnly = whyReadOnly(deliberation.state) ?? IN_ANOTHER_WINDOW;
    return new OpenDeliberation(deliberation, folder, { readOnly, damaged }).hold();
  }

  private enter({ deliberation, writer, damaged }: Required<Opened>, folder: EditorFolder): Hold {
    const { id } = deliberation.state;
    const opened: OpenDeliberation = new OpenDeliberation(deliberation, folder, { damaged }, () => {
      // What a full disk refused is only in memory, and is stored on resuming.
      if (deliberation.state.pause?.fault === 'storage') return;
      this.queue(async () => {
        if (!opened.held && this.entries.get(id)?.opened === opened) await this.close(id);
      }).catch(report);
    });
    deliberation.listen({ logged: () => this.changed.fire(), active: () => this.changed.fire() });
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

  private ports(folder: EditorFolder): HostPorts {
    return {
      folder,
      models: () => this.models.current(),
      settings: () => readSettings(folder.root),
      shell: () => folder.shell(),
    };
  }
}

function whyReadOnly({ folder: { name, uri } }: State): string | undefined {
  if (!folderInWindow(uri)) {
    return `This deliberation belongs to the folder ${name}. Open that folder to continue with it.`;
  }
  return vscode.workspace.isTrusted
    ? undefined
    : 'This workspace is not trusted. Trust it to continue with this deliberation.';
}

/** A deliberation that is open in this window. It closes once nothing holds it: no panel, no run, no request. */
export class OpenDeliberation {
  private holds = 0;

  constructor(
    readonly deliberation: Deliberation,
    readonly folder: EditorFolder,
    readonly condition: {
      /** Why nothing can be changed, if so. */
      readonly readOnly?: string;
      /** The journal's lines that could not be read. */
      readonly damaged: readonly number[];
    },
    private readonly onIdle: () => void = () => {},
  ) {}

  get id(): string {
    return this.deliberation.state.id;
  }

  get held(): boolean {
    return this.holds > 0;
  }

  hold(): Hold {
    this.holds++;
    const release = new vscode.Disposable(() => {
      if (--this.holds === 0) this.onIdle();
    });
    return { opened: this, release: () => void release.dispose() };
  }

  /** Keeps it open until the work is done, which is how a run outlives its panel. Throws if it is read-only. */
  async change(work: (deliberation: Deliberation) => Promise<void>): Promise<void> {
    if (this.condition.readOnly) throw new InputError(this.condition.readOnly);
    const hold = this.hold();
    await work(this.deliberation).finally(hold.release);
  }
}

export interface Hold {
  readonly opened: OpenDeliberation;
  readonly release: () => void;
}
