import { memoize } from 'es-toolkit';
import ignore, { type Ignore } from 'ignore';
import { LINE_END } from '../util/text';

/** Rules from above the workspace folder. `prefix` leads from their own folder down to it, and is blank or ends in `/`. */
export interface OuterRules {
  readonly prefix: string;
  readonly text: string;
}

/** Whether rules ignore a path, or undefined if none of them matches it. A folder's path ends in `/`. */
type Test = (path: string) => boolean | undefined;

/** One file's rules. They see a path with `strip` characters taken off its front and `prefix` put there. */
interface Layer {
  readonly test: Test;
  readonly strip: number;
  readonly prefix: string;
}

/**
 * Rules in the format of `.gitignore`, from a file in any folder. The nearest file with a matching rule decides, and
 * letter case never matters. Each file is read once, so make a new instance to see changes.
 */
export class IgnoreRules {
  private readonly layersOf = memoize((folder: string) => this.load(folder));

  /**
   * @param rulesIn The text of a folder's rule file. The folder is blank for the root, and otherwise ends in `/`.
   * @param outer Nearest first.
   */
  constructor(
    private readonly rulesIn: (folder: string) => Promise<string | undefined>,
    private readonly outer: readonly OuterRules[] = [],
  ) {}

  /** Whether a file, or any folder above it, is ignored. */
  async ignores(path: string): Promise<boolean> {
    if (!ignore.isPathValid(path)) return false;
    let folder = '';
    for (const name of path.split(/(?<=\/)/)) {
      if ((await this.within(folder))(name)) return true;
      folder += name;
    }
    return false;
  }

  /** A test for the names in a folder that is not itself ignored. A subfolder's name ends in `/`. */
  async within(folder: string): Promise<(name: string) => boolean> {
    const layers = await this.layersOf(folder);
    return (name) => {
      for (const { test, strip, prefix } of layers) {
        const ignored = test(prefix + folder.slice(strip) + name);
        if (ignored !== undefined) return ignored;
      }
      return false;
    };
  }

  private async load(folder: string): Promise<readonly Layer[]> {
    const above = folder
      ? await this.layersOf(folder.slice(0, folder.lastIndexOf('/', folder.length - 2) + 1))
      : this.outer.map(({ prefix, text }) => ({ test: compile(text), strip: 0, prefix }));
    const text = await this.rulesIn(folder);
    return text ? [{ test: compile(text), strip: folder.length, prefix: '' }, ...above] : above;
  }
}

export function compile(text: string): Test {
  const lines = text
    .replace(/^\uFEFF/, '')
    .normalize()
    .split(LINE_END);
  const rules = ignore({ allowRelativePaths: true }).add(lines);
  // Trying each rule on each file would be most of the cost of listing a large workspace. A rule can match only a path
  // that holds its literal parts, and one pattern over those clears nearly every file.
  const literals = lines
    .filter((line) => line.trim() && !line.startsWith('#') && !line.trimEnd().endsWith('/'))
    .map(
      (line) =>
        line
          .replace(/\[.*/, '')
          .match(/[\w.-]+/g)
          ?.at(-1) ?? '',
    );
  const mayMatch = new RegExp(['/$', ...literals].join('|').replaceAll('.', '\\.'), 'i');
  // The library also ignores whatever is in an ignored folder, but a nearer file may have un-ignored that folder. So
  // for each depth the rules get `!` lines for all the folders above it, and only the path itself is tested.
  const byDepth = [rules];
  const rulesAt = (depth: number): Ignore =>
    (byDepth[depth] ??= ignore({ allowRelativePaths: true })
      .add(rulesAt(depth - 1))
      .add(`!/${'*/'.repeat(depth)}`));
  return (path) => {
    if (!mayMatch.test(path)) return undefined;
    // macOS may store an accent apart from its letter.
    const { ignored, unignored } = rulesAt(path.match(/\/./g)?.length ?? 0).test(path.normalize());
    return ignored || unignored ? ignored : undefined;
  };
}

/**
 * Rules as their author meant them. Git takes `./notes`, `notes\*.md`, an indent or a comment after a rule literally,
 * and `[id]` for a set of letters, so each would protect nothing. Where a line has two readings, both hold.
 */
export function asMeant(text: string): string {
  const readings = text.split(LINE_END).flatMap((line) => {
    const rule = line
      .trim()
      .replace(/\\(?![ #![\]])/g, '/')
      .replace(/^(!?)\.\//, '$1/');
    const bare = rule.replace(/\s#.*/, '').trimEnd();
    return [...new Set([rule, bare, bare.replace(/(?<!\\)[[\]]/g, '\\$&')])];
  });
  return readings.join('\n');
}
