import { MASK, type ContextItem, type Mask } from '../domain/sources/context';
import { PROSE_EXTENSION } from '../domain/sources/file-kinds';
import type { FileProblem, Folder } from '../engine/ports/folder';
import { tidyPath } from '../util/paths';
import { withoutCitations, withoutEvidenceComment } from './citations';
import { cleanedHunks } from './diff';
import { asMeant, IgnoreRules } from './ignore-rules';
import { findSecrets, maskSecrets } from './masking/secrets';
import { PrivacyRules, PROBLEMS } from './rules';

/** What the user has closed or opened for one deliberation. It cannot open a file that `PrivacyRules` denies. */
export interface GateOptions {
  /** The context as the user left it. A file that they unticked is closed, and an ignored one they ticked is open. */
  readonly items?: readonly Pick<ContextItem, 'path' | 'included'>[];
  /** Rules in the format of `.gitignore`, for this deliberation alone. */
  readonly exclude?: readonly string[];
  /** Values that the user says are no secrets. */
  readonly lifted?: readonly string[];
  /** A file of which only a part may be seen, such as a draft without its decision. `visible` must keep line numbers. */
  readonly partial?: { readonly path: string; visible(path: string, text: string): string };
}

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

/** One file's part of a commit or of a change. */
export interface FileChange {
  /** Every name that the file is known to have had, the newest first. */
  readonly names: readonly string[];
  /** In the unified format, from the first `@@` line. */
  readonly hunks: string;
  /** The whole file on each side. Without them, a secret is found only if the hunks show what gives it away. */
  readonly before?: string;
  readonly after?: string;
}

export const IGNORED = 'ignored by Git';
const UNTICKED = 'unticked in the context';
const DOCUMENT = new RegExp(String.raw`(?:${PROSE_EXTENSION}|\.log)$`, 'i');

const CHARACTERS_BEFORE = 60;

const normalised = (text: string): string =>
  withoutEvidenceComment(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));

const refusal = (problem: FileProblem): Refused => ({ refused: PROBLEMS[problem], problem });

/**
 * Decides what may leave the machine. All text passes it: files, what the user types, Git history and programs' output.
 * It reads each `.deliberateignore` once, so make a new one for each gathering or lookup.
 */
export class Gate {
  private readonly rules: PrivacyRules;
  private readonly excluded: IgnoreRules;
  private readonly ticked: ReadonlySet<string>;
  private unticked?: Promise<ReadonlySet<string>>;

  constructor(
    private readonly folder: Folder,
    private readonly options: GateOptions = {},
  ) {
    this.rules = new PrivacyRules(folder);
    const exclude = asMeant(options.exclude?.join('\n') ?? '');
    this.excluded = new IgnoreRules(async (directory) => (directory ? undefined : exclude));
    this.ticked = new Set(options.items?.filter(({ included }) => included).map(({ path }) => path));
  }

  /** Why nothing of a file may be sent, not even its name. Give all its names: closed under one is closed under all. */
  async denial(...names: readonly string[]): Promise<string | undefined> {
    for (const name of names) {
      const why = await this.denialOf(name);
      if (why) return why;
    }
    return undefined;
  }

  /** A file for the first screen, where one that Git ignores is listed unticked. */
  async open(given: string, { saved = false } = {}): Promise<Passed | Refused> {
    const path = tidyPath(given);
    const real = await this.folder.resolve(path);
    if (real === undefined) {
      const file = await this.folder.read(path, { saved: true });
      return refusal('problem' in file ? file.problem : 'outside');
    }
    // A link must pass both under its own name and under that of the file it leads to.
    const names = [...new Set([path, real])];
    const refused = await this.denial(...names);
    if (refused) return { refused };
    const ignored = await this.isIgnored(names);
    const file = await this.folder.read(path, { saved });
    if ('problem' in file) return { ...refusal(file.problem), ignored };
    return { path, text: await this.visible([real], file.text), unsaved: file.unsaved, ignored };
  }

  /** A file to send without asking: one that Git ignores is refused unless the user ticked it. */
  async read(path: string, options?: { readonly saved?: boolean }): Promise<Passed | Refused> {
    const file = await this.open(path, options);
    return file.ignored && !this.ticked.has(tidyPath(path)) ? { refused: IGNORED } : file;
  }

  /** Why a file's changes may not be sent: a `denial`, or that Git ignores it and the user has not ticked it. */
  async diffDenial(names: readonly string[]): Promise<string | undefined> {
    const denied = await this.denial(...names);
    if (denied) return denied;
    return !names.some((name) => this.ticked.has(name)) && (await this.isIgnored(names)) ? IGNORED : undefined;
  }

  /** A file's changes, with every line as `read` would give it. */
  async diff({ names, hunks, before, after }: FileChange): Promise<{ readonly text: string } | Refused> {
    const refused = await this.diffDenial(names);
    if (refused) return { refused };
    return { text: await cleanedHunks(hunks, { before, after }, (text) => this.visible(names, text)) };
  }

  /** A commit's message, or what a program printed: masked, and without closed files' names or lines that cite them. */
  output(text: string): Promise<string> {
    return withoutCitations(this.clean(text), (path) => this.namesClosedFile(path), { names: true });
  }

  /** Prose that has passed already, without the lines that cite a file that this gate closes. */
  withoutCitations(text: string): Promise<string> {
    return withoutCitations(text, (path) => this.namesClosedFile(path));
  }

  /**
   * Typed or pasted text, or a document that is no file of the folder: masked, with LF line ends and no BOM.
   * Pass the whole of it, since a cut could separate a secret from the name that identifies it.
   */
  clean(text: string, path = ''): string {
    return this.mask(normalised(text), path);
  }

  /** Masks secrets and changes nothing else. */
  mask(text: string, path = ''): string {
    return maskSecrets(text, path, this.options.lifted);
  }

  /** The masks that `clean` puts in a text, and those that the user has lifted. They are for the user's eyes only. */
  masksIn(raw: string, path = ''): Omit<Mask, 'path'>[] {
    const text = normalised(raw);
    let [line, before, done] = [1, '', 0];
    return findSecrets(text, path).map(({ start, value }) => {
      const between = text.slice(done, start).split('\n');
      line += between.length - 1;
      before = `${between.length > 1 || done === 0 ? '' : before + MASK}${between.at(-1)}`.slice(-CHARACTERS_BEFORE);
      done = start + value.length;
      return { line, before: before.trimStart(), value, lifted: this.options.lifted?.includes(value) ?? false };
    });
  }

  private async visible(names: readonly string[], whole: string): Promise<string> {
    const [path = ''] = names;
    const cleaned = this.clean(whole, path);
    const text = DOCUMENT.test(path) ? await this.withoutCitations(cleaned) : cleaned;
    const { partial } = this.options;
    const isPartial = partial && names.includes((await this.folder.resolve(tidyPath(partial.path))) ?? partial.path);
    return isPartial ? partial.visible(path, text) : text;
  }

  private async denialOf(path: string): Promise<string | undefined> {
    const byRule = await this.rules.denial(path);
    if (byRule) return byRule;
    if ((await (this.unticked ??= this.untickedPaths())).has(path.toLowerCase())) return UNTICKED;
    // Ignore rules cannot match `..`, so an ADR above the folder is matched without it, as `docs/adr/0001-a.md`.
    const isExcluded = this.options.exclude?.length && (await this.excluded.ignores(path.replace(/^(?:\.\.\/)+/, '')));
    return isExcluded ? 'excluded with --exclude' : undefined;
  }

  /** A text may name a file from the workspace folder or from the repository's top. */
  private async namesClosedFile(written: string): Promise<boolean> {
    const { prefix = '' } = (await this.folder.repository()) ?? {};
    const path = tidyPath(written);
    for (const name of new Set([path, path.startsWith(prefix) ? path.slice(prefix.length) : path])) {
      if (!(await this.denialOf(name))) continue;
      // A broad rule also matches words that are no file's name.
      if (/\/.*\.\w+$/.test(name) || (await this.folder.resolve(name)) !== undefined) return true;
    }
    return false;
  }

  private async isIgnored(names: readonly string[]): Promise<boolean> {
    return (await Promise.all(names.map((name) => this.folder.isIgnored(name)))).includes(true);
  }

  /** The unticked paths and those that they are links to, in lower case. */
  private async untickedPaths(): Promise<Set<string>> {
    const paths = (this.options.items ?? []).map(({ path }) => path).filter((path) => !this.ticked.has(path));
    const targets = await Promise.all(paths.map((path) => this.folder.resolve(path)));
    const closed = [...paths, ...targets].filter((path) => path !== undefined).filter((path) => !this.ticked.has(path));
    return new Set(closed.map((path) => path.toLowerCase()));
  }
}
