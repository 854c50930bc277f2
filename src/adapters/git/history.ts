import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chunk, compact, uniq } from 'es-toolkit';
import { ignoring } from '../../domain/fault';
import { FILE_BYTES } from '../../domain/settings';
import {
  GitError,
  type Commit,
  type FileDiff,
  type FileVersion,
  type GitHistory,
  type LogQuery,
  type Moves,
} from '../../engine/ports/git';
import { eachPaced } from '../../util/pace';
import { Git, type GitOutput } from './runner';

/** Every field ends in a NUL, which no message or path can hold. An empty field begins each commit. */
const FORMAT = '--format=%x00%H%x00%ad%x00%an%x00%B';
const LOG_FLAGS = ['-z', FORMAT, '--date=short', '--name-only', '--relative', '--no-renames'];
const ONE_COMMIT = ['--no-walk', '-m', '--first-parent'];
const COMMIT = /\0([\da-f]{40,64})\0([^\0]*)\0([^\0]*)\0([^\0]*)\0\n?((?:[^\0]+\0)*)/g;

/** Undefined without Git, outside a repository, and before the first commit. */
export async function openHistory(root: string): Promise<GitHistory | undefined> {
  const git = await Git.find(root);
  if (!git) return undefined;
  const [head, shallow] = (await Promise.all([git.resolve('HEAD'), git.isShallow()]).catch(ignoring(GitError))) ?? [];
  return head === undefined ? undefined : new RepositoryHistory(git, head, shallow === true);
}

class RepositoryHistory implements GitHistory {
  constructor(
    private readonly git: Git,
    private readonly head: string,
    readonly shallow: boolean,
  ) {}

  async log({ paths, words = [], limit, signal }: LogQuery): Promise<readonly Commit[]> {
    if (paths?.length === 0) return [];
    const matching = ['--all-match', '--fixed-strings', '-i', ...words.map((word) => `--grep=${word}`)];
    const args = [...LOG_FLAGS, ...matching, '--no-merges', `--max-count=${limit}`, this.head];
    const options = { paths: paths ?? (this.git.prefix ? ['.'] : []), signal };
    const read = async (): Promise<Commit[]> => parseLog((await this.git.run('log', args, options)).text);
    // Ranking asks for the whole folder's log each time the question changes, and `decisions` for that of the same files.
    const latest = paths || words.length > 0 ? latestSearch : latestLog;
    return latest.get(JSON.stringify([this.key, args, options.paths]), read);
  }

  async commit(revision: string): Promise<Commit | undefined> {
    // Git's other spellings, such as `:/text`, would search messages that have not been masked.
    const id = /^\w[\w./~^-]*$/.test(revision) ? await this.git.resolve(revision) : undefined;
    if (id === undefined) return undefined;
    const base = await this.git.run('merge-base', [id, this.head], { accept: [1] });
    if (base.text.trim() !== id) return undefined;
    return (await parseLog((await this.git.run('log', [...LOG_FLAGS, ...ONE_COMMIT, id])).text))[0];
  }

  async diff({ id }: Commit, path: string): Promise<FileDiff | undefined> {
    // The file is missing on one side of the commit that adds or deletes it.
    const side = (commit: string): Promise<GitOutput> =>
      this.git.run('cat-file', ['blob', `${commit}:./${path}`], { limit: FILE_BYTES, accept: [128] });
    const args = [...ONE_COMMIT, '--format=', '--no-renames', '--unified=3', id];
    const [before, after, patch] = await Promise.all([
      side(`${id}^`),
      side(id),
      this.git.run('log', args, { paths: [path], limit: 3 * FILE_BYTES }),
    ]);
    if ([before, after, patch].some(({ text, cut }) => cut || text.includes('\0'))) return undefined;
    // If a folder took the file's place, the patches of its files follow.
    const [own = ''] = patch.text.split('\ndiff --git ', 1);
    const start = own.indexOf('\n@@ ');
    return { hunks: start < 0 ? '' : own.slice(start + 1).trimEnd(), before: before.text, after: after.text };
  }

  async blame(path: string, from: number, to: number): Promise<(string | undefined)[]> {
    const { text } = await this.git.run('blame', ['--porcelain', `-L${from},${to}`], { paths: [path] });
    // Not `^`, which would also match after a carriage return in the file's own text.
    const ids = text.split('\n').flatMap((line) => /^([\da-f]{40,64}) \d+ \d+/.exec(line)?.[1] ?? []);
    return ids.map((id) => (/^0+$/.test(id) ? undefined : id));
  }

  async moves(): Promise<Moves> {
    const [renamed, deleted] = await Promise.all([
      latestRenames.get(this.key, () => this.renamesIn('log', this.head)),
      this.allFields('diff', ['--name-only', '--no-renames', '--diff-filter=D', this.head]),
    ]);
    // Git also calls a file deleted that is missing only from the index.
    const gone: string[] = [];
    await eachPaced(deleted, (path) => {
      if (!existsSync(join(this.git.root, path))) gone.push(path);
    });
    return { renamed, gone };
  }

  /** Two processes, however many files are asked for. */
  async textsOf(versions: readonly FileVersion[]): Promise<(string | undefined)[]> {
    if (versions.length === 0) return [];
    const names = versions.map(({ commit, path }) => `${commit}:${this.git.prefix}${path}`.replace(/[\r\n]/g, '?'));
    const sizes = await this.git.run('cat-file', ['--batch-check'], { input: `${names.join('\n')}\n` });
    const blobs = sizes.text.split('\n', names.length).map((line) => {
      const [, id, size] = /^([\da-f]+) blob (\d+)$/.exec(line) ?? [];
      return Number(size) <= FILE_BYTES ? id : undefined;
    });
    const ids = uniq(compact(blobs));
    // Git gives sizes in bytes and the answer is text, so the files are separated by a header that none can hold.
    const header = randomUUID();
    const input = ids.map((id) => `${id}\n`).join('');
    const { text } = await this.git.run('cat-file', [`--batch=${header}`], { input, limit: Infinity });
    const texts = new Map(text.split(`${header}\n`).map((body, at) => [ids[at - 1], body.slice(0, -1)]));
    return blobs.map((id) => id && texts.get(id));
  }

  async renamesSince(commits: readonly string[]): Promise<Map<string, string[]>> {
    const { text: base } = await this.git.run('merge-base', ['--octopus', ...commits.slice(0, 700)], { accept: [1] });
    const found = await Promise.all([
      this.renamesIn('log', base.trim() ? `${base.trim()}..HEAD` : 'HEAD'),
      this.renamesIn('diff', 'HEAD'),
    ]);
    const renames = new Map<string, string[]>();
    for (const [from, to] of found.flat()) renames.set(to, [...(renames.get(to) ?? []), from]);
    return renames;
  }

  async skippedPaths(): Promise<Set<string>> {
    const { text } = await this.git.run('ls-files', ['-z', '-t'], { limit: Infinity });
    return new Set(text.split('\0').flatMap((entry) => (entry.startsWith('S ') ? entry.slice(2) : [])));
  }

  /** Old and new paths: in these commits for `log`, and since this one for `diff`. */
  private async renamesIn(command: 'log' | 'diff', revisions: string): Promise<Moves['renamed']> {
    const read = (similarity: string): Promise<string[]> =>
      this.allFields(command, [similarity, '-l5000', '--format=', '--name-status', '--diff-filter=R', revisions]);
    // To find a file that was renamed and changed, Git needs its old contents, which a partial clone lacks.
    const fields = await read('-M').catch(() => read('-M100%'));
    return chunk(fields, 3).map(([_status, from = '', to = '']) => [from, to]);
  }

  /** The NUL-separated fields of Git's output. Throws a `GitError` if it is too long to read whole. */
  private async allFields(command: 'log' | 'diff', args: readonly string[]): Promise<string[]> {
    const { text, cut } = await this.git.run(command, ['-z', '--relative', ...args], { paths: [] });
    if (cut) throw new GitError('The history has too many moved files to follow.');
    return text.split('\0').filter(Boolean);
  }

  private get key(): string {
    return `${this.git.root} ${this.head} ${this.shallow}`;
  }
}

/** Remembers the latest answer. The key must name all that the answer depends on. */
class Latest<Value> {
  private kept?: { readonly key: string; readonly value: Value };

  async get(key: string, make: () => Promise<Value>): Promise<Value> {
    const kept = this.kept?.key === key ? this.kept : { key, value: await make() };
    this.kept = kept;
    return kept.value;
  }
}

const latestLog = new Latest<readonly Commit[]>();
const latestSearch = new Latest<readonly Commit[]>();
const latestRenames = new Latest<Moves['renamed']>();

async function parseLog(text: string): Promise<Commit[]> {
  const commits: Commit[] = [];
  await eachPaced(text.matchAll(COMMIT), ([, id = '', date = '', author = '', message = '', names = '']) => {
    commits.push({ id, date, author, message: message.trim(), paths: names.split('\0').slice(0, -1) });
  });
  return commits;
}
