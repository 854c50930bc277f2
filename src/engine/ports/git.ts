import { InputError } from '../../domain/fault';

/** Git could not answer. The message may name any file of the repository, so it is for the user and not for a model. */
export class GitError extends InputError {
  constructor(
    readonly problem: 'no-git' | 'failed',
    message: string,
  ) {
    super(message);
  }
}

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
  readonly limit: number;
  readonly signal?: AbortSignal;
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
}
