import { CitationResolver, citationsIn } from '../../adr/citations';
import type { AdrRecord } from '../../adr/reading/record';
import { asDecision, sentence, type AdrContent, type AdrOption, type RelatedRecord } from '../../adr/writing/content';
import { choiceOf, reasonOf, type Decision } from '../../domain/decisions/decision';
import { isFound, type List, type Quote } from '../../domain/deliberation/blocks';
import { keptFindings } from '../../domain/deliberation/investigation';
import { finalName, type Verdict, type WeighedOption } from '../../domain/deliberation/verdict';
import { InputError } from '../../domain/fault';
import { constraintsOf } from '../../domain/journal/segments';
import { titleOf, type State } from '../../domain/journal/state';
import { isFile } from '../../domain/sources/context';
import { oneLine } from '../../util/text';

const LONGEST_TITLE = 90;
const MOST_UNRESOLVED = 3;

/** What was decided. Until the user says, an ADR proposes the recommendation. */
export function outcomeOf(state: State): {
  readonly verdict: Verdict;
  readonly choice: string | undefined;
  readonly chosen: WeighedOption | undefined;
  /** The user took the recommendation. */
  readonly follows: boolean;
  /** In the user's own words. */
  readonly ownReason: string;
} {
  const { verdict } = state;
  if (!verdict) throw new InputError('This deliberation has no result yet. Let it finish, then save the ADR.');
  const decision: Decision = state.decision ?? { kind: 'recommendation' };
  const advised = verdict.recommendation;
  const id =
    decision.kind === 'option' ? decision.option : decision.kind === 'recommendation' ? advised?.option : undefined;
  const chosen = verdict.options.find((option) => option.id === id);
  return {
    verdict,
    chosen,
    choice: chosen ? finalName(chosen) : choiceOf(decision, verdict),
    follows: advised !== null && (decision.kind === 'recommendation' || (!!chosen && id === advised.option)),
    ownReason: reasonOf(decision).trim(),
  };
}

/** What the ADR says, put together by code from the result and the user's decision. */
export function contentOf(state: State, records: readonly AdrRecord[]): AdrContent {
  const { brief } = state;
  const { verdict, choice, chosen, follows, ownReason } = outcomeOf(state);
  const advised = verdict.recommendation;
  const factorQuotes = verdict.factors.flatMap(({ claims }) => claims.flatMap(({ quotes }) => quotes));
  const upheld = listsWith('upheld', verdict).flatMap(({ items }) => items.flatMap(({ quotes = [] }) => quotes));
  const quotes = firstFound([...(follows ? [factorQuotes, upheld] : []), chosen?.quotes ?? []]);
  const unresolved = listsWith('unresolved', verdict).map(({ title, items }) => ({
    title,
    points: items.slice(0, MOST_UNRESOLVED).map(({ text }) => text),
  }));
  const contradicted = brief?.options.find(({ id }) => id === chosen?.id)?.contradicts;

  const common = {
    title: choice ? titleFor(choice) : shortened(titleOf(state)),
    context: [verdict.problem || (brief?.question ?? state.ask.question), brief?.stakes ?? ''].filter(Boolean),
    contextForDraft: [],
    givens: [
      ...(brief?.questions ?? []).flatMap(({ text, answer }) => (answer.trim() ? [`${text} ${answer}`] : [])),
      ...state.notes.flatMap(({ kind, text }) => (kind === 'fact' ? [text] : [])),
      ...constraintsOf(state),
    ],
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
  };
  if (follows) {
    return {
      ...common,
      reason: [ownReason, verdict.summary].filter(Boolean).join('\n\n'),
      factors: [...verdict.factors, ...verdict.borrowed].map(({ text }) => text),
      givenUp: verdict.givenUp,
      unresolved: chosen ? [] : unresolved,
      dissent: verdict.dissent?.text ?? '',
      untested: verdict.verify.map(({ claim, check }) => `${sentence(claim)} ${check}`),
      revisit: verdict.revisit,
    };
  }
  // The verdict's factors, costs and conditions are those of an option that was not taken.
  return {
    ...common,
    reason: choice === undefined && !advised ? verdict.summary : ownReason,
    factors: [],
    givenUp: '',
    unresolved: choice === undefined ? unresolved : [],
    passedOver: advised ? { name: advised.name, reason: verdict.summary } : undefined,
    dissent: '',
    untested: [],
    revisit: [],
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
  return asDecision(shortened(first).replace(/[.:]$/, ''));
}

function shortened(text: string): string {
  const letters = Array.from(oneLine(text));
  if (letters.length <= LONGEST_TITLE) return letters.join('');
  const start = letters.slice(0, LONGEST_TITLE).join('');
  return `${start.replace(/[,;:]? \S{0,20}$/, '')}…`;
}
