import type { Commit, GitHistory, Moves } from '../../engine/ports/git';
import { pacer } from '../../util/pace';
import { oneLine } from '../../util/text';
import type { LookupScope } from './tool';

/** A commit as roles may see it. */
export interface PassedCommit {
  /** The name to cite it by. */
  readonly name: string;
  /** Its date and author, and then its message. */
  readonly text: string;
  /** The first few of its files that may be named. */
  readonly paths: readonly string[];
  /** The same, as a line for the result. */
  readonly filesLine: string;
}

const ADDRESS = / ?<?(?<![\w.+-])[\w.+[\]-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})*\.[a-z]{2,}\b>?/gi;
/** Masking takes time in step with length, and nobody reads further. */
const MESSAGE_CHARACTERS = 100_000;
const MOST_DRAFT_COMMITS = 10_000;

/** Git's history through the gate. A file that is closed under any name that it has had is closed under all of them. */
export class GatedHistory {
  private readonly renames = new Map<string, string[]>();
  private readonly gone: ReadonlySet<string>;
  private readonly pace = pacer();
  private draftCommits?: Promise<readonly Commit[]>;

  constructor(
    readonly raw: GitHistory,
    private readonly scope: LookupScope,
    { renamed, gone }: Moves,
  ) {
    this.gone = new Set(gone);
    for (const [from, to] of renamed) {
      this.renames.set(from, [...(this.renames.get(from) ?? []), to]);
      this.renames.set(to, [...(this.renames.get(to) ?? []), from]);
    }
  }

  /** This name, and then all that the file had before or after it. */
  namesOf(path: string): string[] {
    const names = new Set([path]);
    for (const name of names) for (const other of this.renames.get(name) ?? []) names.add(other);
    return [...names];
  }

  async admits(path: string): Promise<boolean> {
    const names = this.namesOf(path);
    return !names.some((name) => this.gone.has(name)) && !(await this.scope.gate.diffDenial(names));
  }

  /** Undefined if it changed no file that may be seen: its message would then be about those that may not. */
  async pass(commit: Commit, mostPaths: number): Promise<PassedCommit | undefined> {
    // The message of a commit to the draft may reveal which option its author prefers.
    if (await this.changesDraft(commit)) return undefined;
    const paths: string[] = [];
    for (const path of commit.paths) {
      await this.pace();
      if ((await this.admits(path)) && paths.push(path) > mostPaths) break;
    }
    if (paths.length === 0) return undefined;
    const { gate } = this.scope;
    const named = paths.slice(0, mostPaths);
    const whole = `${commit.date} ${oneLine(commit.author)}\n${commit.message.slice(0, MESSAGE_CHARACTERS)}`;
    return {
      name: `commit ${commit.id.slice(0, 10)}`,
      // Masked first, since a password in a URL looks like the start of an address.
      text: (await gate.output(whole)).replace(ADDRESS, ''),
      paths: named,
      filesLine: gate.mask(`Files: ${named.join(', ')}${paths.length > mostPaths ? ' and more' : ''}`),
    };
  }

  /** Undefined for a file that is closed, binary or too large. */
  async diff(commit: Commit, path: string): Promise<string | undefined> {
    const change = (await this.admits(path)) ? await this.raw.diff(commit, path) : undefined;
    const passed = change && (await this.scope.gate.diff({ ...change, names: this.namesOf(path) }));
    return passed && 'text' in passed ? passed.text : undefined;
  }

  private async changesDraft({ id, paths }: Commit): Promise<boolean> {
    const { draft } = this.scope;
    if (!draft) return false;
    if (this.namesOf(draft).some((name) => paths.includes(name))) return true;
    // `paths` is not enough: it omits files above the folder, and in one file's log it omits all other files.
    return (await (this.draftCommits ??= this.commitsOf(draft))).some((commit) => commit.id === id);
  }

  /** None for a document outside the folder, since Git might refuse its path. */
  private async commitsOf(path: string): Promise<readonly Commit[]> {
    const real = await this.scope.folder.resolve(path);
    return real === undefined ? [] : this.raw.log({ paths: this.namesOf(real), limit: MOST_DRAFT_COMMITS });
  }
}
