import assert from 'node:assert/strict';
import { Deliberation } from '../../src/app/deliberate/deliberation';
import type { Ports } from '../../src/app/deliberate/ports';
import type { LoggedDecision } from '../../src/domain/decisions/decision';
import type { Ask, Brief } from '../../src/domain/deliberation/brief';
import { InputError } from '../../src/domain/fault';
import type { DocumentRequest } from '../../src/domain/jobs/agenda';
import { JournalEvent } from '../../src/domain/journal/events';
import { foldAll } from '../../src/domain/journal/state';
import { summaryOf } from '../../src/domain/journal/summary';
import { DEFAULT_SETTINGS, type Settings } from '../../src/domain/settings';
import type { HistoryStore } from '../../src/engine/ports/journal';
import type { Models } from '../../src/engine/ports/model';
import { gather } from '../../src/evidence/gather';
import { memoryFolder } from './memory-folder';
import { ScriptedModel, type Heard, type Script } from './scripted';

export const FILES = {
  'package.json': '{ "name": "parcels", "description": "Tracks parcels for small shops" }\n',
  'README.md': '# Parcels\n\nOne Postgres database holds every parcel and every delivery.\n',
  'src/queue.js':
    "export const POLL_MS = 500;\n\n// The queue is a table, so a scan and its delivery commit together.\nexport const next = () => db.query('select * from deliveries');\n",
};

/** A quote that is in `FILES`, and one that is not. */
export const FOUND = { path: 'src/queue.js', line: 3, text: 'a scan and its delivery commit together' };
export const INVENTED = { path: 'src/queue.js', line: 3, text: 'the queue handles a million jobs a second' };

interface Options {
  files?: Record<string, string>;
  ask?: Partial<Ask & DocumentRequest>;
  settings?: Partial<Settings>;
  script?: Script | Script[];
  /** In place of the scripted ones. */
  models?: Models;
  id?: string;
  /** For deliberations that share a log. */
  log?: LoggedDecision[];
}

/** A deliberation over a folder in memory, with scripted models and a journal that is a list. */
export async function rig(options: Options = {}) {
  const folder = memoryFolder(options.files ?? FILES);
  const heard: Heard[] = [];
  const scripts = [options.script ?? []].flat();
  const scripted = (tier: string) => new ScriptedModel(`scripted-${tier}`, heard, scripts);
  const models = { strong: scripted('strong'), middle: scripted('middle'), fast: scripted('fast') };
  const settings = { ...DEFAULT_SETTINGS, ...options.settings };
  const journal: JournalEvent[] = [];
  const log = options.log ?? [];
  const waits: number[] = [];
  const ports: Ports = {
    folder,
    // As on disk, only what survives JSON and the format's own check comes back.
    journal: { append: async (event) => void journal.push(JournalEvent.parse(JSON.parse(JSON.stringify(event)))) },
    log: { entries: async () => log, record: async (decision) => void log.push(JSON.parse(JSON.stringify(decision))) },
    models: async () => options.models ?? models,
    settings: () => settings,
    sleep: async (ms) => void waits.push(ms),
  };

  const ask = {
    question: 'Should the queue stay in Postgres?',
    options: ['Keep Postgres', 'Move to SQS'],
    protocol: 'court',
    setup: {},
    ...options.ask,
  };
  const chosen = [ask.document ?? ask.draft?.path ?? [], folder.files.has(FOUND.path) ? FOUND.path : []].flat();
  const context = await gather(folder, {
    ...ask,
    draft: ask.draft?.path,
    files: chosen.map((path) => ({ path })),
    tokens: settings.contextTokens,
  });

  const made = {
    deliberation: await Deliberation.begin(ports, options.id ?? 'test-run', ask, context),
    folder,
    heard,
    scripts,
    models,
    settings,
    journal,
    log,
    waits,
    ports,
    get state() {
      return made.deliberation.state;
    },
    get verdict() {
      assert.equal(made.state.stage, 'complete', made.state.pause?.message);
      return made.state.verdict!;
    },
    /** The requests for one kind of reply. */
    asked: (kind: string) => heard.filter((request) => request.kind === kind),
    /** Frames, and starts with the proposed brief as changed by `edit`. */
    async run(edit: Partial<Brief> = {}) {
      await made.deliberation.resume();
      if (made.state.stage === 'brief') await made.deliberation.start({ ...made.state.brief!, ...edit });
      return made;
    },
    /** As after a crash: only the journal's first events are left. */
    async reopen(events = journal.length) {
      journal.length = events;
      made.deliberation = await Deliberation.reopen(ports, [...journal]);
      return made;
    },
  };
  return made;
}

export const ran = async (options: Options = {}) => (await rig(options)).run();

/** A rig's journal and log as a history to read. Emptying the journal deletes the deliberation. */
export function historyOf({ journal, ports }: Awaited<ReturnType<typeof rig>>): HistoryStore {
  const has = async (id: string) => journal.length > 0 && foldAll(journal).id === id;
  const readOnly = () => Promise.reject(new Error('This history is for reading.'));
  return {
    has,
    read: async (id) =>
      (await has(id)) ? { events: [...journal], damaged: [] } : Promise.reject(new InputError('Gone.')),
    isOpen: async () => false,
    list: async () => (journal.length > 0 ? [summaryOf(foldAll(journal).id, foldAll(journal))] : []),
    log: () => ports.log,
    foldersWithLog: async () => [ports.folder.uri],
    create: readOnly,
    open: readOnly,
    delete: readOnly,
  };
}
