import { randomUUID } from 'node:crypto';
import { FILE_BYTES } from '../../domain/settings';
import { GitError, type FileVersion } from '../../engine/ports/git';
import type { Git } from './runner';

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

/** The fields of an answer of which no part may be missing. */
export async function wholeAnswer(git: Git, command: 'log' | 'diff', args: readonly string[]): Promise<string[]> {
  const { text, cut } = await git.run(command, ['-z', '--relative', ...args], { paths: [] });
  if (cut) throw new GitError('failed', 'The history has too many moved files to follow.');
  return text.split('\0').filter(Boolean);
}

/** Old and new paths: in these commits for `log`, and since this one for `diff`. */
export async function renamesIn(git: Git, command: 'log' | 'diff', revisions: string): Promise<[string, string][]> {
  const read = (likeness: string): Promise<string[]> =>
    wholeAnswer(git, command, [likeness, '-l5000', '--format=', '--name-status', '--diff-filter=R', revisions]);
  // A partial clone lacks the old contents that a rename with changes is told by.
  const fields = await read('-M').catch(() => read('-M100%'));
  return Array.from({ length: fields.length / 3 }, (_, at) => [fields[3 * at + 1] ?? '', fields[3 * at + 2] ?? '']);
}

export async function renamesSince(git: Git, commits: readonly string[]): Promise<Map<string, string[]>> {
  const { text: base } = await git.run('merge-base', ['--octopus', ...commits.slice(0, 700)], { accept: [1] });
  const found = await Promise.all([
    renamesIn(git, 'log', base.trim() ? `${base.trim()}..HEAD` : 'HEAD'),
    renamesIn(git, 'diff', 'HEAD'),
  ]);
  const renames = new Map<string, string[]>();
  for (const [from, to] of found.flat()) renames.set(to, [...(renames.get(to) ?? []), from]);
  return renames;
}

export async function skippedPaths(git: Git): Promise<Set<string>> {
  const { text } = await git.run('ls-files', ['-z', '-t'], { limit: Infinity });
  return new Set(text.split('\0').flatMap((entry) => (entry.startsWith('S ') ? entry.slice(2) : [])));
}
