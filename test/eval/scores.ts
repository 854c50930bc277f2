import { isFound } from '../../src/domain/blocks';
import { Level } from '../../src/domain/verdict';
import { sum } from '../../src/evidence/budget';
import { counted, dollars } from '../../src/util/wording';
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

function share<Item>(items: readonly Item[], holds: (item: Item) => boolean): string {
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
  const mean = (measure: (each: Scored) => number) => sum(all.map(measure)) / all.length;
  const rounded = (number: number) => Math.round(number).toLocaleString('en');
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
    'Tokens in, a case': rounded(mean(({ meter: { usage } }) => usage.input + usage.cacheRead + usage.cacheWrite)),
    'Tokens out, a case': rounded(mean(({ meter }) => meter.usage.output)),
    'Seconds a case': rounded(mean(({ meter }) => meter.ms / 1000)),
    ...(all.every(({ meter }) => meter.unpriced === 0) && { 'Cost a case': dollars(mean(({ meter }) => meter.usd)) }),
  };
}

/** A Markdown table with a column for each method, under a line that gives the sample's size. */
export function table(finished: readonly Finished[], methods: readonly string[]): string {
  const columns = methods.map((method) => scoresOf(finished, method));
  const rows = [
    ['', ...methods],
    ...Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => column[name])]),
  ];
  const widths = rows[0].map((_, index) => Math.max(...rows.map((row) => row[index].length)));
  const lines = rows
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((row) => `| ${row.map((text, index) => text.padEnd(widths[index])).join(' | ')} |`);
  const pairs = finished.filter(({ problem }) => problem.cases.length === 2).length;
  const sample = `${counted(pairs, 'pair')} and ${counted(finished.length - pairs, 'case')} with no right answer, model-labelled`;
  return `${sample}: ${finished.map(({ problem }) => problem.name).join(', ')}.\n\n${lines.join('\n')}`;
}
