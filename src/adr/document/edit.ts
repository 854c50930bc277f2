import { LINE_END } from '../../util/text';
import type { MetadataField } from './fields';
import { linesIn, type Outline } from './outline';

/** Puts `lines` in the place of the lines from `from` up to `to`. */
export interface LineEdit {
  readonly from: number;
  readonly to: number;
  readonly lines: readonly string[];
}

export const lineEndOf = (text: string): string => LINE_END.exec(text)?.[0] ?? '\n';

/** Whether two texts differ only in their line ends and BOM. */
export const sameLines = (a: string, b: string): boolean => linesIn(a).join('\n') === linesIn(b).join('\n');

/** Every other byte stays: the BOM, each line's own ending, and the lack of one at the end. Edits must not overlap. */
export function edited({ text, lines }: Outline, edits: readonly LineEdit[]): string {
  const usual = lineEndOf(text);
  const ends = text.match(/\r\n?|\n/g) ?? [];
  const kept = (from: number, to?: number) => lines.slice(from, to).map((line, at) => [line, ends[from + at] ?? usual]);
  let next = 0;
  const result = edits
    .toSorted((a, b) => a.from - b.from || a.to - b.to)
    .flatMap((edit) => {
      const before = kept(next, edit.from);
      next = Math.max(next, edit.to);
      const end = (edit.to > edit.from && ends[edit.from]) || usual;
      return [...before, ...edit.lines.map((line) => [line, end])];
    });
  return (text.startsWith('\uFEFF') ? '\uFEFF' : '') + [...result, ...kept(next)].flat().slice(0, -1).join('');
}

export const insertion = (at: number, lines: readonly string[]): LineEdit => ({ from: at, to: at, lines });

export const removal = (from: number, to = from + 1): LineEdit => ({ from, to, lines: [] });

export const replacement = (line: number, text: string): LineEdit => ({ from: line, to: line + 1, lines: [text] });

/** Removes lines, and each blank line that this would leave doubled. */
export function lineRemovals({ lines }: Outline, gone: ReadonlySet<number>): LineEdit[] {
  const all: LineEdit[] = [];
  let afterBlank = false;
  for (const [line, text] of lines.entries()) {
    const isDoubled = !text.trim() && afterBlank && gone.has(line - 1);
    if (gone.has(line) || isDoubled) all.push(removal(line));
    else afterBlank = !text.trim();
  }
  return all;
}

/** A field, and the value to give it. */
export type NewValue = readonly [MetadataField, string];

/** Gives fields new values where they stand. Fields that share a line become one edit. */
export function valueEdits({ lines }: Outline, changes: readonly NewValue[]): LineEdit[] {
  const changed = new Map<number, string>();
  for (const [{ line, column, value: old }, value] of changes.toSorted(([a], [b]) => b.column - a.column)) {
    const text = changed.get(line) ?? lines[line] ?? '';
    const gap = !old && value && /\S$/.test(text.slice(0, column)) ? ' ' : '';
    // `old` has blanks where the line has a comment. To keep that comment, a common ending is copied from the line.
    let same = 0;
    while (same < old.length && old.at(-1 - same) === value.at(-1 - same)) same++;
    const head = text.slice(0, column) + gap + value.slice(0, value.length - same);
    changed.set(line, head + text.slice(column + old.length - same));
  }
  return [...changed].map(([line, text]) => replacement(line, text));
}

export const withValues = (outline: Outline, changes: readonly NewValue[]): string =>
  edited(outline, valueEdits(outline, changes));

/** The line after the last one in a range that is not blank. */
export function endOfText({ lines }: Outline, from: number, to: number): number {
  let end = to;
  while (end > from && !lines[end - 1]?.trim()) end--;
  return end;
}

/** Adds lines after the text of a range, with a blank line on either side. */
export function paragraphAfter(outline: Outline, from: number, to: number, lines: readonly string[]): LineEdit {
  const at = endOfText(outline, from, to);
  return insertion(at, [...(at > 0 ? [''] : []), ...lines, ...(outline.lines[at]?.trim() ? [''] : [])]);
}
