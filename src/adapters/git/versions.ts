import { randomUUID } from 'node:crypto';
import { FILE_BYTES } from '../../domain/settings';
import type { FileVersion } from '../../engine/ports/git';
import type { Git } from './runner';

const RENAMES = ['-z', '--name-status', '--find-renames', '--diff-filter=R', '--relative'];

/** Two processes, however many files are asked for. */
export async function textsOf(git: Git, versions: readonly FileVersion[]): Promise<(string | undefined)[]> {
  if (versions.length === 0) return [];
  const names = versions.map(({ commit, path }) => `${commit}:${git.prefix}${path}`.replace(/[\r\n]/g, '?'));
  const { text: sizes } = await git.run('cat-file', ['--batch-check'], { input: `${names.join('\n')}\n` });
  const blobs = sizes.split('\n', names.length).map((line) => {
    const [, id, size] = /^([\da-f]+) blob (\d+)$/.exec(line) ?? [];
    return Number(size) <= FILE_BYTES ? id : undefined;
  });
  const ids = [...new Set(blobs.filter((id) => id !== undefined))];
  // Git gives sizes in bytes and the answer is text, so the files are parted by a header that none can hold.
  const header = randomUUID();
  const input = ids.map((id) => `${id}\n`).join('');
  const { text } = await git.run('cat-file', [`--batch=${header}`], { input, limit: Infinity });
  const texts = new Map(text.split(`${header}\n`).map((body, at) => [ids[at - 1], body.slice(0, -1)]));
  return blobs.map((id) => id && texts.get(id));
}

export async function renamesSince(git: Git, commits: readonly string[]): Promise<Map<string, string[]>> {
  const { text: base } = await git.run('merge-base', ['--octopus', ...commits.slice(0, 700)], { accept: [1] });
  const outputs = await Promise.all([
    git.run('log', [...RENAMES, '--format=', base.trim() ? `${base.trim()}..HEAD` : 'HEAD']),
    git.run('diff', [...RENAMES, 'HEAD']),
  ]);
  const renames = new Map<string, string[]>();
  for (const { text } of outputs) {
    for (const [, from = '', to = ''] of text.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g)) {
      renames.set(to, [...(renames.get(to) ?? []), from]);
    }
  }
  return renames;
}

export async function skippedPaths(git: Git): Promise<Set<string>> {
  const { text } = await git.run('ls-files', ['-z', '-t'], { limit: Infinity });
  return new Set(text.split('\0').flatMap((entry) => (entry.startsWith('S ') ? entry.slice(2) : [])));
}
