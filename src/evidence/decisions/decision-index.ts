import { CitationResolver } from '../../adr/citations';
import { findAdrs, type AdrCollection } from '../../adr/reading/find';
import type { FileText, Folder } from '../../engine/ports/folder';
import { pacer } from '../../util/pace';
import { PathIndex } from './path-index';
import { WordIndex } from './word-index';

/** The files that could be a record, or could say where the records are. */
const MAY_MATTER = /\.(?:mdx?|markdown|adoc|asciidoc|rst|txt|ya?ml|gitmodules)$|(?:adr|log4brains)[^/]*$/i;

const listingOf = (paths: readonly string[]): string => paths.filter((path) => MAY_MATTER.test(path)).join('\n');
const contentOf = (file: FileText): string => ('text' in file ? file.text : `\0${file.problem}`);

/** A folder's records, ready to be ranked. */
export class DecisionIndex {
  readonly citations: CitationResolver;
  readonly words = new WordIndex();
  readonly paths: PathIndex;

  /** @param files Every file that was read to find the records, as it was then. */
  private constructor(
    readonly collection: AdrCollection,
    private readonly files: ReadonlyMap<string, FileText>,
    private readonly stamps: Map<string, string | undefined>,
    private readonly listing: string,
    prefix: string,
  ) {
    this.paths = new PathIndex(prefix);
    this.citations = new CitationResolver(collection.records);
  }

  /** @param paths The folder's listing. */
  static async build(folder: Folder, paths: readonly string[]): Promise<DecisionIndex> {
    const files = new Map<string, FileText>();
    const stamps = new Map<string, string | undefined>();
    const read: Folder['read'] = async (path) => {
      stamps.set(path, folder.stamp?.(path));
      const file = await folder.read(path);
      files.set(path, file);
      return file;
    };
    const collection = await findAdrs(
      Object.assign(Object.create(folder) as Folder, { read, list: async () => paths }),
    );
    const index = new DecisionIndex(
      collection,
      files,
      stamps,
      listingOf(paths),
      (await folder.repository())?.prefix ?? '',
    );
    const pace = pacer();
    for (const record of collection.records) {
      const text = index.textOf(record.path);
      index.words.add(record, text);
      index.paths.add(record, text);
      await pace();
    }
    return index;
  }

  /** A record's text, with its secrets. Blank if it could not be read. */
  textOf(path: string): string {
    const file = this.files.get(path);
    return file && 'text' in file ? file.text : '';
  }

  /** Comparing the files costs a small part of parsing them again, and cannot miss an edit as a watcher can. */
  async isCurrent(folder: Folder, paths: readonly string[]): Promise<boolean> {
    if (listingOf(paths) !== this.listing) return false;
    for (const [path, file] of this.files) {
      const stamp = folder.stamp?.(path);
      if (stamp !== undefined && stamp === this.stamps.get(path)) continue;
      if (contentOf(await folder.read(path)) !== contentOf(file)) return false;
      this.stamps.set(path, stamp);
    }
    return true;
  }
}
