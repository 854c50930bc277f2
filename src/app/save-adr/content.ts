import { CitationResolver, citationsIn } from '../../adr/citations';
import type { AdrRecord } from '../../adr/reading/record';
import { asDecision, sentence, type AdrContent, type AdrOption, type RelatedRecord } from '../../adr/writing/content';
import { choiceMade, type ChoiceMade } from '../../domain/decisions/decision';
import { isFound, type List, type Quote } from '../../domain/deliberation/blocks';
import { keptFindings } from '../../domain/deliberation/investigation';
import { finalName, type Verdict, type WeighedOption } from '../../domain/deliberation/verdict';
import { InputError } from '../../domain/fault';
import { factsFromUser } from '../../domain/journal/segments';
import { titleOf, type State } from '../../domain/journal/state';
import { isFile } from '../../domain/sources/context';
import { sections } from '../../util/markdown';
import { oneLine } from '../../util/text';

const LONGEST_TITLE = 90;
const MOST_UNRESOLVED = 3;

/** What an ADR is to record. */
export function decidedIn({ verdict, decision }: State): ChoiceMade & { readonly verdict: Verdict } {
  if (!verdict) throw new InputError('This deliberation has no result yet. Let it finish, then save the ADR.');
  return { verdict, ...choiceMade(verdict, decision) };
}

/** What the ADR says, put together by code from the result and the user's decision. */
export function contentOf(state: State, records: readonly AdrRecord[]): AdrContent {
  const { brief } = state;
  const { verdict, choice, chosen, follows, ownReason } = decidedIn(state);
  const advised = verdict.recommendation;
  const factorQuotes = verdict.factors.flatMap(({ claims }) => claims.flatMap(({ quotes }) => quotes));
  const upheld = listsWith('upheld', verdict).flatMap(({ items }) => items.flatMap(({ quotes = [] }) => quotes));
  const quotes = firstFound([...(follows ? [factorQuotes, upheld] : []), chosen?.quotes ?? []]);
  const unresolved = listsWith('unresolved', verdict).map(({ title, items }) => ({
    title,
    points: items.slice(0, MOST_UNRESOLVED).map(({ text }) => text),
  }));
  const contradicted = brief?.options.find(({ id }) => id === chosen?.id)?.contradicts;

  return {
    title: choice ? titleFor(choice) : asTitle(titleOf(state)),
    context: [verdict.problem || (brief?.question ?? state.ask.question), brief?.stakes ?? ''].filter(Boolean),
    contextForDraft: [],
    givens: factsFromUser(state),
    drivers: [...(brief?.mustHaves ?? []), ...(brief?.niceToHaves ?? [])],
    options: verdict.options.map((option) => optionOf(option, option === chosen)),
    choice,
    decision: [],
    measurements: verdict.measurements,
    benefits: [],
    costs: [],
    risk: chosen?.risk ?? '',
    caveats: verdict.caveats,
    related: relatedRecords(state, verdict, [...factorQuotes, ...upheld, ...quotes], records),
    conflicts: contradicted ? [contradicted] : [],
    quotes,
    // The verdict's factors, costs and conditions hold only for the option that it recommends.
    factors: follows ? [...verdict.factors, ...verdict.borrowed].map(({ text }) => text) : [],
    givenUp: follows ? verdict.givenUp : '',
    dissent: (follows && verdict.dissent?.text) || '',
    untested: follows ? verdict.verify.map(({ claim, check }) => `${sentence(claim)} ${check}`) : [],
    revisit: follows ? verdict.revisit : [],
    reason: follows
      ? sections(ownReason, verdict.summary)
      : choice === undefined && !advised
        ? verdict.summary
        : ownReason,
    unresolved: (follows ? !chosen : choice === undefined) ? unresolved : [],
    passedOver: advised && !follows ? { name: advised.name, reason: verdict.summary } : undefined,
  };
}

function optionOf(option: WeighedOption, isChosen: boolean): AdrOption {
  const { name, summary, pros, cons } = option;
  return { name: finalName(option), formerName: name, summary, pros, cons, isChosen };
}

const listsWith = (role: List['role'], { blocks }: Verdict): List[] =>
  blocks.flatMap((block) => (block.kind === 'list' && block.role === role ? block : []));

const firstFound = (sources: readonly (readonly Quote[])[]): Quote[] =>
  sources
    .map((quotes) => quotes.filter((quote) => isFound(quote) && isFile(quote)))
    .find((quotes) => quotes.length > 0) ?? [];

/** The records that the result or the investigation quotes or names, and those that any option would go against. */
function relatedRecords(
  state: State,
  verdict: Verdict,
  quotes: readonly Quote[],
  records: readonly AdrRecord[],
): RelatedRecord[] {
  const { summary, problem, factors, options } = verdict;
  const said = [
    summary,
    problem,
    ...keptFindings(state.investigation, state.brief).flatMap(({ headline, text }) => [headline, text]),
    ...factors.map(({ text }) => text),
    ...options.flatMap(({ pros, cons }) => [...pros, ...cons]),
  ];
  const resolver = new CitationResolver(records);
  const cited = citationsIn(said.join('\n')).map((citation) => resolver.resolve(citation));
  const paths = new Set([
    ...quotes.filter(isFound).map(({ path }) => path),
    ...cited.flatMap((matches) => (matches.length === 1 ? matches.map(({ path }) => path) : [])),
    ...(state.brief?.options ?? []).flatMap(({ included, contradicts }) => (included && contradicts?.path) || []),
    state.ask.revisits,
  ]);
  return records.filter(({ path }) => paths.has(path)).map(({ path }) => ({ path, why: '' }));
}

function titleFor(choice: string): string {
  const [first = ''] = choice.trim().split(/(?<=\p{L}{3})\. +(?=\p{Lu})|(?<=[.:])\r?\n|\n(?=[-*\r\n])/u, 1);
  return asDecision(asTitle(first).replace(/[.:]$/, ''));
}

function asTitle(text: string): string {
  const letters = Array.from(oneLine(text));
  if (letters.length <= LONGEST_TITLE) return letters.join('');
  const start = letters.slice(0, LONGEST_TITLE).join('');
  return `${start.replace(/[,;:]? \S{0,20}$/, '')}…`;
}
