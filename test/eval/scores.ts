import { isFound } from '../../src/domain/deliberation/blocks';
import { Level } from '../../src/domain/deliberation/verdict';
import type { Meter } from '../../src/domain/journal/state';
import { promptTokens } from '../../src/domain/model-call';
import { counted, dollars } from '../../src/util/text';
import { sum } from '../bench/measure';
import type { Case } from './cases';
import type { Finished } from './evaluate';
import type { Attempt } from './methods';

interface Scored extends Attempt {
  readonly on: Case;
}

export const isRight = ({ answer }: Case, { option }: Attempt): boolean =>
  answer !== undefined && option === answer.option;

function citesFact({ on: { answer }, evidence }: Scored): boolean {
  return evidence.some(
    (quote) => isFound(quote) && quote.path === answer?.path && quote.from <= answer.line && answer.line <= quote.to,
  );
}

export function share<Item>(items: readonly Item[], holds: (item: Item) => boolean): string {
  return `${items.filter(holds).length}/${items.length}`;
}

/** One method's column of the table, by the name of each row. */
export function scoresOf(finished: readonly Finished[], method: string): Record<string, string> {
  const problems = finished.map(({ problem, attempts }) => ({
    outside: problem.outside,
    scored: problem.cases.map((on, index): Scored => ({ ...attempts[method][index], on })),
  }));
  const right = (each: Scored) => isRight(each.on, each);
  const bothRight = ({ scored }: { scored: Scored[] }) => scored.every(right);
  const pairs = problems.filter(({ scored }) => scored.length === 2);
  const twins = pairs.flatMap(({ scored }) => scored);
  const all = problems.flatMap(({ scored }) => scored);
  const quotes = (kind: keyof Attempt['quotes']) => sum(all.map((each) => each.quotes[kind] ?? 0));

  return {
    'Pairs right': share(pairs, bothRight),
    'Pairs right, fact outside the context': share(
      pairs.filter(({ outside }) => outside),
      bothRight,
    ),
    'Cases right': share(twins, right),
    'Fact cited': share(twins, citesFact),
    'Order flips': share(
      all.filter(({ failed }) => !failed),
      ({ flipped }) => flipped,
    ),
    'Quotes found, picked, struck': `${quotes('found')}, ${quotes('picked')}, ${quotes('struck')}`,
    ...Object.fromEntries(
      Level.options.map((level) => [
        `Right at ${level} confidence`,
        share(
          twins.filter(({ option, confidence }) => option !== undefined && confidence === level),
          right,
        ),
      ]),
    ),
    'No judgment, with a right answer': share(twins, ({ failed, option }) => !failed && option === undefined),
    'No judgment or low confidence, with none': share(
      all.filter(({ on }) => !on.answer),
      ({ failed, option, confidence }) => !failed && (option === undefined || confidence === 'low'),
    ),
    Failed: share(all, ({ failed }) => failed),
    ...costRows(all.map(({ meter }) => meter)),
  };
}

/** Means for one case. */
export function costRows(meters: readonly Meter[]): Record<string, string> {
  const mean = (measure: (meter: Meter) => number) => sum(meters.map(measure)) / meters.length;
  const rounded = (number: number) => Math.round(number).toLocaleString('en');
  return {
    'Tokens in, a case': rounded(mean(({ usage }) => promptTokens(usage))),
    'Tokens out, a case': rounded(mean(({ usage }) => usage.output)),
    'Seconds a case': rounded(mean(({ ms }) => ms / 1000)),
    ...(meters.every(({ unpriced }) => unpriced === 0) && { 'Cost a case': dollars(mean(({ usd }) => usd)) }),
  };
}

/** @param columns By heading, each with its cells by the name of their row. */
export function markdownTable(columns: Record<string, Record<string, string>>): string {
  const cells = Object.values(columns);
  const names = [...new Set(cells.flatMap((column) => Object.keys(column)))];
  const rows = [
    ['', ...Object.keys(columns)],
    ...names.map((name) => [name, ...cells.map((column) => column[name] ?? '')]),
  ];
  const widths = rows[0].map((_, index) => Math.max(...rows.map((row) => row[index].length)));
  return rows
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((row) => `| ${row.map((text, index) => text.padEnd(widths[index])).join(' | ')} |`)
    .join('\n');
}

/** A column for each method, under a line that gives the sample's size. */
export function table(finished: readonly Finished[], methods: readonly string[]): string {
  const columns = Object.fromEntries(methods.map((method) => [method, scoresOf(finished, method)]));
  const pairs = finished.filter(({ problem }) => problem.cases.length === 2).length;
  const sample = `${counted(pairs, 'pair')} and ${counted(finished.length - pairs, 'case')} with no right answer, model-labelled`;
  return `${sample}: ${finished.map(({ problem }) => problem.name).join(', ')}.\n\n${markdownTable(columns)}`;
}
