import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { compile, type OuterRules } from '../../privacy/ignore-rules';

/**
 * Git is only ever asked for a setting or a name. Commands that read the index or the working tree can start programs
 * that the repository's own configuration names, so listing and searching are done without it.
 */
async function ask(root: string, ...question: string[]): Promise<string | undefined> {
  // Windows looks for a program in the working directory first, so that must not be the workspace.
  const options = { cwd: dirname(process.execPath), timeout: 2000, windowsHide: true };
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined };
  const answer = await promisify(execFile)('git', ['-C', root, ...question], { ...options, env }).catch(
    () => undefined,
  );
  return answer?.stdout.trim() || undefined;
}

/** The folder and those above it, links followed, as far as the top of its repository. Empty outside one. */
async function foldersToTop(root: string): Promise<string[]> {
  const folders: string[] = [];
  for (let folder = await realpath(root).catch(() => root); !folders.includes(folder); folder = dirname(folder)) {
    folders.push(folder);
    if (existsSync(join(folder, '.git'))) return folders;
  }
  return [];
}

export async function branchOf(root: string): Promise<string | undefined> {
  return (await foldersToTop(root)).length > 0 ? ask(root, 'symbolic-ref', '--quiet', '--short', 'HEAD') : undefined;
}

/** A file of ignore rules that is not one of the workspace's own `.gitignore` files. */
export interface RuleFile {
  readonly prefix: string;
  readonly file: string;
}

/** In Git's order: the `.gitignore` files above the folder, the repository's exclude file, and the user's own. */
export async function outerRuleFiles(root: string): Promise<RuleFile[]> {
  const folders = await foldersToTop(root);
  const [own, top] = [folders[0], folders.at(-1)];
  if (!own || !top) return [];
  const [excludes, personal] = await Promise.all([
    ask(top, 'rev-parse', '--git-path', 'info/exclude'),
    ask(top, 'config', '--path', '--get', 'core.excludesFile'),
  ]);
  const at = (folder: string, file: string): RuleFile => ({
    prefix: folder === own ? '' : `${relative(folder, own).replaceAll(sep, '/')}/`,
    file: resolve(folder, file),
  });
  return [
    ...folders.slice(1).map((folder) => at(folder, '.gitignore')),
    at(top, excludes ?? '.git/info/exclude'),
    at(top, personal ?? join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore')),
  ];
}

export async function readOuterRules(files: readonly RuleFile[]): Promise<OuterRules[]> {
  const rules = await Promise.all(
    files.map(async ({ prefix, file }) => {
      const found = await stat(file).catch(() => undefined);
      return { prefix, text: found?.isFile() ? await readFile(file, 'utf8').catch(() => '') : '' };
    }),
  );
  return rules.map(sparingWorkspace).filter(({ text }) => text);
}

/** Drops the rules that ignore the workspace folder itself: opening it says that its files are wanted. */
function sparingWorkspace({ prefix, text }: OuterRules): OuterRules {
  if (!prefix || !compile(text)(prefix)) return { prefix, text };
  const others = text.split('\n').filter((rule) => !compile(rule)(prefix));
  return { prefix, text: others.join('\n') };
}
