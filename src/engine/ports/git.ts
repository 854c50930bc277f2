import { InputError } from '../../domain/fault';

/** Git could not answer. The message may name any file of the repository, so it is for the user and not for a model. */
export class GitError extends InputError {}

export interface Commit {
  readonly id: string;
  /** The day on which it was written, as YYYY-MM-DD. */
  readonly date: string;
  /** A name, without an address. */
  readonly author: string;
  readonly message: string;
  /** The workspace's files that it changed. A renamed file is here under both names. */
  readonly paths: readonly string[];
}

export interface LogQuery {
  /** Files or folders. Only commits that changed one of them are given, and each names only those. */
  readonly paths?: readonly string[];
  /** Words that the message must all hold, in any letter case. */
  readonly words?: readonly string[];
  readonly limit: number;
  readonly signal?: AbortSignal;
}

/** What one commit did to one file. */
export interface FileDiff {
  /** In the unified format, from the first `@@` line. */
  readonly hunks: string;
  readonly before: string;
  readonly after: string;
}

/** What became of files, so that one which is private now can be known under its old name. */
export interface Moves {
  readonly renamed: readonly (readonly [from: string, to: string])[];
  /** Committed, but gone from the working tree. They may have been moved anywhere. */
  readonly gone: readonly string[];
}

export interface FileVersion {
  /** A commit's id or `HEAD`, perhaps with `^` after it. */
  readonly commit: string;
  readonly path: string;
}

/**
 * The history of a workspace folder up to the commit that is checked out, secrets and all: its text reaches a model
 * only through the gate. Paths start at the folder, also where that is a subfolder of the repository.
 */
export interface GitHistory {
  /** Older commits are missing from this clone. */
  readonly shallow: boolean;
  /** The newest first, without merges. */
  log(query: LogQuery): Promise<readonly Commit[]>;
  /** Many files at once. Undefined for one that did not exist then, is too large, or is not in this clone. */
  textsOf(versions: readonly FileVersion[]): Promise<readonly (string | undefined)[]>;
  /** By path, the names that a file has had since the oldest of these commits, staged renames included. */
  renamesSince(commits: readonly string[]): Promise<ReadonlyMap<string, readonly string[]>>;
  /** The tracked files that a sparse checkout leaves out. */
  skippedPaths(): Promise<ReadonlySet<string>>;
  /** By its id, or a name such as `HEAD~2`. A stash or another branch's commit is no part of this history. */
  commit(revision: string): Promise<Commit | undefined>;
  /** Against the commit's first parent. Undefined for a file that is binary or too large. */
  diff(commit: Commit, path: string): Promise<FileDiff | undefined>;
  /** For each of these lines of a saved file, the id of the commit that last changed it, or undefined if none has. */
  blame(path: string, from: number, to: number): Promise<readonly (string | undefined)[]>;
  moves(): Promise<Moves>;
}
