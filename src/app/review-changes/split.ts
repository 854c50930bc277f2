import type { ChangedFile, DiffLine } from '../../domain/sources/change';
import { isTestMaterial } from '../../domain/sources/file-kinds';
import { isDocument } from '../../evidence/decisions/classify-edits';
import { estimateTokens } from '../../util/tokens';

const CONTEXT_LINES = 6;
/** For a line's number and sign. */
const GUTTER_TOKENS = 3;
/** A longer line is cut, or a few of them would fill a call. */
export const LONGEST_LINE = 1000;

/** As much of one file's change as fits in a call. */
export interface Piece {
  readonly file: ChangedFile;
  /** Places in `file.lines`: changed lines, and those around them. */
  readonly rows: readonly number[];
  readonly tokens: number;
  /** The file's change has no other piece. */
  readonly whole: boolean;
}

/** Packs a change into parts of about `tokens` each. Code comes first, so that a limit cuts tests and documents. */
export function splitChange(files: readonly ChangedFile[], tokens: number): Piece[][] {
  const order = ({ path }: ChangedFile): number => (isDocument(path) ? 2 : Number(isTestMaterial(path)));
  const parts: Piece[][] = [];
  let room = 0;
  for (const piece of files.toSorted((a, b) => order(a) - order(b)).flatMap((file) => piecesOf(file, tokens))) {
    if (piece.tokens > room) {
      parts.push([]);
      room = tokens;
    }
    parts.at(-1)?.push(piece);
    room -= piece.tokens;
  }
  return parts;
}

function piecesOf(file: ChangedFile, limit: number): Piece[] {
  const isChanged = (line: DiffLine | undefined): boolean => line !== undefined && line.sign !== ' ';
  const pieces: { rows: number[]; tokens: number }[] = [];
  for (const [row, line] of file.lines.entries()) {
    if (!file.lines.slice(Math.max(0, row - CONTEXT_LINES), row + CONTEXT_LINES + 1).some(isChanged)) continue;
    const tokens = estimateTokens(line.text.slice(0, LONGEST_LINE)) + GUTTER_TOKENS;
    const last = pieces.at(-1);
    if (!last || last.tokens + tokens > limit) pieces.push({ rows: [row], tokens });
    else {
      last.rows.push(row);
      last.tokens += tokens;
    }
  }
  const changing = pieces.filter(({ rows }) => rows.some((row) => isChanged(file.lines[row])));
  return changing.map((piece) => ({ ...piece, file, whole: changing.length === 1 }));
}
