/** One line of the table. A row without `holds` has no target, and only reports. */
export interface Row {
  readonly measure: string;
  readonly target: string;
  readonly figure: string;
  readonly holds?: boolean;
}

export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const ms = (value: number): string => `${value.toFixed(value < 10 ? 1 : 0)} ms`;
export const count = (value: number): string => value.toLocaleString('en-US');

export function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}

export async function time(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median of five runs, after one that warms the disk's cache and the compiler. */
export async function typicalTime(work: () => unknown): Promise<number> {
  const times: number[] = [];
  while (times.length < 6) times.push(await time(work));
  return median(times.slice(1));
}

export const report = (measure: string, figure: string): Row => ({ measure, target: '', figure });

export const under = (measure: string, limitMs: number, tookMs: number): Row => ({
  measure,
  target: `under ${count(limitMs)} ms`,
  figure: ms(tookMs),
  holds: tookMs < limitMs,
});

/** For two sizes, one ten times the other. */
export const scales = (measure: string, smallMs: number, largeMs: number): Row => ({
  measure,
  target: 'at most 12 times',
  figure: `${(largeMs / smallMs).toFixed(1)} times (${ms(smallMs)}, ${ms(largeMs)})`,
  holds: largeMs <= 12 * smallMs,
});

export const check = (measure: string, holds: boolean): Row => ({
  measure,
  target: 'yes',
  figure: holds ? 'yes' : 'no',
  holds,
});

/** As Markdown, so that it can go into docs/performance.md as it is. */
export function table(rows: readonly Row[]): string {
  const result = ({ holds }: Row): string => (holds === undefined ? '' : holds ? 'holds' : 'MISS');
  const head = ['Measure', 'Target', 'Figure', 'Result'];
  const body = rows.map((row) => [row.measure, row.target, row.figure, result(row)]);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column].length)));
  return [head, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}
