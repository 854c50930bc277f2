import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { storageFault } from '../adapters/disk/errors';
import { InputError } from '../domain/fault';
import type { State } from '../domain/state';
import { exportMarkdown } from '../render/deliberation';
import { say } from './terminal';

/** Checked before the run, so that a wrong flag costs nothing. */
export function checkExportFile(file: string | undefined): void {
  if (file === undefined) return;
  if (!file.trim() || file === '-') throw new InputError('--export takes a file. "deliberate export ID" prints it.');
  if (existsSync(file)) throw new InputError(`${file} exists, and an export overwrites nothing. Name another file.`);
}

export async function writeExport(state: State, file: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, exportMarkdown(state), { flag: 'wx' });
  } catch (error) {
    throw storageFault(file, error);
  }
  say(`Exported to ${file}`);
}
