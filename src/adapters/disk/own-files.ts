import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs/promises';
import { dirname } from 'node:path';
import type * as z from 'zod';
import { parseJson } from '../../util/json';
import { isMissing } from './errors';

// Deliberate's own files, outside the workspace. The history holds private code, so only their owner may read them.

export const FILE_MODE = 0o600;

export async function makeFolder(folder: string): Promise<void> {
  await fs.mkdir(folder, { recursive: true, mode: 0o700 });
}

/** Empty if there is no such folder. */
export function namesIn(folder: string): Promise<string[]> {
  return fs.readdir(folder).catch((error: unknown) => {
    if (isMissing(error)) return [];
    throw error;
  });
}

/** Undefined if the file is missing, cannot be read or has another shape. */
export async function readJson<Value>(file: string, shape: z.ZodType<Value>): Promise<Value | undefined> {
  return shape.safeParse(parseJson(await fs.readFile(file, 'utf8').catch(() => ''))).data;
}

/** Writes to `FILE.RANDOM` and renames that, so that a reader never sees half a file. Makes the folder too. */
export async function writeAtomically(file: string, text: string): Promise<void> {
  await makeFolder(dirname(file));
  const temporary = `${file}.${randomUUID()}`;
  try {
    await fs.writeFile(temporary, text, { mode: FILE_MODE });
    await fs.rename(temporary, file);
  } finally {
    await fs.rm(temporary, { force: true });
  }
}
