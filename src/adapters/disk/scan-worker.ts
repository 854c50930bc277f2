// These functions are sent to a thread as source text, so that it starts alike from the source and from any bundle.
// They can use only their parameters: nothing that is imported, and nothing else in this file.
import type * as Fs from 'node:fs';
import type * as Threads from 'node:worker_threads';
import type { FileMatches } from '../../engine/ports/folder';

export interface ScanTask {
  /** Ends in a separator. */
  readonly root: string;
  /** Joined by NUL: one string is copied to a thread far faster than a list. */
  readonly paths: string;
  readonly texts: ReadonlyMap<string, string>;
  readonly pattern: RegExp;
  readonly offsets: number;
  readonly mostBytes: number;
  /** Shared memory with one number: how many files the thread has begun. */
  readonly begun: Int32Array;
}

type Matches = Omit<FileMatches, 'path'>;
/** `place` is the file's index in the job. */
export type ScanHit = Matches & { readonly place: number };

/** The pattern must have the `g` flag. Undefined if it does not match. */
export function matchesIn(text: string, pattern: RegExp, mostOffsets: number): Matches | undefined {
  const counts = new Map<string, number>();
  const offsets: number[] = [];
  if (mostOffsets === 0) for (const word of text.match(pattern) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  for (let from = 0; offsets.length < mostOffsets && from < text.length;) {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) break;
    offsets.push(match.index);
    from = text.indexOf('\n', match.index) + 1 || text.length;
  }
  return counts.size + offsets.length > 0 ? { length: text.length, words: [...counts], offsets } : undefined;
}

/** Over many small files, blocking calls are several times faster than the thread pool. Here they block nobody. */
export function work(fs: typeof Fs, threads: typeof Threads, match: typeof matchesIn): void {
  const { root, paths, texts, pattern, offsets, mostBytes, begun } = threads.workerData as ScanTask;
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
  const buffer = Buffer.allocUnsafe(mostBytes + 1);

  function read(path: string): string {
    let file: number | undefined;
    try {
      file = fs.openSync(root + path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
      const bytes = buffer.subarray(0, fs.readSync(file, buffer, 0, buffer.length, 0));
      return bytes.length > mostBytes || bytes.includes(0) ? '' : bytes.toString();
    } catch {
      return '';
    } finally {
      if (file !== undefined) fs.closeSync(file);
    }
  }

  const hits: ScanHit[] = [];
  for (const [place, path] of paths.split('\0').entries()) {
    Atomics.add(begun, 0, 1);
    const matches = match(texts.get(path) ?? read(path), pattern, offsets);
    if (matches) hits.push({ ...matches, place });
    // As JSON, which the host reads faster than cloned objects.
    if (place % 250 === 249 && hits.length > 0) threads.parentPort?.postMessage(JSON.stringify(hits.splice(0)));
  }
  threads.parentPort?.postMessage(JSON.stringify(hits));
}
