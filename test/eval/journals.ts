import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { History } from '../../src/adapters/storage/history';
import { Deliberation } from '../../src/app/deliberate/deliberation';
import type { Ports } from '../../src/app/deliberate/ports';
import type { Ask } from '../../src/domain/deliberation/brief';
import { InputError } from '../../src/domain/fault';
import type { JobRequest } from '../../src/domain/jobs/job';
import type { JournalEvent } from '../../src/domain/journal/events';
import type { Settings } from '../../src/domain/settings';
import type { Context } from '../../src/domain/sources/context';
import type { Folder } from '../../src/engine/ports/folder';
import type { Models } from '../../src/engine/ports/model';
import { hash } from '../../src/util/hash';

/** What every trial of an evaluation shares. */
export interface Setup {
  readonly models: Models;
  readonly settings: Settings;
  /** Where the journals go. They are all the state there is: a trial that has one continues from it. */
  readonly dir: string;
  readonly signal: AbortSignal;
}

interface Start {
  readonly name: string;
  readonly folder: Folder;
  readonly request: Ask | JobRequest;
  readonly context: Context;
}

/** Lends the ports and the events of a trial's journal, which is begun if need be. */
export async function withJournal<Result>(
  { models, settings, dir }: Setup,
  { name, folder, request, context }: Start,
  use: (ports: Ports, events: JournalEvent[]) => Promise<Result>,
): Promise<Result> {
  const files = await Promise.all((await folder.list()).map((path) => folder.read(path)));
  const cast = Object.values(models).map(({ provider, id }) => [provider, id]);
  // A changed model, setting, case or context begins a new journal, so results never mix.
  const version = hash(JSON.stringify([cast, { ...settings, spendCap: 0 }, request, files, context]));
  const id = `${name}-${version.slice(0, 8)}`;
  const history = new History(dir);
  const { writer, events } = existsSync(join(dir, `${id}.jsonl`))
    ? await history.open(id)
    : { writer: await history.create(id), events: undefined };
  if (!writer) throw new InputError(`Another evaluation is writing to ${dir}. Wait for it, or give another --out.`);
  try {
    const ports: Ports = {
      folder,
      journal: writer,
      log: history.log(folder.uri),
      models: async () => models,
      settings: () => settings,
    };
    return await use(ports, events ?? [...(await Deliberation.begin(ports, id, request, context)).events]);
  } finally {
    await writer.close();
  }
}
