import { isFound, isSourced, type Agenda, type Block, type Claim, type Quote } from '../domain/blocks';
import { placeOf } from '../domain/quotes';
import type { Settlement, Verdict } from '../domain/verdict';
import { bullets, cell, code, inline, section, sections } from '../util/markdown';

/** Blocks and verdicts as Markdown, for records, exports and the terminal. `depth` is the level of the heading. */

const heading = (depth: number, title: string): string => `${'#'.repeat(depth)} ${inline(title)}`;

/** In bold, and ended, as more text runs on from it. */
const leadIn = (text: string): string => `**${inline(text)}${/[\p{L}\p{N}`)]$/u.test(text.trim()) ? '.' : ''}**`;

export const caveatsMarkdown = (caveats: readonly string[]): string =>
  caveats.map((caveat) => `> **Note:** ${inline(caveat)}`).join('\n>\n');

export function confidenceMarkdown({ confidence }: Verdict): string {
  if (!confidence) return '';
  const { level, rated, reason, doubts } = confidence;
  const lowered = level === rated ? '' : `, lowered from ${rated}`;
  return sections(`Confidence: **${level}**${lowered}. ${inline(reason)}`.trim(), bullets(doubts.map(inline)));
}

export function verdictMarkdown(verdict: Verdict, depth: number): string {
  const { headline, recommendation, summary, factors, dissent, verify } = verdict;
  const part = (title: string, body: string): string => section(heading(depth, title), body);
  const evidence = (claims: readonly Claim[]): string =>
    placesOf(claims.flatMap(({ quotes }) => quotes)) || ' (unsourced)';
  return sections(
    caveatsMarkdown(verdict.caveats),
    `**${recommendation ? 'Recommendation: ' : ''}${inline(headline)}**`,
    inline(summary),
    confidenceMarkdown(verdict),
    inline(verdict.quickAnswer),
    part(
      recommendation ? 'Deciding factors' : 'What was learned',
      bullets(factors.map(({ text, claims }) => inline(text) + evidence(claims))),
    ),
    part('What is given up', inline(verdict.givenUp)),
    ...verdict.blocks.map((block) => blockMarkdown(block, depth)),
    part('Strongest dissent', dissent ? inline(`${dissent.by}: ${dissent.text}`) : ''),
    part('Verify before committing', bullets(verify.map(({ claim, check }) => `${leadIn(claim)} ${inline(check)}`))),
    part('When to revisit', bullets(verdict.revisit.map(inline))),
  );
}

export function blockMarkdown(block: Block, depth: number): string {
  switch (block.kind) {
    case 'speech':
      return sections(
        heading(depth, block.speaker.title),
        inline(block.lead),
        bullets(block.claims.map(claimMarkdown)),
        ...block.remarks.map(({ label, text }) => `_${inline(label)}:_ ${inline(text)}`),
      );
    case 'examination':
      return sections(
        heading(depth, `${block.speaker.title}: ${block.question}`),
        bullets(block.answers.map(({ speaker, claim }) => `${inline(speaker.title)}: ${claimMarkdown(claim)}`)),
      );
    case 'table':
      return sections(
        heading(depth, block.title),
        table(
          ['', ...block.columns],
          block.rows.map(({ label, cells }) => [label, ...cells]),
        ),
      );
    case 'ledger':
      return sections(
        heading(depth, block.title),
        table(
          ['Id', 'What', 'Kind', 'Status', 'Detail'],
          block.entries.map(({ id, title, kind, status, detail }) => [id, title, kind, status, detail]),
        ),
      );
    case 'list': {
      const line = ({ text, by, detail, url, quotes = [] }: (typeof block.items)[number]): string =>
        [detail ? leadIn(text) : inline(text), by && `(${inline(by)})`, detail && inline(detail), url && code(url)]
          .filter(Boolean)
          .join(' ') + placesOf(quotes);
      return sections(heading(depth, block.title), bullets(block.items.map(line)));
    }
    case 'agenda':
      return agendaItemsMarkdown(block, {}, depth);
  }
}

export function agendaItemsMarkdown(
  { items }: Agenda,
  settlements: Readonly<Record<string, Settlement>>,
  depth: number,
): string {
  return sections(
    ...items.map(({ id, title, tags, detail, quote, options, recommended, why, escalation }) => {
      const { status = 'open', choice, comment } = settlements[id] ?? {};
      const optionLine = (option: (typeof options)[number], index: number): string =>
        `${index + 1}. **${inline(option.name)}**${index === recommended ? ' (recommended)' : ''} ${inline(option.summary)}`;
      return sections(
        heading(depth, `Item ${id}: ${title}`),
        inline([...tags, choice ? `${status}: ${choice.name}` : status].join(', ')),
        isFound(quote) && `> ${inline(quote.text)}${placesOf([quote])}`,
        inline(detail),
        options.map(optionLine).join('\n'),
        inline(why),
        escalation && inline(escalation.why),
        comment && `Comment: ${inline(comment)}`,
      );
    }),
  );
}

export function table(columns: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  return [line(columns.map(cell)), line(columns.map(() => '---')), ...rows.map((row) => line(row.map(cell)))].join(
    '\n',
  );
}

function claimMarkdown(claim: Claim): string {
  const quotes = claim.quotes.map((quote) =>
    isFound(quote)
      ? `\n  - Found at ${code(placeOf(quote))}: ${code(quote.text)}`
      : `\n  - Struck (${inline(quote.struck ?? '')}): ${code(quote.text)}`,
  );
  return `${leadIn(`${claim.id}. ${claim.headline}`)}${isSourced(claim) ? '' : ' (unsourced)'} ${inline(claim.text)}${quotes.join('')}`;
}

/** Where the found quotes stand, in brackets and after a space; or nothing. */
function placesOf(quotes: readonly Quote[]): string {
  const places = new Set(quotes.filter(isFound).map((quote) => code(placeOf(quote))));
  return places.size > 0 ? ` (${[...places].join(', ')})` : '';
}
