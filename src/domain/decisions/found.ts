/** A record that bears on what was asked about. Its texts have secrets masked. */
export interface FoundDecision {
  readonly path: string;
  readonly title: string;
  readonly status: string;
  readonly binds: boolean;
  /** What it decides, as plain text. */
  readonly decision: string;
  /** Such as `ADR-12`. */
  readonly label: string;
  /** From 1. */
  readonly line: number;
  readonly reasons: readonly string[];
  /** The whole record. */
  readonly text: string;
  /** For merging the answers of several folders. */
  readonly score: number;
}

export interface FoundDecisions {
  /** The most relevant first. */
  readonly decisions: readonly FoundDecision[];
  /** How many more matched, past the limit. */
  readonly more: number;
  /** How many matched but may not be sent. */
  readonly withheld: number;
  /** How many records the folder has. */
  readonly records: number;
  /** How many files the change has, if one was asked about. */
  readonly changed?: number;
  /** The files and records whose text was not looked at. A private file's name must not leave the machine. */
  readonly unread: readonly UnreadFile[];
}

export interface UnreadFile {
  readonly path: string;
  readonly why: keyof typeof UNREAD;
}

/** Why a file was not read, in a few words. */
export const UNREAD = {
  private: 'private',
  generated: 'generated',
  binary: 'binary',
  renamed: 'only renamed',
  'too-large': 'too large',
  unreadable: 'unreadable',
  'long-lines': 'the ends of very long lines',
  'past-limit': 'past the limit of one review',
} as const;

/** Whether text that could matter was missed. The other files are left out on purpose, or have no changed text. */
export const missesText = (unread: readonly UnreadFile[]): boolean =>
  unread.some(({ why }) => !['private', 'generated', 'binary', 'renamed'].includes(why));
