import { execFile, type ExecFileException } from 'node:child_process';
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { devNull } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { pickBy } from 'es-toolkit';
import { GitError } from '../../engine/ports/git';

interface RunOptions {
  /** Given after `--`, as literal paths from the workspace folder. */
  readonly paths?: readonly string[];
  readonly input?: string;
  /** Git is ended once it has printed this many bytes. */
  readonly limit?: number;
  /** Exit codes other than 0 that are an answer, such as 1 from `config --get`. */
  readonly accept?: readonly number[];
  readonly signal?: AbortSignal;
}

export interface GitOutput {
  readonly text: string;
  /** The output reached its limit, so its end is missing. */
  readonly cut: boolean;
}

const OUTPUT_BYTES = 16 * 2 ** 20;
const ERROR_CHARACTERS = 2000;
/** Far above real use. It is for a Git that hangs, as on a lost network drive. */
const TIMEOUT_MS = 120_000;

/** Overrides for the settings that would start a program, or change output that is parsed. */
const SETTINGS = [
  'core.fsmonitor=',
  `core.hooksPath=${devNull}`,
  'log.showSignature=false',
  'core.quotePath=false',
  'i18n.logOutputEncoding=UTF-8',
  'log.follow=false',
  'log.showRoot=true',
  'diff.suppressBlankEmpty=false',
];
const DIFF_FLAGS = ['--no-ext-diff', '--no-textconv', '--no-color', '--ignore-submodules=all'];

/** The commands that may run, each with the flags that keep it from starting a program. */
const COMMANDS = {
  blame: ['--no-textconv', '--no-ignore-revs-file'],
  'cat-file': [],
  config: [],
  diff: [...DIFF_FLAGS, '--src-prefix=a/', '--dst-prefix=b/'],
  log: DIFF_FLAGS,
  'ls-files': [],
  'merge-base': [],
  'rev-parse': [],
  'symbolic-ref': [],
} satisfies Record<string, string[]>;
export type GitCommand = keyof typeof COMMANDS;

/** These read the working tree, which Git passes through the filters that the repository names. */
const USES_FILTERS: ReadonlySet<GitCommand> = new Set(['blame', 'diff', 'ls-files']);

/**
 * Runs read-only Git commands in a workspace folder, without a shell and without starting any program that the
 * repository's configuration names. Text from a user or a model goes in `paths`, through `resolve`, or after the `=` of
 * a flag, so that it is never taken for an option.
 */
export class Git {
  private filtersOff?: Promise<string[]>;

  /** @param prefix Leads from the repository's top to the workspace folder. It is blank or ends in `/`. */
  private constructor(
    readonly root: string,
    readonly top: string,
    readonly prefix: string,
  ) {}

  /** Undefined outside a repository. It starts no process, so a missing Git shows only in `run`. */
  static async find(folder: string): Promise<Git | undefined> {
    const root = await realpath(folder).catch(() => folder);
    for (let top = root; ; top = dirname(top)) {
      if (existsSync(join(top, '.git'))) {
        return new Git(root, top, top === root ? '' : `${relative(top, root).replaceAll(sep, '/')}/`);
      }
      if (top === dirname(top)) return undefined;
    }
  }

  /** Throws a `GitError`, or the signal's reason. */
  async run(command: GitCommand, args: readonly string[], options: RunOptions = {}): Promise<GitOutput> {
    const settings = [...SETTINGS, ...(USES_FILTERS.has(command) ? await this.withoutFilters() : [])];
    const general = ['-C', this.root, `--work-tree=${this.top}`, '--no-pager', '--literal-pathspecs'];
    const paths = options.paths ? ['--', ...options.paths] : [];
    const all = [...general, ...settings.flatMap((each) => ['-c', each]), command, ...COMMANDS[command], ...args];
    return execute([...all, ...paths], options);
  }

  /** The full id of the commit that a name such as `main` or `HEAD~2` stands for, if there is one. */
  async resolve(revision: string): Promise<string | undefined> {
    if (/^[-^]|\p{Cc}/u.test(revision)) return undefined;
    // A missing upstream or reflog entry is a fatal error to Git.
    const accept = revision.includes('@{') ? [1, 128] : [1];
    const { text } = await this.run('rev-parse', ['--verify', '--quiet', `${revision}^{commit}`], { accept });
    return /^[\da-f]+$/.exec(text.trim())?.[0];
  }

  async isShallow(): Promise<boolean> {
    return (await this.run('rev-parse', ['--is-shallow-repository'])).text.trim() === 'true';
  }

  /** Git has no switch for all filters, so each is turned off by name. Commands that start together ask once. */
  private withoutFilters(): Promise<string[]> {
    return (this.filtersOff ??= this.filterSettings().finally(() => (this.filtersOff = undefined)));
  }

  private async filterSettings(): Promise<string[]> {
    const { text } = await this.run('config', ['-z', '--name-only', '--get-regexp', '^filter\\.'], { accept: [1] });
    const filters = new Set(text.split('\0').flatMap((key) => /^(filter\..*)\./s.exec(key)?.[1] ?? []));
    // `-c` would end such a name at the `=`, and leave the filter on.
    if ([...filters].some((name) => name.includes('='))) {
      throw new GitError("Git was not run: a filter in this repository's configuration has = in its name.");
    }
    return [...filters].flatMap((name) => ['clean', 'smudge', 'process', 'required'].map((key) => `${name}.${key}=`));
  }
}

/** Without the variables by which a hook's Git would point this one at another repository, or name a program. */
function environment(): NodeJS.ProcessEnv {
  const kept = /^(?!GIT_)|^GIT_(?:CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH)$/i;
  return {
    ...pickBy(process.env, (_, name) => kept.test(String(name))),
    // A partial clone would fetch what it lacks, through a program that its configuration may name.
    GIT_ALLOW_PROTOCOL: '',
    GIT_NO_LAZY_FETCH: '1',
    GIT_OPTIONAL_LOCKS: '0',
    LC_ALL: 'C',
  };
}

function execute(args: string[], { input, limit = OUTPUT_BYTES, accept = [], signal }: RunOptions): Promise<GitOutput> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    // Windows looks for a program in the working directory first, so that must not be the workspace.
    const cwd = dirname(process.execPath);
    const options = { cwd, env: environment(), signal, timeout: TIMEOUT_MS, maxBuffer: limit, windowsHide: true };
    const child = execFile('git', args, { ...options, encoding: 'buffer' }, (error, stdout, stderr) => {
      const cut = error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER' && stdout.length >= limit;
      const hasAnswered = !error || cut || accept.some((code) => code === error.code);
      if (hasAnswered) resolve({ text: stdout.toString('utf8', 0, limit), cut });
      else reject(signal?.aborted ? signal.reason : gitError(error, stderr.toString().slice(-ERROR_CHARACTERS)));
    });
    // Git may exit before it has read its input. Its exit code says why.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

function gitError({ code, syscall, message }: ExecFileException, complaint: string): GitError {
  if (code === 'ENOENT') return new GitError('Git is not installed, or is not on the PATH.');
  if (syscall) return new GitError(`Git could not be started: ${message}`);
  const cause = /^(?:fatal|error): (.*)/m.exec(complaint)?.[1] ?? (complaint.trim() || 'it did not finish');
  return new GitError(`Git failed: ${cause}`);
}
