import { withoutDecision } from '../adr/reading/draft';
import { FILE_BYTES } from '../domain/settings';
import type { FileProblem, Folder } from '../engine/ports/folder';
import { tidyPath } from '../util/paths';
import { asMeant, IgnoreRules } from './ignore-rules';
import { maskSecrets } from './masking/secrets';
import { isPrivateFile, PRIVATE_FILE } from './private-files';

/** A whole file that has passed: masked, with LF line ends and no BOM. */
export interface Passed {
  readonly path: string;
  readonly text: string;
  readonly unsaved: boolean;
  /** It may be sent only if the user picks it. */
  readonly ignored: boolean;
}

export const linesOf = ({ text }: Passed): string[] => text.replace(/\n$/, '').split('\n');

export interface Refused {
  /** A phrase for the user. */
  readonly refused: string;
  /** Set when the cause lies in the file, and not in a rule that keeps it private. */
  readonly problem?: FileProblem;
  readonly ignored?: boolean;
}

export const IGNORED = 'ignored by Git';

const RULES_FILE = '.deliberateignore';

const PROBLEMS: Record<FileProblem, string> = {
  missing: 'not found',
  'too-large': `larger than ${FILE_BYTES / 2 ** 20} MB`,
  binary: 'not UTF-8 text',
  outside: 'outside the workspace folder',
  unreadable: 'not a readable file',
};

const refusal = (problem: FileProblem): Refused => ({ refused: PROBLEMS[problem], problem });

/**
 * The one place where a folder's text is judged and masked. It remembers the `.deliberateignore` files that it has
 * read, so each gathering and each lookup has a checkpoint of its own.
 */
export class FileGate {
  private readonly rules = new IgnoreRules((folder) => this.rulesIn(folder));
  private readonly unreadableRules = new Map<string, string>();

  /** @param draft A file whose Decision section no role may see. */
  constructor(
    private readonly folder: Folder,
    private readonly draft?: string,
  ) {}

  /** Why nothing of this path may be sent, going by its name alone. */
  async denial(path: string): Promise<string | undefined> {
    if (/[\p{Cc}\u2028\u2029]/u.test(path)) return 'its name has a control character';
    if (isPrivateFile(path)) return PRIVATE_FILE;
    if (path.toLowerCase().endsWith(RULES_FILE)) return 'it names private files';
    if (!(await this.rules.ignores(path))) return undefined;
    return [...this.unreadableRules].find(([folder]) => path.startsWith(folder))?.[1] ?? `listed in ${RULES_FILE}`;
  }

  /** A link must pass both under its own name and under that of the file it leads to. */
  async open(given: string, { saved = false } = {}): Promise<Passed | Refused> {
    const path = tidyPath(given);
    const real = await this.folder.resolve(path);
    if (real === undefined) {
      const file = await this.folder.read(path, { saved: true });
      return refusal('problem' in file ? file.problem : 'outside');
    }
    const names = [...new Set([path, real])];
    for (const name of names) {
      const refused = await this.denial(name);
      if (refused) return { refused };
    }
    const ignored = (await Promise.all(names.map((name) => this.folder.isIgnored(name)))).includes(true);
    const file = await this.folder.read(path, { saved });
    if ('problem' in file) return { ...refusal(file.problem), ignored };
    const text = cleaned(file.text, real);
    const isDraft = this.draft !== undefined && (await this.folder.resolve(tidyPath(this.draft))) === real;
    return { path, text: isDraft ? withoutDecision(real, text) : text, unsaved: file.unsaved, ignored };
  }

  private async rulesIn(folder: string): Promise<string | undefined> {
    const path = folder + RULES_FILE;
    const file = await this.folder.read(path);
    // In another encoding, a name with an accent would match no file.
    if ('text' in file && !file.text.includes('\uFFFD')) return asMeant(file.text);
    const problem = 'text' in file ? 'binary' : file.problem;
    if (problem === 'missing') return undefined;
    // Rules that cannot be read might cover anything.
    this.unreadableRules.set(folder, `${path} is ${PROBLEMS[problem]}, so nothing beside it is sent`);
    return '*';
  }
}

/** Text as roles see it. The whole of it is scanned, since a cut could part a secret from what gives it away. */
export function cleaned(text: string, path = ''): string {
  return maskSecrets(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), path);
}
