import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { sep } from 'node:path';
import { Worker } from 'node:worker_threads';
import { FILE_BYTES } from '../../domain/settings';
import type { FileMatches, Scan, ScanOptions } from '../../engine/ports/folder';
import { eachPaced } from '../../util/pace';
import { matchesIn, work, type ScanHit, type ScanTask } from './scan-worker';

const FILES_A_THREAD = 4000;
const MOST_THREADS = 4;
const WATCH_MS = 250;

/** When run from the source, tsx wraps inner functions in a call to its `__name`. */
const SCRIPT = `const __name = (named) => named;
(${String(work)})(require('node:fs'), require('node:worker_threads'), ${String(matchesIn)});`;

/** Matches a pattern against files on threads of their own, which can be ended whatever the pattern does. */
export async function scanFiles(
  root: string,
  paths: readonly string[],
  pattern: RegExp,
  { texts = new Map(), offsets = 0, fileLimitMs = Infinity, signal, onProgress }: ScanOptions = {},
): Promise<Scan> {
  const count = Math.min(Math.ceil(paths.length / FILES_A_THREAD), availableParallelism(), MOST_THREADS);
  const threads = Array.from({ length: count }, (_, turn) => {
    const share = paths.filter((_path, place) => place % count === turn);
    return new Thread(share, { root: root + sep, texts, pattern, offsets, mostBytes: FILE_BYTES });
  });

  let timer: NodeJS.Timeout | undefined;
  let stop = (): void => {};
  const endedEarly = new Promise<Omit<Scan, 'files'>>((resolve) => {
    stop = () => resolve({ finished: false });
    timer = setInterval(() => {
      const stuckOn = threads.map((thread) => thread.stuckOn(fileLimitMs)).find(Boolean);
      if (stuckOn !== undefined) resolve({ finished: false, stuckOn });
      onProgress?.(threads.reduce((done, { begun }) => done + begun, 0));
    }, WATCH_MS);
  });
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();
  try {
    const finished = Promise.all(threads.map(({ exited }) => exited)).then(() => ({ finished: true }));
    const outcome = await Promise.race([finished, endedEarly]);
    return { ...outcome, files: await inOrder(threads, paths) };
  } finally {
    clearInterval(timer);
    signal?.removeEventListener('abort', stop);
    for (const thread of threads) thread.end();
  }
}

/** Messages are parsed here and not as they arrive, when many at once would hold up the host. */
async function inOrder(threads: readonly Thread[], paths: readonly string[]): Promise<FileMatches[]> {
  const found = paths.map((): FileMatches | undefined => undefined);
  for (const [turn, { messages }] of threads.entries()) {
    await eachPaced(messages.splice(0), (message) => {
      for (const { place, length, words, offsets } of JSON.parse(message) as ScanHit[]) {
        const at = place * threads.length + turn;
        found[at] = { path: paths[at] ?? '', length, words, offsets };
      }
    });
  }
  return found.filter((file) => file !== undefined);
}

class Thread {
  readonly messages: string[] = [];
  readonly exited: Promise<unknown>;
  private readonly worker: Worker;
  private readonly counter = new Int32Array(new SharedArrayBuffer(4));
  private last = { begun: 0, at: 0 };

  constructor(
    private readonly paths: readonly string[],
    job: Omit<ScanTask, 'paths' | 'begun'>,
  ) {
    const workerData: ScanTask = { ...job, paths: paths.join('\0'), begun: this.counter };
    this.worker = new Worker(SCRIPT, { eval: true, execArgv: [], env: {}, workerData });
    this.worker.on('message', (hits: string) => this.messages.push(hits));
    this.exited = once(this.worker, 'exit');
  }

  get begun(): number {
    return Atomics.load(this.counter, 0);
  }

  /** The file that it has been on for longer than this, if any. Call it regularly: it measures between calls. */
  stuckOn(limitMs: number): string | undefined {
    const now = { begun: this.begun, at: performance.now() };
    if (now.begun !== this.last.begun) this.last = now;
    const isRunning = this.worker.threadId >= 0;
    return isRunning && now.at - this.last.at > limitMs ? this.paths[now.begun - 1] : undefined;
  }

  end(): void {
    void this.worker.terminate();
  }
}
