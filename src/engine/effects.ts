import type * as z from 'zod';
import type { EventOf } from '../domain/journal/events';
import { allSegments } from '../domain/journal/segments';
import { hash } from '../util/hash';
import type { EventLog } from './event-log';
import type { Folder } from './ports/folder';

/** Reads something from outside once, so that a resumed run sees the same. After a crash, `read` may run again. */
export async function observe<Value>(
  eventLog: EventLog,
  key: string,
  schema: z.ZodType<Value>,
  read: () => Value | Promise<Value>,
): Promise<Value> {
  const known = eventLog.last('step', key);
  if (known) return schema.parse(known.value);
  const value = await read();
  await eventLog.append({ type: 'step', key, value });
  return value;
}

/**
 * Does something that must not happen twice. The intent is stored before it acts, and the result after.
 * @returns Undefined if an earlier attempt was cut off between the two. It may have acted, so it is not repeated.
 */
export async function perform<Value>(
  eventLog: EventLog,
  key: string,
  schema: z.ZodType<Value>,
  act: () => Promise<Value>,
): Promise<Value | undefined> {
  if (!eventLog.last('step', key)) {
    if (eventLog.last('intent', key)) return undefined;
    await eventLog.append({ type: 'intent', key });
  }
  return observe(eventLog, key, schema, act);
}

const RECORD = 'record';

const MOST_NAMES_TRIED = 500;

/** Journals the intent, writes, then journals that it is done, so that a crash between leaves no second copy. */
export async function journalWrite(
  eventLog: EventLog,
  { text, ...file }: Pick<EventOf<'writing'>, 'key' | 'path' | 'adr'> & { readonly text: string },
  write: () => Promise<boolean>,
): Promise<boolean> {
  const entry = { ...file, hash: hash(text) };
  await eventLog.append({ type: 'writing', ...entry });
  const written = await write();
  if (written) await eventLog.append({ type: 'written', ...entry });
  return written;
}

/** Completes the journal of a write that a crash cut off after the file was made. */
export async function reconcile(eventLog: EventLog, folder: Folder, key: string): Promise<void> {
  const intent = eventLog.last('writing', key);
  if (!intent || eventLog.last('written', key)?.hash === intent.hash) return;
  const file = await folder.read(intent.path, { saved: true });
  if ('text' in file && hash(file.text) === intent.hash) {
    await eventLog.append({ ...intent, type: 'written' });
  }
}

/** Writes a run's record over its own earlier one if nobody has edited that, and otherwise under a free name. */
export async function writeRecord(eventLog: EventLog, folder: Folder, path: string, text: string): Promise<void> {
  // A result that has been given stays as it is, so an amended run has a record of its own.
  const results = allSegments(eventLog.state).filter(({ verdict }) => verdict).length;
  const key = results === 0 ? RECORD : `${RECORD}-${results + 1}`;
  await reconcile(eventLog, folder, key);
  const own = eventLog.last('written', key);
  if (own?.hash === hash(text)) return;
  const current = own && (await folder.read(own.path));
  if (own && current && 'text' in current && hash(current.text) === own.hash) {
    const replace = (): Promise<boolean> => folder.replace(own.path, current.text, text);
    if (await journalWrite(eventLog, { key, path: own.path, text }, replace)) return;
  }

  for (let number = 1; number <= MOST_NAMES_TRIED; number++) {
    const name = number === 1 ? path : path.replace(/(\.\w+)?$/, `-${number}$&`);
    const taken = await folder.read(name);
    if ('problem' in taken && taken.problem === 'outside') throw new Error('the path leads out of the workspace');
    const free = 'problem' in taken && taken.problem === 'missing';
    if (free && (await journalWrite(eventLog, { key, path: name, text }, () => folder.create(name, text)))) return;
  }
  throw new Error('no free name was found');
}
