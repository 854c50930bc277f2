import { constants } from 'node:fs';
import { open, truncate } from 'node:fs/promises';
import * as z from 'zod';
import { InputError } from '../../domain/fault';
import { parseJson } from '../../util/json';
import { pacer } from '../../util/pace';

const NEWLINE = 0x0a;

/** A file of JSON lines whose first line gives the format's version. */
export interface LineFormat<Entry> {
  readonly version: number;
  readonly entry: z.ZodType<Entry>;
  /** Turns a line of a file that an earlier version began into entries of this one. */
  readonly migrate?: (line: unknown) => unknown[];
}

export interface Lines<Entry> {
  readonly entries: Entry[];
  /** The numbers of the lines that could not be read. A torn last line is not among them: it was never stored. */
  readonly damaged: number[];
  readonly end: End;
}

/** Where the next line goes. */
export interface End {
  readonly offset: number;
  /** The last line is whole but for its line break. */
  readonly midLine?: boolean;
  /** Part of a line may follow. */
  readonly torn?: boolean;
}

const Versioned = z.object({ version: z.int().min(1) });

/**
 * Throws an `InputError` for a newer version, or where the first line does not say which it is.
 * @param label What to call the file in a message.
 */
export async function parseLines<Entry>(
  bytes: Buffer,
  format: LineFormat<Entry>,
  label: string,
): Promise<Lines<Entry>> {
  const entries: Entry[] = [];
  const damaged: number[] = [];
  const pace = pacer();
  let end: End = { offset: 0 };
  let migrate: LineFormat<Entry>['migrate'];
  for (let number = 1; end.offset < bytes.length; number++) {
    const newline = bytes.indexOf(NEWLINE, end.offset);
    const next = { offset: newline + 1 || bytes.length, midLine: newline < 0 };
    const text = bytes.toString('utf8', end.offset, next.offset).trim();
    const value = text ? parseJson(text) : undefined;
    if (value === undefined && next.midLine) break;
    end = next;
    if (!text) continue;

    if (entries.length === 0 && formatVersion(value, format.version, label) < format.version) migrate = format.migrate;
    const parsed = (migrate?.(value) ?? [value]).map((entry) => format.entry.safeParse(entry));
    if (parsed.every((entry) => entry.success)) entries.push(...parsed.map(({ data }) => data));
    else if (entries.length === 0) throw damagedHeader(label);
    else damaged.push(number);
    await pace();
  }
  return { entries, damaged, end: { ...end, torn: end.offset < bytes.length } };
}

/** Undefined if it is not JSON. */
export function firstLine(bytes: Buffer): unknown {
  return parseJson(bytes.toString('utf8', 0, Math.max(bytes.indexOf(NEWLINE), 0)).trim());
}

function formatVersion(first: unknown, known: number, label: string): number {
  const version = Versioned.safeParse(first).data?.version;
  if (version === undefined) throw damagedHeader(label);
  if (version > known) {
    throw new InputError(
      `${label} was written by a newer version of Deliberate (format ${version}; this one reads ${known}). Update Deliberate to open it. The file is unchanged.`,
    );
  }
  return version;
}

const damagedHeader = (label: string): InputError =>
  new InputError(
    `The first line of ${label} is damaged, so its format is unknown. Restore the file from a backup, or delete it.`,
  );

/**
 * Writes values at `end`, first cutting whatever a crash or a full disk left after it. Only for the lock's holder.
 * @param durable Waits until they would survive a power cut.
 */
export async function appendLines(file: string, end: End, values: readonly unknown[], durable: boolean): Promise<End> {
  const bytes = Buffer.from((end.midLine ? '\n' : '') + values.map((value) => `${JSON.stringify(value)}\n`).join(''));
  if (end.torn) await truncate(file, end.offset);
  // Without O_CREAT, so that a file that was deleted does not come back with no first line.
  const handle = await open(file, constants.O_WRONLY | constants.O_APPEND);
  try {
    await handle.appendFile(bytes);
    if (durable) await handle.datasync();
  } finally {
    await handle.close();
  }
  return { offset: end.offset + bytes.length };
}
