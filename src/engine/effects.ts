import type * as z from 'zod';
import type { EventLog } from './event-log';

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
