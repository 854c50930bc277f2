import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { sep } from 'node:path';
import { Worker } from 'node:worker_threads';
import { FILE_BYTES } from '../../domain/settings';
import type { SearchResult } from '../../engine/ports/folder';

const FILES_A_THREAD = 4000;
const MOST_THREADS = 4;

/** A file's place in a thread's share, then those of the terms that it holds. */
type Hit = [number, ...number[]];

/**
 * Over many small files, three blocking system calls each are several times faster than the thread pool, but they must
 * not block the editor. The script is text so that it runs alike from the source and from any bundle.
 */
const WORKER_SCRIPT = String.raw`
const { closeSync, constants, openSync, readSync } = require('node:fs');
const { parentPort, workerData } = require('node:worker_threads');
const { root, paths, terms, limit } = workerData;
const buffer = Buffer.allocUnsafe(limit + 1);

function textOf(path) {
  let file;
  try {
    file = openSync(root + path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const bytes = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, 0));
    return bytes.length > limit || bytes.includes(0) ? '' : bytes.toString().toLowerCase();
  } catch {
    return '';
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

const hits = [];
paths.split('\0').forEach((path, place) => {
  const text = textOf(path);
  const hit = [place];
  terms.forEach((term, index) => text.includes(term) && hit.push(index));
  if (hit.length > 1) hits.push(hit);
  if (place % 200 === 199 && hits.length > 0) parentPort.postMessage(hits.splice(0));
});
parentPort.postMessage(hits);
`;

/** Looks for literal terms, in any letter case, on threads of its own. Matches keep the order of `paths`. */
export async function searchFiles(
  root: string,
  paths: readonly string[],
  wanted: readonly string[],
  deadlineMs: number,
): Promise<SearchResult> {
  const terms = wanted.filter(Boolean);
  const count = Math.min(Math.ceil(paths.length / FILES_A_THREAD), availableParallelism(), MOST_THREADS);
  const held = paths.map((): string[] | undefined => undefined);
  const threads = Array.from({ length: terms.length > 0 ? count : 0 }, (_, turn) => {
    const workerData = {
      root: root + sep,
      paths: paths.filter((_path, place) => place % count === turn).join('\0'),
      terms: terms.map((term) => term.toLowerCase()),
      limit: FILE_BYTES,
    };
    return new Worker(WORKER_SCRIPT, { eval: true, execArgv: [], env: {}, workerData }).on('message', (hits: Hit[]) => {
      for (const [place, ...found] of hits) held[place * count + turn] = found.map((index) => terms[index] ?? '');
    });
  });

  let timer: NodeJS.Timeout | undefined;
  try {
    const cut = await Promise.race([
      Promise.all(threads.map((thread) => once(thread, 'exit'))).then(() => false),
      new Promise<true>((resolve) => (timer = setTimeout(resolve, deadlineMs, true))),
    ]);
    const matches: { path: string; terms: string[] }[] = [];
    for (const [place, found] of held.entries()) if (found) matches.push({ path: paths[place] ?? '', terms: found });
    return { matches, cut };
  } finally {
    clearTimeout(timer);
    for (const thread of threads) void thread.terminate();
  }
}
