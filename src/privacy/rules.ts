import { FILE_BYTES } from '../domain/settings';
import type { FileProblem, Folder } from '../engine/ports/folder';
import { tidyPath } from '../util/paths';
import { asMeant, IgnoreRules } from './ignore-rules';
import { isPrivateFile, PRIVATE_FILE } from './private-files';

const RULES_FILE = '.deliberateignore';

export const isRulesFile = (path: string): boolean => path.toLowerCase().endsWith(RULES_FILE);

export const PROBLEMS: Record<FileProblem, string> = {
  missing: 'not found',
  'too-large': `larger than ${FILE_BYTES / 2 ** 20} MB`,
  binary: 'not UTF-8 text',
  outside: 'outside the workspace folder',
  unreadable: 'not a readable file',
};

/** What is private in a workspace, whatever the user ticks: credentials, and what a `.deliberateignore` lists. */
export class PrivacyRules {
  private readonly listed = new IgnoreRules((directory) => this.rulesIn(directory));
  private readonly unreadable = new Map<string, string>();

  constructor(private readonly folder: Folder) {}

  /** Why a file is private, if it is. Rules hold from the top of the repository down. */
  async denial(given: string): Promise<string | undefined> {
    if (/[\p{Cc}\u2028\u2029]/u.test(given)) return 'its name has a control character';
    const repository = await this.folder.repository();
    const path = repository ? tidyPath(repository.prefix + given) : given;
    if (isPrivateFile(path)) return PRIVATE_FILE;
    if (path.toLowerCase().endsWith(RULES_FILE)) return 'it names private files';
    if (!(await this.listed.ignores(path))) return undefined;
    return [...this.unreadable].find(([directory]) => path.startsWith(directory))?.[1] ?? `listed in ${RULES_FILE}`;
  }

  private async rulesIn(directory: string): Promise<string | undefined> {
    const { top = this.folder, prefix = '' } = (await this.folder.repository()) ?? {};
    const path = directory + RULES_FILE;
    // The workspace folder also knows of unsaved edits.
    const file = await (path.startsWith(prefix) ? this.folder.read(path.slice(prefix.length)) : top.read(path));
    // In another encoding, a name with an accent would match no file.
    if ('text' in file && !file.text.includes('\uFFFD')) return asMeant(file.text);
    const problem = 'text' in file ? 'binary' : file.problem;
    if (problem === 'missing') return undefined;
    // Rules that cannot be read might cover anything.
    this.unreadable.set(directory, `${path} is ${PROBLEMS[problem]}, so nothing beside it is sent`);
    return '*';
  }
}
