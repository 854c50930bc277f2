import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../domain/fault';
import { hash } from '../../util/hash';
import { Lock } from '../storage/lock';

/** About 20 seconds of waiting. */
const TRIES = 1000;

/** Runs `work` while no other window or terminal of this user's does for the same directory. */
export async function withLockOn<Result>(directory: string, work: () => Promise<Result>): Promise<Result> {
  // The lock is kept out of the workspace, where a crash would leave it to be committed.
  const place = join(tmpdir(), `deliberate-${process.getuid?.() ?? 'user'}`);
  const lock = await Lock.take(place, hash(directory), TRIES).catch(() => 'unavailable' as const);
  // Without a temporary folder to write in, saving still works. No file is ever overwritten either way.
  if (lock === 'unavailable') return work();
  if (!lock) throw new InputError(`Another window or terminal is writing in ${directory}. Try again.`);
  try {
    return await work();
  } finally {
    await lock.release();
  }
}
