import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hash } from '../../util/hash';
import { codeOf, isMissing } from '../disk/errors';
import { FILE_MODE, FOLDER_MODE } from './json-lines';

const LOCKS = 'locks';
const HEARTBEAT_MS = 5000;
const STALE_MS = 30_000;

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
  static async take(historyFolder: string, name: string, tries = 4): Promise<Lock | undefined> {
    const folder = join(historyFolder, LOCKS);
    await fs.mkdir(folder, { recursive: true, mode: FOLDER_MODE });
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

  static isHeld(historyFolder: string, name: string): Promise<boolean> {
    return hasLiveClaim(join(historyFolder, LOCKS), name).catch(() => false);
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
