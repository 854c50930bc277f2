import { watch, type FSWatcher } from 'node:fs';

/** A run appends all the time, so its changes are reported together. */
const BATCH_MS = 500;

/**
 * Calls `onChange` soon after a journal or a log in one of the folders changes, whichever process changed it.
 * `folders` is asked again after each change, as more may exist by then. Returns a function that stops watching.
 */
export function watchFolders(
  folders: () => Promise<string[]>,
  onChange: () => void,
  skips: (file: string) => boolean,
): () => void {
  const watchers = new Map<string, FSWatcher>();
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;

  const changed = (_: string, name: string | null): void => {
    // Listing writes the cache, which must not cause another listing.
    if (name?.includes('.') && (!name.endsWith('.jsonl') || skips(name))) return;
    timer ??= setTimeout(() => {
      timer = undefined;
      void watchAll().then(() => stopped || onChange());
    }, BATCH_MS).unref();
  };

  const watchAll = async (): Promise<void> => {
    for (const folder of await folders()) {
      if (stopped || watchers.has(folder)) continue;
      try {
        const watcher = watch(folder, { persistent: false }, changed);
        watcher.on('error', () => watchers.delete(folder));
        watchers.set(folder, watcher);
      } catch {
        // It does not exist yet, or the system has no watcher to spare.
      }
    }
  };

  void watchAll();
  return () => {
    stopped = true;
    clearTimeout(timer);
    for (const watcher of watchers.values()) watcher.close();
  };
}
