import { posix } from 'node:path';
import { matchesIn } from '../../src/adapters/disk/scan-worker';
import pLimit from 'p-limit';
import { FILE_BYTES } from '../../src/domain/settings';
import type { Folder } from '../../src/engine/ports/folder';
import { IgnoreRules } from '../../src/privacy/ignore-rules';

export interface MemoryFolder extends Folder {
  /** What is saved. */
  files: Map<string, string>;
  /** The documents open in an editor, each with its unsaved text if it has any. */
  open: Map<string, string | undefined>;
}

/** A folder with no disk behind it. It honours `.gitignore` files and has no links. */
export function memoryFolder(initial: Record<string, string> = {}): MemoryFolder {
  const files = new Map(Object.entries(initial));
  const open = new Map<string, string | undefined>();
  const rules = () => new IgnoreRules((folder) => Promise.resolve(files.get(`${folder}.gitignore`)));
  const isOutside = (path: string) => /^(\/|\.\.(\/|$))/.test(posix.normalize(path));

  const oneAtATime = pLimit(1);

  const folder: MemoryFolder = {
    name: 'workspace',
    uri: 'memory:/workspace',
    files,
    open,
    async list() {
      const current = rules();
      const listed: string[] = [];
      for (const path of [...files.keys()].sort()) if (!(await current.ignores(path))) listed.push(path);
      return listed;
    },
    async read(path, { saved = false } = {}) {
      if (isOutside(path)) return { problem: 'outside' };
      const edited = saved ? undefined : open.get(posix.normalize(path));
      const text = edited ?? files.get(posix.normalize(path));
      if (text === undefined) return { problem: 'missing' };
      if (Buffer.byteLength(text) > FILE_BYTES) return { problem: 'too-large' };
      return text.includes('\0') ? { problem: 'binary' } : { text, unsaved: edited !== undefined };
    },
    resolve: async (path) => (files.has(posix.normalize(path)) ? posix.normalize(path) : undefined),
    async scan(paths, pattern, { texts, offsets = 0, signal } = {}) {
      if (signal?.aborted) return { files: [], finished: false };
      const found = paths.flatMap((path) => {
        const text = texts?.get(path) ?? open.get(path) ?? files.get(path) ?? '';
        const matches = text.length <= FILE_BYTES && !text.includes('\0') && matchesIn(text, pattern, offsets);
        return matches ? { path, ...matches } : [];
      });
      return { files: found, finished: true };
    },
    isIgnored: (path) => rules().ignores(path),
    openPaths: () => [...open.keys()],
    branch: async () => undefined,
    gitHistory: async () => undefined,
    repository: async () => undefined,
    change: async () => [],
    async create(path, text) {
      if (files.has(path)) return false;
      files.set(path, text);
      return true;
    },
    remove: async (path, text) => files.get(path) === text && files.delete(path),
    withLock: (_, work) => oneAtATime(work),
    async replace(path, before, after) {
      if (files.get(path) !== before) return false;
      files.set(path, after);
      return true;
    },
  };
  return folder;
}
