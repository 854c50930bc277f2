import { GitError, type Commit, type GitHistory, type LogQuery } from '../../engine/ports/git';
import { pacer } from '../../util/pace';
import { Git } from './runner';

/** Every field ends in a NUL, which no message or path can hold. An empty field begins each commit. */
const FORMAT = '--format=%x00%H%x00%ad%x00%an%x00%B';
const LOG_FLAGS = ['-z', FORMAT, '--date=short', '--name-only', '--relative', '--no-renames'];
const COMMIT = /\0([\da-f]{40,64})\0([^\0]*)\0([^\0]*)\0([^\0]*)\0\n?((?:[^\0]+\0)*)/g;

/** Undefined without Git, outside a repository, and before the first commit. */
export async function openHistory(root: string): Promise<GitHistory | undefined> {
  const git = await Git.find(root);
  if (!git) return undefined;
  try {
    const [head, shallow] = await Promise.all([git.resolve('HEAD'), git.isShallow()]);
    return head === undefined ? undefined : new RepositoryHistory(git, head, shallow);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

class RepositoryHistory implements GitHistory {
  constructor(
    private readonly git: Git,
    private readonly head: string,
    readonly shallow: boolean,
  ) {}

  async log({ paths, limit, signal }: LogQuery): Promise<Commit[]> {
    if (paths?.length === 0) return [];
    const args = [...LOG_FLAGS, '--no-merges', `--max-count=${limit}`, this.head];
    const { text } = await this.git.run('log', args, { paths: paths ?? (this.git.prefix ? ['.'] : []), signal });
    return parseLog(text);
  }
}

async function parseLog(text: string): Promise<Commit[]> {
  const commits: Commit[] = [];
  const pace = pacer();
  for (const [, id = '', date = '', author = '', message = '', names = ''] of text.matchAll(COMMIT)) {
    commits.push({ id, date, author, message: message.trim(), paths: names.split('\0').slice(0, -1) });
    const pause = pace();
    if (pause) await pause;
  }
  return commits;
}
