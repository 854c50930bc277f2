import { isFound, type Table } from '../../domain/deliberation/blocks';
import { optionsOf, type Option } from '../../domain/deliberation/brief';
import { finalName, type Verdict, type WeighedOption } from '../../domain/deliberation/verdict';
import type { Run } from '../../engine/run';
import { oneLine } from '../../util/text';
import { claimSentence, nonBlank } from './claims';
import { choiceName, type Judgment } from './judgment';
import { advocatesOf, reversalText } from './report';
import type { Transcript } from './transcript';

const QUOTES_PER_OPTION = 6;

type Said = Judgment['options'][string];

/** The parts of a verdict that hold whether or not an option was chosen. */
export function assessedVerdict(run: Run, judgment: Judgment, transcript: Transcript, chosen?: string): Verdict {
  const assessed = optionsOf(run.brief).flatMap((option) => {
    const said = judgment.options[option.id];
    return said ? { ...said, option: weighed(option, said, transcript) } : [];
  });
  return {
    ...judgment.verdict,
    steps: chosen === undefined ? [] : judgment.verdict.steps,
    options: assessed.map(({ option }) => option),
    blocks: [comparison(assessed, chosen)],
  };
}

export function recommendation(run: Run, judgment: Judgment, transcript: Transcript, orderMattered = false): Verdict {
  const verdict = assessedVerdict(run, judgment, transcript, judgment.option);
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

function weighed({ id, name, summary }: Option, said: Said, transcript: Transcript): WeighedOption {
  const [amended] = said.amended.filter(({ change }) => change.trim());
  const quotes = transcript.standing(id).flatMap((claim) => claim.quotes.filter(isFound));
  return {
    id,
    name,
    summary: said.position.trim() || summary,
    ...(amended && { amended: { name: oneLine(amended.name) || name, change: amended.change } }),
    pros: nonBlank(said.pros),
    cons: nonBlank(said.cons),
    risk: said.risk,
    quotes: quotes.slice(0, QUOTES_PER_OPTION),
    puzzling: said.puzzling,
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

function comparison(assessed: readonly (Said & { option: WeighedOption })[], chosen?: string): Table {
  const options = assessed.map(({ option }) => option);
  const rows = [
    { label: 'Core idea', cells: options.map(({ summary }) => summary) },
    { label: 'Strongest argument', cells: options.map(({ pros }) => pros[0] ?? '') },
    { label: 'Also for it', cells: options.map(({ pros }) => pros.slice(1).join('\n')) },
    { label: 'Against it', cells: options.map(({ cons }) => cons.join('\n')) },
    { label: 'Knock-on effects', cells: assessed.map(({ knockOn }) => knockOn) },
    { label: 'Biggest risk', cells: options.map(({ risk }) => risk) },
    { label: 'Reversal cost', cells: assessed.map(({ reversal }) => reversalText(reversal)) },
  ];
  return {
    kind: 'table',
    title: 'Comparison',
    columns: options.map(finalName),
    favoured: chosen === undefined ? undefined : options.findIndex(({ id }) => id === chosen),
    rows: rows.filter(({ cells }) => cells.some(Boolean)),
  };
}
