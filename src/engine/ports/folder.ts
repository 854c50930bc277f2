import type { ChangedFile, ChangeScope } from '../../domain/sources/change';
import type { GitHistory } from './git';

export type FileProblem = 'missing' | 'too-large' | 'binary' | 'outside' | 'unreadable';

/** `text` is exact, with its BOM and line ends, so that an edit can leave every other byte alone. */
export type FileText = { readonly text: string; readonly unsaved: boolean } | { readonly problem: FileProblem };

/**
 * A workspace folder as it is, secrets and all. Its text reaches a model or a journal only through a `Workspace`.
 * Paths are relative and use `/`. One that leads out of the folder, by `..` or by a link, is never followed. The
 * one exception is the ADRs of a repository whose subfolder this is, which have paths such as `../docs/adr/0001-a.md`.
 */
export interface Folder {
  readonly name: string;
  /** Identifies the folder in the history. */
  readonly uri: string;
  /** Every file that Git does not ignore. */
  list(): Promise<readonly string[]>;
  /** Gives an open editor's text unless `saved` is set. */
  read(path: string, options?: { readonly saved?: boolean }): Promise<FileText>;
  /** A cheap value that stays the same only while the file does. Undefined where it takes a `read` to tell. */
  stamp?(path: string): string | undefined;
  /** Where a path really leads once links are followed, or undefined if that is nowhere in the folder. */
  resolve(path: string): Promise<string | undefined>;
  /** Matches a pattern, which must have the `g` flag, against these files. It never holds up the caller's thread. */
  scan(paths: readonly string[], pattern: RegExp, options?: ScanOptions): Promise<Scan>;
  isIgnored(path: string): Promise<boolean>;
  /** The documents open in an editor. */
  openPaths(): readonly string[];
  branch(): Promise<string | undefined>;
  /** Undefined without Git, outside a repository, and before the first commit. */
  gitHistory(): Promise<GitHistory | undefined>;
  /** Undefined unless this is a subfolder of a Git repository. `prefix` leads down from its top, and ends in `/`. */
  repository(): Promise<{ readonly top: Folder; readonly prefix: string } | undefined>;
  /** The saved files that differ, by Git. Throws an `InputError` where Git cannot tell. */
  change(scope: ChangeScope): Promise<readonly ChangedFile[]>;
  /** Makes a file and its folders. False if the path is taken. */
  create(path: string, text: string): Promise<boolean>;
  /** False, with nothing changed, unless the file holds exactly `before`. */
  replace(path: string, before: string, after: string): Promise<boolean>;
  /** Deletes a file. False, with nothing changed, unless it holds exactly `text`. */
  remove(path: string, text: string): Promise<boolean>;
  /** Makes changes that belong together in one step, where the host can undo them as one. */
  apply?(changes: FileChanges): Promise<void>;
  /** Runs `work` while nobody else, in any process, does for the same directory. */
  withLock<Result>(directory: string, work: () => Promise<Result>): Promise<Result>;
}

/** A change to a file, made only while that file still holds `before`. */
export interface FileEdit {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

export interface FileChanges {
  /** The file that they are about. It is written first, and saved even if it had unsaved edits. */
  readonly subject: string;
  readonly created?: { readonly path: string; readonly text: string };
  readonly edits: readonly FileEdit[];
  /** One of the edited files gets a new path. */
  readonly moved?: { readonly from: string; readonly to: string };
}

/** A file in which a pattern matched. */
export interface FileMatches {
  readonly path: string;
  /** In characters. */
  readonly length: number;
  /** Each matched text, with how often it occurs. Blank when `offsets` were asked for. */
  readonly words: readonly (readonly [text: string, count: number])[];
  /** Where the first match on each line begins. Blank unless asked for. */
  readonly offsets: readonly number[];
}

export interface ScanOptions {
  /** By path, text to search in place of the file's own. */
  readonly texts?: ReadonlyMap<string, string>;
  /** Gives at most this many offsets for each file, and no words. */
  readonly offsets?: number;
  /** Ends the scan when one file takes longer. Give it for any pattern that the product did not write itself. */
  readonly fileLimitMs?: number;
  /** Ends the scan early, with what it has found so far. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (filesDone: number) => void;
}

export interface Scan {
  /** In the order of the paths. */
  readonly files: readonly FileMatches[];
  /** Every file was searched, other than those that are binary or too large. */
  readonly finished: boolean;
  /** The file that passed `fileLimitMs`. */
  readonly stuckOn?: string;
}
