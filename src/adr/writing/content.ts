import { isFound, type Quote } from '../../domain/blocks';
import { choiceOf, type Decision } from '../../domain/decision';
import { InputError } from '../../domain/fault';
import { titleOf, type State } from '../../domain/state';
import type { Verdict } from '../../domain/verdict';
import { oneLine } from '../../util/markdown';

type Weighed = Verdict['options'][number];

/** What an ADR has to say, in no format yet. It is the user's decision, whatever was recommended. */
export interface AdrContent {
  readonly title: string;
  /** Paragraphs. */
  readonly context: readonly string[];
  /** What the user told the deliberation, which no file says. */
  readonly givens: readonly string[];
  readonly drivers: readonly string[];
  readonly options: readonly Weighed[];
  /** Undefined while the decision is open. */
  readonly choice: string | undefined;
  readonly chosen: Weighed | undefined;
  readonly reason: string;
  readonly factors: readonly string[];
  readonly givenUp: string;
  /** What a protocol that compares no options left standing against its answer. */
  readonly warnings: readonly { readonly title: string; readonly points: readonly string[] }[];
  /** The recommendation, if it was not followed. */
  readonly passedOver?: { readonly name: string; readonly reason: string };
  readonly dissent: string;
  readonly verify: readonly string[];
  readonly revisit: readonly string[];
  readonly caveats: readonly string[];
  /** Found quotes behind the choice, the weightiest first. */
  readonly quotes: readonly Quote[];
}

const LONGEST_TITLE = 90;
const MOST_WARNINGS = 3;

export function contentOf(state: State): AdrContent {
  const { verdict, brief } = state;
  if (!verdict) throw new InputError('This deliberation has no result yet. Let it finish, then save the ADR.');
  const decision: Decision = state.decision ?? { kind: 'recommendation' };
  const choice = choiceOf(decision, verdict);
  const advised = verdict.recommendation;
  const id =
    decision.kind === 'option' ? decision.option : decision.kind === 'recommendation' ? advised?.option : undefined;
  const chosen = verdict.options.find((option) => option.id === id);
  const follows = advised !== null && (decision.kind === 'recommendation' || (!!chosen && id === advised.option));
  const ownReason = 'reason' in decision ? decision.reason.trim() : '';
  const amendments = state.segments.flatMap(({ amendment }) => amendment ?? []);

  const common = {
    title: choice ? titleFor(choice) : shortened(titleOf(state)),
    context: [brief?.question ?? state.ask.question, brief?.stakes ?? ''].filter(Boolean),
    givens: [
      ...(brief?.questions ?? []).flatMap(({ text, answer }) => (answer.trim() ? [`${text} ${answer}`] : [])),
      ...[...state.notes, ...amendments].flatMap(({ kind, text }) =>
        kind === 'fact' || kind === 'constraint' ? [text] : [],
      ),
    ],
    drivers: [...(brief?.mustHaves ?? []), ...(brief?.niceToHaves ?? [])],
    options: verdict.options,
    choice,
    chosen,
    caveats: verdict.caveats,
  };
  if (follows) {
    const claims = verdict.factors.flatMap((factor) => factor.claims);
    return {
      ...common,
      reason: ownReason || verdict.summary,
      factors: verdict.factors.map(({ text }) => text),
      givenUp: verdict.givenUp,
      warnings: chosen ? [] : warningsOf(verdict),
      dissent: verdict.dissent?.text ?? '',
      verify: verdict.verify.map(({ claim, check }) => `${sentence(claim)} ${check}`),
      revisit: verdict.revisit,
      quotes: firstFound([claims.flatMap(({ quotes }) => quotes), listedQuotes(verdict), advocatesQuotes(state, id)]),
    };
  }
  // The verdict's factors, costs and conditions are those of an option that was not taken.
  return {
    ...common,
    reason: choice === undefined && !advised ? verdict.summary : ownReason,
    factors: [],
    givenUp: '',
    warnings: choice === undefined ? warningsOf(verdict) : [],
    passedOver: advised ? { name: advised.name, reason: verdict.summary } : undefined,
    dissent: '',
    verify: [],
    revisit: [],
    quotes: firstFound([advocatesQuotes(state, id)]),
  };
}

const firstFound = (sources: readonly Quote[][]): Quote[] =>
  sources.map((quotes) => quotes.filter(isFound)).find((quotes) => quotes.length > 0) ?? [];

const warningsOf = ({ blocks }: Verdict): AdrContent['warnings'] =>
  blocks.flatMap((block) =>
    block.kind === 'list' && block.tone === 'warning'
      ? [{ title: block.title, points: block.items.slice(0, MOST_WARNINGS).map(({ text }) => text) }]
      : [],
  );

const listedQuotes = ({ blocks }: Verdict): Quote[] =>
  blocks.flatMap((block) =>
    block.kind === 'list' && block.tone === 'good' ? block.items.flatMap(({ quotes = [] }) => quotes) : [],
  );

/** What an option's own advocate cited in its first speech. */
function advocatesQuotes({ segments }: State, option: string | undefined): Quote[] {
  const blocks = segments.flatMap(({ phases }) => phases.flatMap((phase) => phase.blocks.map(({ block }) => block)));
  const opening = blocks.find((block) => block.kind === 'speech' && block.speaker.id === option);
  return opening?.kind === 'speech' ? opening.claims.flatMap(({ quotes }) => quotes) : [];
}

/** Ends a text with its script's full stop, unless it has an ending. */
export function sentence(text: string): string {
  const words = text.trim();
  if (!words || /[.!?:…。！？：]["'”’)」]?$/u.test(words)) return words;
  return words + (/[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}]$/u.test(words) ? '。' : '.');
}

const VERB =
  /^(?:use|adopt|keep|stay|move|migrate|switch|build|buy|do|add|drop|remove|replace|rewrite|refactor|split|merge|wait|defer|go|run|self-host|upgrade|status)\b/i;

/** States a decision, which a bare name such as "PostgreSQL" or "Amazon SQS" does not. */
export const asDecision = (choice: string): string =>
  /^[\w.#+-]+(?: [A-Z\d][\w.#+-]*)?$/.test(choice) && !VERB.test(choice) ? `Use ${choice}` : choice;

function titleFor(choice: string): string {
  const [first = ''] = choice.trim().split(/(?<=\p{L}{3})\. +(?=\p{Lu})|(?<=[.:])\r?\n|\n(?=[-*\r\n])/u, 1);
  return asDecision(shortened(first).replace(/[.:]$/, ''));
}

function shortened(text: string): string {
  const letters = Array.from(oneLine(text));
  if (letters.length <= LONGEST_TITLE) return letters.join('');
  return `${letters
    .slice(0, LONGEST_TITLE)
    .join('')
    .replace(/[,;:]? \S{0,20}$/, '')}…`;
}
