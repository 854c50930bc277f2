import { CitationResolver } from '../../adr/citations';
import { findAdrs, type AdrCollection } from '../../adr/reading/find';
import { PROSE_EXTENSION } from '../../domain/sources/file-kinds';
import type { FileText, Folder } from '../../engine/ports/folder';
import { eachPaced } from '../../util/pace';
import { PathIndex } from './path-index';
import { WordIndex } from './word-index';

/** The files that could be a record, or could say where the records are. */
const MAY_MATTER = new RegExp(String.raw`(?:${PROSE_EXTENSION}|\.ya?ml|\.gitmodules|(?:adr|log4brains)[^/]*)$`, 'i');

const listingOf = (paths: readonly string[]): string => paths.filter((path) => MAY_MATTER.test(path)).join('\n');
const textOrProblem = (file: FileText): string => ('text' in file ? file.text : `\0${file.problem}`);

/** A file as it was read, with the `Folder.stamp` that it had when last compared. */
interface SeenFile {
  readonly file: FileText;
  stamp: string | undefined;
}

/** By folder. An index is checked against the files before each use, so this only saves time. */
const indexes = new Map<string, DecisionIndex>();

/** A folder's records, ready to be ranked. */
export class DecisionIndex {
  readonly citations: CitationResolver;
  readonly words = new WordIndex();
  readonly paths: PathIndex;

  /** @param seen Every file that was read to find the records. */
  private constructor(
    readonly collection: AdrCollection,
    private readonly seen: ReadonlyMap<string, SeenFile>,
    private readonly listing: string,
  ) {
    this.paths = new PathIndex(collection.prefix);
    this.citations = new CitationResolver(collection.records);
  }

  /** The index of the records as they are now. */
  static async of(folder: Folder, listing = folder.list()): Promise<DecisionIndex> {
    const paths = await listing;
    const known = indexes.get(folder.uri);
    if (known && (await known.isCurrent(folder, paths))) return known;
    const index = await DecisionIndex.build(folder, paths);
    indexes.set(folder.uri, index);
    return index;
  }

  private static async build(folder: Folder, paths: readonly string[]): Promise<DecisionIndex> {
    const seen = new Map<string, SeenFile>();
    const read: Folder['read'] = async (path) => {
      const stamp = folder.stamp?.(path);
      const file = await folder.read(path);
      seen.set(path, { file, stamp });
      return file;
    };
    const recording = Object.assign(Object.create(folder) as Folder, { read, list: async () => paths });
    const index = new DecisionIndex(await findAdrs(recording), seen, listingOf(paths));
    await eachPaced(index.collection.records, (record) => {
      const text = index.textOf(record.path);
      index.words.add(record, text);
      index.paths.add(record, text);
    });
    return index;
  }

  /** A record's text, with its secrets. Blank if it could not be read. */
  textOf(path: string): string {
    const file = this.seen.get(path)?.file;
    return file && 'text' in file ? file.text : '';
  }

  /** Comparing the files costs a small part of parsing them again, and cannot miss an edit as a watcher can. */
  async isCurrent(folder: Folder, paths: readonly string[]): Promise<boolean> {
    if (listingOf(paths) !== this.listing) return false;
    for (const [path, seen] of this.seen) {
      const stamp = folder.stamp?.(path);
      if (stamp !== undefined && stamp === seen.stamp) continue;
      if (textOrProblem(await folder.read(path)) !== textOrProblem(seen.file)) return false;
      seen.stamp = stamp;
    }
    return true;
  }
}
