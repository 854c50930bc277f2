import ignore, { type Ignore } from 'ignore';
import type { AdrRecord } from '../../adr/reading/record';
import { follow, isAbove, parentOf } from '../../util/paths';

/** A word with a dot or a slash inside it. Looking for that first, and then back, is faster than trying every word. */
const MENTION = /[./](?=[\w@-])(?<=([\w./@-]{1,300}))([\w@-]+(?:[./][\w@-]+)*)/g;

const withoutPrefix = (path: string, prefix: string): string =>
  path.startsWith(prefix) ? path.slice(prefix.length) : path;

/** The files and folders that records name in their text, or claim in their front matter. */
export class PathIndex {
  private readonly mentions = new Map<string, Set<AdrRecord>>();
  private readonly scopes = new Map<
    string,
    { scope: string; base: string; matcher: Ignore; records: Set<AdrRecord> }
  >();

  /** @param prefix Leads from the repository's top to the workspace. Records above it write paths from the top. */
  constructor(private readonly prefix: string) {}

  add(record: AdrRecord, text: string): void {
    const base = isAbove(record.path) ? this.prefix : '';
    for (const [, start = '', rest = ''] of text.matchAll(MENTION)) {
      const mention = start + rest;
      const path = isAbove(mention)
        ? follow(parentOf(record.path), mention)
        : withoutPrefix(mention.replace(/^\.?\//, ''), base);
      if (path) this.mentions.set(path, (this.mentions.get(path) ?? new Set<AdrRecord>()).add(record));
    }
    for (const scope of record.scopes) {
      const key = `${base}\n${scope}`;
      const known = this.scopes.get(key) ?? {
        scope,
        base,
        matcher: ignore().add(scope.replace(/^\.\//, '')),
        records: new Set(),
      };
      this.scopes.set(key, known);
      known.records.add(record);
    }
  }

  /** The records that name a file: by its path, by an end of it that fits none of the other `paths`, or by its folder. */
  naming(path: string, paths: readonly string[]): { mention: string; isFolder: boolean; records: AdrRecord[] }[] {
    const steps = path.split('/');
    const endings = steps.map((_, at) => steps.slice(at).join('/'));
    const isShared = (ending: string): boolean =>
      paths.some((other) => other.endsWith(ending) && other !== path && `/${other}`.endsWith(`/${ending}`));
    const own = endings.filter((ending) => this.mentions.has(ending) && (ending === path || !isShared(ending)));
    const folders = endings.map(parentOf).filter((folder) => folder.includes('/'));
    return [...own, ...folders].flatMap((mention) => {
      const records = this.mentions.get(mention);
      return records ? { mention, isFolder: !own.includes(mention), records: [...records] } : [];
    });
  }

  /** The records with a scope that matches a file. */
  covering(path: string): { scope: string; records: AdrRecord[] }[] {
    if (!ignore.isPathValid(path)) return [];
    return [...this.scopes.values()].flatMap(({ scope, base, matcher, records }) =>
      matcher.ignores(base + path) ? { scope, records: [...records] } : [],
    );
  }
}
