import * as z from 'zod';

/** Which change is meant. `branch` is all that differs between the merge base with `base` and the working tree. */
export const ChangeScope = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('uncommitted') }),
  z.object({ kind: z.literal('staged') }),
  z.object({ kind: z.literal('branch'), base: z.string() }),
]);
export type ChangeScope = z.infer<typeof ChangeScope>;

export interface DiffLine {
  readonly sign: '+' | '-' | ' ';
  readonly text: string;
  /** In the changed file, from 1. A removed line has the number of the line that now follows the gap. */
  readonly line: number;
}

export interface ChangedFile {
  readonly path: string;
  /** Set if it was renamed. */
  readonly oldPath?: string;
  readonly status: 'added' | 'modified' | 'deleted';
  /** Every line of both versions. Empty if only its name or mode changed, or if there is a `problem`. */
  readonly lines: readonly DiffLine[];
  /** Why its lines are not known. */
  readonly problem?: 'binary' | 'too-large' | 'unreadable';
}

/** Numbers a whole file's lines, each of which begins with its sign. */
export function diffLines(signed: readonly string[]): DiffLine[] {
  let next = 1;
  return signed.flatMap((row): DiffLine | [] => {
    const sign = row.charAt(0);
    if (sign !== '+' && sign !== '-' && sign !== ' ') return [];
    return { sign, text: row.slice(1).replace(/^\uFEFF|\r$/g, ''), line: sign === '-' ? next : next++ };
  });
}

/** A text as lines that are all added, or all unchanged. */
export function linesAs(sign: '+' | ' ', text: string): DiffLine[] {
  const rows = text ? text.replace(/\n$/, '').split('\n') : [];
  return diffLines(rows.map((row) => sign + row));
}

export function describeScope(scope: ChangeScope): string {
  return scope.kind === 'branch' ? `changes since ${scope.base}` : `${scope.kind} changes`;
}

/** Lines as a model reads them: each with its number and sign, and `…` where some are left out. */
export function diffText(lines: readonly DiffLine[]): string {
  return lines
    .flatMap(({ sign, text, line }, at) => {
      const previous = lines[at - 1];
      const row = `${line} ${sign} ${text}`;
      return previous && line > previous.line + (previous.sign === '-' ? 0 : 1) ? ['…', row] : row;
    })
    .join('\n');
}

export function parseDiffText(text: string): DiffLine[] {
  return text.split('\n').flatMap((row): DiffLine | [] => {
    const [, line, sign, words = ''] = /^(\d+) ([-+ ]) (.*)$/s.exec(row) ?? [];
    return sign === '+' || sign === '-' || sign === ' ' ? { sign, text: words, line: Number(line) } : [];
  });
}
