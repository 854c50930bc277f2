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
