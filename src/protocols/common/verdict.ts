import { isFound, type Table } from '../../domain/blocks';
import { optionsOf, type Option } from '../../domain/brief';
import { finalName, type Verdict, type WeighedOption } from '../../domain/verdict';
import type { Run } from '../../engine/run';
import { oneLine } from '../../util/markdown';
import { claimSentence, nonBlank } from './claims';
import { choiceName, type Judgment } from './judgment';
import { advocatesOf, reversalText } from './report';
import type { Transcript } from './transcript';

const QUOTES_PER_OPTION = 6;

/** The parts of a verdict that hold whether or not an option was chosen. */
export function assessment(run: Run, judgment: Judgment, transcript: Transcript, chosen?: string): Verdict {
  const options = optionsOf(run.brief).map((option) => weighed(option, judgment, transcript));
  const steps = chosen === undefined ? [] : judgment.verdict.steps;
  return { ...judgment.verdict, steps, options, blocks: [comparison(options, judgment, chosen)] };
}

export function recommendation(run: Run, judgment: Judgment, transcript: Transcript, orderMattered = false): Verdict {
  const verdict = assessment(run, judgment, transcript, judgment.option);
  const name = choiceName(run, judgment);
  const rivals = verdict.options.filter(({ id }) => id !== judgment.option);
  return {
    ...verdict,
    headline: verdict.options.find(({ id }) => id === judgment.option)?.amended?.name ?? name,
    recommendation: { name, option: judgment.option },
    borrowed: judgment.borrowed.flatMap(({ from, text }) => {
      const rival = rivals.find(({ id }) => id === from);
      return rival && text.trim() ? { from: rival.name, text } : [];
    }),
    confidence: run.confidence(judgment.confidence, { factors: verdict.factors, orderMattered }),
    orderMattered,
    givenUp: judgment.givenUp,
    dissent: dissentOf(run, judgment, transcript),
    revisit: nonBlank(judgment.revisit),
  };
}

function weighed({ id, name, summary }: Option, judgment: Judgment, transcript: Transcript): WeighedOption {
  const said = judgment.options[id];
  const [amended] = said?.amended.filter(({ change }) => change.trim()) ?? [];
  const quotes = transcript.standing(id).flatMap((claim) => claim.quotes.filter(isFound));
  return {
    id,
    name,
    summary: said?.position.trim() || summary,
    ...(amended && { amended: { name: oneLine(amended.name) || name, change: amended.change } }),
    pros: nonBlank(said?.pros ?? []),
    cons: nonBlank(said?.cons ?? []),
    risk: said?.risk ?? '',
    quotes: quotes.slice(0, QUOTES_PER_OPTION),
    puzzling: said?.puzzling ?? false,
  };
}

/** A rival's own words, which it still stands by. If the judge named none such, the first rival's first claim. */
function dissentOf(run: Run, { option, dissent }: Judgment, transcript: Transcript): Verdict['dissent'] {
  const points = advocatesOf(run.brief)
    .filter(({ id }) => id !== option && !transcript.conceded.has(id))
    .flatMap(({ id, title }) => transcript.standing(id).map((claim) => ({ by: title, claim })));
  const point = points.find(({ claim }) => claim.id === dissent) ?? points[0];
  return point ? { by: point.by, text: claimSentence(point.claim) } : null;
}

function comparison(options: readonly WeighedOption[], judgment: Judgment, chosen?: string): Table {
  type Said = Judgment['options'][string];
  const row = (label: string, cell: (option: WeighedOption, said: Said) => string): Table['rows'][number] => ({
    label,
    cells: options.map((option) => {
      const said = judgment.options[option.id];
      return said ? cell(option, said) : '';
    }),
  });
  return {
    kind: 'table',
    title: 'Comparison',
    columns: options.map(finalName),
    favoured: chosen === undefined ? undefined : options.findIndex(({ id }) => id === chosen),
    rows: [
      row('Core idea', ({ summary }) => summary),
      row('Strongest argument', ({ pros }) => pros[0] ?? ''),
      row('Also for it', ({ pros }) => pros.slice(1).join('\n')),
      row('Against it', ({ cons }) => cons.join('\n')),
      row('Knock-on effects', (_, { knockOn }) => knockOn),
      row('Biggest risk', ({ risk }) => risk),
      row('Reversal cost', (_, { reversal }) => reversalText(reversal)),
    ].filter(({ cells }) => cells.some(Boolean)),
  };
}
