import {
  isFound,
  isSourced,
  type Block,
  type Claim,
  type Ledger,
  type List,
  type Quote,
  type Table,
} from '../domain/deliberation/blocks';
import { isShown, recommendedOption, type Factor, type Verdict } from '../domain/deliberation/verdict';
import type { ItemState } from '../domain/jobs/agenda-items';
import { placeOf } from '../domain/sources/quotes';
import { bullets, cell, code, inline, section, sections } from '../util/markdown';

// Blocks and verdicts as Markdown, for records, exports and the terminal. `depth` is the level of the heading.

const heading = (depth: number, title: string): string => `${'#'.repeat(depth)} ${inline(title)}`;

const labelled = ({ label, text }: { label: string; text: string }): string => `_${inline(label)}:_ ${inline(text)}`;

/** In bold and with a full stop, since more text follows on the same line. */
const leadIn = (text: string): string => `**${inline(text)}${/[\p{L}\p{N}`)]$/u.test(text.trim()) ? '.' : ''}**`;

export const caveatsMarkdown = (caveats: readonly string[]): string =>
  caveats.map((caveat) => `> **Note:** ${inline(caveat)}`).join('\n>\n');

export function confidenceMarkdown({ confidence }: Verdict): string {
  if (!confidence) return '';
  const { level, rated, reason, doubts } = confidence;
  const lowered = level === rated ? '' : `, lowered from ${rated}`;
  return sections(`Confidence: **${level}**${lowered}. ${inline(reason)}`.trim(), bullets(doubts.map(inline)));
}

/** A terminal cannot wrap the cells of a table, so there `lists` writes each column as a list. */
export type TableStyle = 'tables' | 'lists';

export function verdictMarkdown(verdict: Verdict, depth: number, style: TableStyle = 'tables'): string {
  const { headline, recommendation, summary, factors, dissent } = verdict;
  const part = (title: string, body: string): string => section(heading(depth, title), body);
  return sections(
    caveatsMarkdown(verdict.caveats),
    `**${recommendation ? 'Recommendation: ' : ''}${inline(headline)}**`,
    inline(summary),
    ...amendmentLines(verdict).map(labelled),
    confidenceMarkdown(verdict),
    part('The problem', inline(verdict.problem)),
    part(recommendation ? 'Deciding factors' : 'What was learned', bullets(factors.map(factorMarkdown))),
    actionsMarkdown(verdict, depth),
    ...verdict.blocks.map((block) => blockMarkdown(block, depth, style)),
    part('What is given up', inline(verdict.givenUp)),
    part('Strongest dissent', dissent ? inline(`${dissent.by}: ${dissent.text}`) : ''),
    part('When to revisit', bullets(verdict.revisit.map(inline))),
    inline(verdict.quickAnswer),
  );
}

/** How the recommendation differs from the option in the brief. */
export function amendmentLines(verdict: Verdict): { label: string; text: string }[] {
  const { name, amended } = recommendedOption(verdict) ?? {};
  const label = amended?.name === name ? 'Amended in the debate' : `Amended from "${name}"`;
  return [
    ...(amended ? [{ label, text: amended.change }] : []),
    ...verdict.borrowed.map(({ from, text }) => ({ label: `Taken from "${from}"`, text })),
  ];
}

/** What to check and what to do. */
export function actionsMarkdown(verdict: Verdict, depth: number): string {
  const part = (title: string, body: string): string => section(heading(depth, title), body);
  return sections(
    part('What it hinges on', inline(verdict.hingesOn)),
    part('Verify before committing', checksMarkdown(verdict)),
    part('Proposed steps', stepsMarkdown(verdict)),
    part('Found on the way', sideFindingsMarkdown(verdict)),
  );
}

export const checksMarkdown = ({ verify }: Verdict): string =>
  bullets(verify.map(({ claim, check }) => `${leadIn(claim)} ${inline(check)}`));

export const sideFindingsMarkdown = ({ sideFindings }: Verdict): string =>
  bullets(sideFindings.map(({ text, quotes }) => inline(text) + placesOf(quotes)));

export function stepsMarkdown({ steps }: Verdict): string {
  const line = ({ text, files }: Verdict['steps'][number], index: number): string => {
    const paths = files.map(({ path, isNew }) => (isNew ? `new: ${code(path)}` : code(path)));
    return `${index + 1}. ${inline(text)}${paths.length > 0 ? ` (${paths.join(', ')})` : ''}`;
  };
  return steps.map(line).join('\n');
}

export function factorMarkdown(factor: Factor): string {
  const places = placesOf(factor.claims.flatMap(({ quotes }) => quotes));
  if (!places) return `${inline(factor.text)} (unsourced)`;
  return `${inline(factor.text)}${isShown(factor) ? '' : ' Inferred: the quotes do not show it.'}${places}`;
}

export function blockMarkdown(block: Block, depth: number, style: TableStyle = 'tables'): string {
  switch (block.kind) {
    case 'speech':
      return sections(
        heading(depth, block.speaker.title),
        inline(block.lead),
        bullets(block.claims.map(claimMarkdown)),
        ...block.remarks.map(labelled),
      );
    case 'examination':
      return sections(
        heading(depth, `${block.speaker.title}: ${block.question}`),
        bullets(block.answers.map(({ speaker, claim }) => `${inline(speaker.title)}: ${claimMarkdown(claim)}`)),
      );
    case 'table':
      return sections(heading(depth, block.title), comparisonMarkdown(block, style));
    case 'ledger':
      return sections(heading(depth, block.title), ledgerMarkdown(block, style));
    case 'list':
      return sections(heading(depth, block.title), bullets(block.items.map(listItemMarkdown)));
  }
}

function comparisonMarkdown({ columns, rows, favoured }: Table, style: TableStyle): string {
  if (style === 'tables') return table([['', ...columns], ...rows.map(({ label, cells }) => [label, ...cells])]);
  const lists = columns.map((name, column) => {
    const lines = rows.flatMap(({ label, cells }) => (cells[column] ? inline(`${label}: ${cells[column]}`) : []));
    return section(`**${inline(name)}**${column === favoured ? ' (recommended)' : ''}`, bullets(lines));
  });
  return sections(...lists);
}

function ledgerMarkdown({ entries }: Ledger, style: TableStyle): string {
  const rows = entries.map(({ id, title, kind, status, detail }) => [id, title, kind, status, detail]);
  if (style === 'tables') return table([['Id', 'What', 'Kind', 'Status', 'Detail'], ...rows]);
  const line = ({ id, title, kind, status, detail }: Ledger['entries'][number]): string =>
    `${leadIn(`${id}. ${title}`)} ${inline(`(${kind}; ${status}) ${detail}`)}`;
  return bullets(entries.map(line));
}

function listItemMarkdown({ text, by, detail, url, quotes = [] }: List['items'][number]): string {
  const lead = detail ? leadIn(text) : inline(text);
  const parts = [lead, by && `(${inline(by)})`, detail && inline(detail), url && code(url)];
  return parts.filter(Boolean).join(' ') + placesOf(quotes);
}

export function agendaItemMarkdown({ item, status, choice, comment, reason }: ItemState): string {
  const { id, title, tags, detail, quote, options, recommended, why, escalation } = item;
  const optionLines = options.map(
    ({ name, summary }, index) =>
      `${index + 1}. **${inline(name)}**${index === recommended ? ' (recommended)' : ''} ${inline(summary)}`,
  );
  return sections(
    heading(2, `Item ${id}: ${title}`),
    inline([...tags, choice ? `${status}: ${choice.name}` : status].join(', ')),
    isFound(quote) && `> ${inline(quote.text)}${placesOf([quote])}`,
    inline(detail),
    optionLines.join('\n'),
    inline(why),
    escalation && inline(escalation.why),
    reason && `Reason: ${inline(reason)}`,
    comment && `Comment: ${inline(comment)}`,
  );
}

/** The first row is the header. */
export function table([header = [], ...rows]: readonly (readonly string[])[]): string {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.map(cell).join(' | ')} |`);
  return lines.join('\n');
}

export function claimMarkdown(claim: Claim): string {
  const quotes = claim.quotes.map((quote) =>
    isFound(quote)
      ? `\n  - ${quote.picked ? 'Picked from a menu' : 'Found'} at ${code(placeOf(quote))}: ${code(quote.text)}`
      : `\n  - Struck (${inline(quote.struck ?? '')}): ${code(quote.text)}`,
  );
  return `${leadIn(`${claim.id}. ${claim.headline}`)}${isSourced(claim) ? '' : ' (unsourced)'} ${inline(claim.text)}${quotes.join('')}`;
}

/** Where the found quotes stand, in brackets and after a space; or nothing. */
function placesOf(quotes: readonly Quote[]): string {
  const found = quotes.filter(isFound);
  const isWithin = (inner: Quote, outer: Quote): boolean =>
    outer.path === inner.path && outer.from <= inner.from && inner.to <= outer.to && placeOf(outer) !== placeOf(inner);
  const widest = found.filter((quote) => !found.some((other) => isWithin(quote, other)));
  const places = new Set(widest.map((quote) => code(placeOf(quote))));
  return places.size > 0 ? ` (${[...places].join(', ')})` : '';
}
