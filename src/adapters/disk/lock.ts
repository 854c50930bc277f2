import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../domain/fault';
import { hash } from '../../util/hash';
import { codeOf, isMissing } from './errors';
import { FILE_MODE, makeFolder } from './own-files';

const LOCKS = 'locks';
const HEARTBEAT_MS = 5000;
const STALE_MS = 30_000;
/** About 20 seconds of waiting. */
const DIRECTORY_TRIES = 1000;

/**
 * The right to write one file. Each contender leaves an empty claim named `NAME.HOST.PID.RANDOM`, and holds the lock if
 * it then sees no other that is alive. No name is used twice, so clearing a dead claim can never remove a live one.
 */
export class Lock {
  private readonly heartbeat: NodeJS.Timeout;

  private constructor(private readonly claim: string) {
    this.heartbeat = setInterval(() => void this.renew().catch(() => false), HEARTBEAT_MS).unref();
  }

  /** Two that come at the same moment both step back, so each tries a few times. Undefined if another holds it. */
  static async take(parent: string, name: string, tries = 4): Promise<Lock | undefined> {
    const folder = join(parent, LOCKS);
    await makeFolder(folder);
    for (let attempt = 0; attempt < tries; attempt++) {
      if (attempt > 0) await sleep(5 + Math.random() * 25);
      if (await hasLiveClaim(folder, name)) continue;
      const own = [name, thisHost(), process.pid, randomUUID()].join('.');
      await fs.writeFile(join(folder, own), '', { mode: FILE_MODE });
      if (!(await hasLiveClaim(folder, name, own))) return new Lock(join(folder, own));
      await fs.rm(join(folder, own), { force: true });
    }
    return undefined;
  }

  static isHeld(parent: string, name: string): Promise<boolean> {
    return hasLiveClaim(join(parent, LOCKS), name).catch(() => false);
  }

  /** False once the lock is lost, as it can be while a process is suspended. */
  async renew(): Promise<boolean> {
    try {
      await fs.utimes(this.claim, new Date(), new Date());
      return true;
    } catch (error) {
      if (!isMissing(error)) throw error;
      clearInterval(this.heartbeat);
      return false;
    }
  }

  async release(): Promise<void> {
    clearInterval(this.heartbeat);
    await fs.rm(this.claim, { force: true });
  }
}

/** Runs `work` while no other window or terminal of this user's does for the same directory. */
export async function withLockOn<Result>(directory: string, work: () => Promise<Result>): Promise<Result> {
  // The lock is kept out of the workspace, where a crash would leave it to be committed.
  const place = join(tmpdir(), `deliberate-${process.getuid?.() ?? 'user'}`);
  const lock = await Lock.take(place, hash(directory), DIRECTORY_TRIES).catch(() => 'unavailable' as const);
  // Without a temporary folder to write in, saving still works. No file is ever overwritten either way.
  if (lock === 'unavailable') return work();
  if (!lock) throw new InputError(`Another window or terminal is writing in ${directory}. Try again.`);
  try {
    return await work();
  } finally {
    await lock.release();
  }
}

const thisHost = (): string => hash(hostname());

/** Clears the dead claims that it meets. */
async function hasLiveClaim(folder: string, name: string, own?: string): Promise<boolean> {
  for (const claim of await fs.readdir(folder)) {
    const [subject, host, pid] = claim.split('.');
    // Some file systems ignore letter case, and there two spellings name one journal.
    if (subject?.toLowerCase() !== name.toLowerCase() || claim === own) continue;
    const stats = await fs.stat(join(folder, claim)).catch(() => undefined);
    const isFresh = stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) < STALE_MS;
    if (isFresh && (host !== thisHost() || isRunning(Number(pid)))) return true;
    await fs.rm(join(folder, claim), { force: true });
  }
  return false;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
