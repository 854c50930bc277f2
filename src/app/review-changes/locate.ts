import { readRecord } from '../../adr/reading/record';
import type { Conflict } from '../../domain/jobs/review';
import { MASK } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import { oneLine } from '../../util/text';
import { LONGEST_LINE } from './split';

/** `from` and `to` are the columns that the line's text takes up. */
type LocatedConflict = Conflict & { readonly from: number; readonly to: number };

/**
 * The conflicts that still apply, at the lines where they now are. One is over once its added line is gone, its removed
 * line is back, or its record is no longer in force.
 */
export async function locateConflicts(folder: Folder, conflicts: readonly Conflict[]): Promise<LocatedConflict[]> {
  const located = conflicts.map(async (conflict) => {
    const [record, file] = await Promise.all([folder.read(conflict.rule.path), folder.read(conflict.path)]);
    const status = 'text' in record && readRecord(conflict.rule.path, record.text).status;
    if (!status || ['superseded', 'deprecated', 'rejected'].includes(status)) return [];
    const lines = 'text' in file ? file.text.split('\n') : [];
    const line = lineOf(conflict, lines);
    if (line === undefined) return [];
    const text = lines[line - 1]?.trimEnd() ?? '';
    return [{ ...conflict, line, from: text.length - text.trimStart().length, to: text.length }];
  });
  return (await Promise.all(located)).flat();
}

function lineOf({ text, line, removed }: Conflict, lines: readonly string[]): number | undefined {
  const pieces = oneLine(text).split(MASK);
  const isSame = (other: string): boolean =>
    pieces.length > 1 ? pieces.every((piece) => other.includes(piece)) : other === pieces[0];
  const [nearest] = lines
    .flatMap((other, at) => (isSame(oneLine(other.slice(0, LONGEST_LINE))) ? at + 1 : []))
    .sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  if (!removed) return nearest;
  // The same words may always have stood elsewhere in the file.
  return nearest !== undefined && Math.abs(nearest - line) <= 2 ? undefined : Math.max(1, Math.min(line, lines.length));
}
