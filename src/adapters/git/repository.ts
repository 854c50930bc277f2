import { readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { once } from 'es-toolkit';
import { compile, type OuterRules } from '../../privacy/ignore-rules';
import { Git, type GitCommand } from './runner';

/** A one-line answer, or undefined if Git has none or is not installed. */
async function ask(git: Git | undefined, command: GitCommand, ...args: string[]): Promise<string | undefined> {
  const answer = await git?.run(command, args).catch(() => undefined);
  return answer?.text.trim() || undefined;
}

export async function branchOf(root: string): Promise<string | undefined> {
  return ask(await Git.find(root), 'symbolic-ref', '--quiet', '--short', 'HEAD');
}

/** A file of ignore rules that is not one of the workspace's own `.gitignore` files. */
interface RuleFile {
  readonly prefix: string;
  readonly file: string;
}

/** In Git's order: the `.gitignore` files above the folder, the repository's exclude file, and the user's own. */
async function outerRuleFiles(root: string): Promise<RuleFile[]> {
  const git = await Git.find(root);
  if (!git) return [];
  const { root: own, top } = git;
  const above: string[] = [];
  for (let folder = own; folder !== top;) above.push((folder = dirname(folder)));
  const [excludes, personal] = await Promise.all([
    ask(git, 'rev-parse', '--git-path', 'info/exclude'),
    ask(git, 'config', '--path', '--get', 'core.excludesFile'),
  ]);
  const at = (folder: string, file: string): RuleFile => ({
    prefix: folder === own ? '' : `${relative(folder, own).replaceAll(sep, '/')}/`,
    file: resolve(folder, file),
  });
  return [
    ...above.map((folder) => at(folder, '.gitignore')),
    at(top, excludes ? resolve(own, excludes) : '.git/info/exclude'),
    at(top, personal ?? join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore')),
  ];
}

/** Git is asked once where these files are. Their rules are read at each call. */
export function outerRulesReader(root: string): () => Promise<OuterRules[]> {
  const files = once(() => outerRuleFiles(root));
  return async () => (await Promise.all((await files()).map(readRules))).filter(({ text }) => text);
}

async function readRules({ prefix, file }: RuleFile): Promise<OuterRules> {
  const found = await stat(file).catch(() => undefined);
  return sparingWorkspace({ prefix, text: found?.isFile() ? await readFile(file, 'utf8').catch(() => '') : '' });
}

/** Drops the rules that ignore the workspace folder itself: opening it says that its files are wanted. */
function sparingWorkspace({ prefix, text }: OuterRules): OuterRules {
  if (!prefix || !compile(text)(prefix)) return { prefix, text };
  const others = text.split('\n').filter((rule) => !compile(rule)(prefix));
  return { prefix, text: others.join('\n') };
}
