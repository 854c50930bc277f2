import { uniq } from 'es-toolkit';
import * as z from 'zod';
import type { Claim, List } from '../../domain/deliberation/blocks';
import { BLANK_VERDICT, type Factor, type Verdict } from '../../domain/deliberation/verdict';
import type { CheckQuotes } from '../../engine/roles';
import { prose, several, someOf, yesOrNo, type Ids } from '../../engine/steps/reply';
import { oneLine } from '../../util/text';
import { citations, nonBlank } from './claims';

// The parts of a result that every protocol gives, whoever writes it.

export const problem = prose(240, 'What is wrong or needed today, as one statement. No question, and no option.');

export const shownByQuotes = yesOrNo(
  'Whether the quotes themselves show it. False if they are beside the point, or if it takes an untested inference.',
);

const factor = (claims: Ids | undefined) =>
  z.object({
    text: prose(300, 'A fact about this project, and which way it points.'),
    restsOn: someOf(claims, 3, 'The ids of the claims or findings that establish it.'),
    quotes: citations(1).meta({ description: 'Only for evidence that none of those claims quotes.' }).default([]),
    shown: shownByQuotes,
    wouldChange: yesOrNo('Whether the steps that you would take change or remove any of its quoted words.').default(
      false,
    ),
  });
type SaidFactor = z.infer<ReturnType<typeof factor>>;

export const factors = (claims: Ids | undefined): z.ZodType<SaidFactor[]> =>
  several(factor(claims), [1, 3], 'The two or three things that decide the matter, weightiest first.');

/** What to do next. */
export const actions = {
  steps: several(
    z.object({
      text: prose(240, 'One change, concrete enough to start on.'),
      files: several(prose(160, 'A path from the root.'), [0, 4], 'The files that it changes or adds.'),
    }),
    [0, 7],
    'How to carry it out, in order.',
  ),
  sideFindings: several(
    z.object({ text: prose(300, 'What is wrong, and what it causes.'), quotes: citations(1) }),
    [0, 3],
    'Bugs or stale documents that came to light, and need fixing whatever is decided. Often there are none.',
  ).default([]),
};

/** What could still turn the result. */
export const uncertainties = {
  hingesOn: prose(240, 'The one fact or priority that would turn it the other way.'),
  checks: several(
    z.object({
      assumption: prose(200, 'What is taken to be true, as a full sentence that names its subject.'),
      check: prose(240, 'The cheapest test of it, and the outcome that would prove it wrong.'),
    }),
    [0, 4],
    'Each inference that the result rests on and nobody tested, even if it has a quote. Leave out what has been settled.',
  ),
};

type Actions = z.infer<z.ZodObject<typeof actions>>;
type Uncertainties = z.infer<z.ZodObject<typeof uncertainties>>;

export function readActions(said: Actions, check: CheckQuotes): Pick<Verdict, 'steps' | 'sideFindings'> {
  const filled = ({ text }: { text: string }): boolean => text.trim() !== '';
  return {
    steps: said.steps.filter(filled).map(({ text, files }) => ({
      text,
      files: uniq(nonBlank(files.map(oneLine))).map((path) => ({ path })),
    })),
    sideFindings: said.sideFindings.filter(filled).map(({ text, quotes }) => ({ text, quotes: check(quotes) })),
  };
}

export function readUncertainties({ hingesOn, checks }: Uncertainties): Pick<Verdict, 'hingesOn' | 'verify'> {
  return {
    hingesOn: hingesOn.trim(),
    verify: checks.flatMap(({ assumption, check }) => (assumption.trim() ? { claim: assumption, check } : [])),
  };
}

/** What a judge and a debate's synthesizer both give. `standing` are the claims that a factor may rest on. */
export function readResult(
  said: Actions & Uncertainties & { problem: string; summary: string; factors: SaidFactor[] },
  standing: readonly Claim[],
  check: CheckQuotes,
): Verdict {
  return {
    ...BLANK_VERDICT,
    ...readUncertainties(said),
    ...readActions(said, check),
    problem: said.problem,
    summary: said.summary,
    factors: said.factors.map((factor) => readFactor(factor, standing, check)),
  };
}

/** The id of the claim that holds a judge's own quote. */
export const JUDGES_OWN = 'Judge';

/** Links a factor to the claims that it names. A quote of the judge's own becomes one more. */
function readFactor(said: SaidFactor, standing: readonly Claim[], check: CheckQuotes): Factor {
  const quotes = check(said.quotes);
  const own = quotes.length > 0 ? [{ id: JUDGES_OWN, headline: 'cites this directly', text: '', quotes }] : [];
  const claims = [...standing.filter(({ id }) => said.restsOn.includes(id)), ...own];
  // A small model copies a claim with the transcript's label, which means nothing in an ADR.
  const text = said.text.replace(/^\[\w+, (?:un)?sourced\]\s*/, '');
  return { text, shown: said.shown, claims: said.wouldChange ? claims.map(asProblem) : claims };
}

/** A finding or a rival cannot know what the choice will change, and an ADR must not expect those words to stay. */
const asProblem = (claim: Claim): Claim => ({
  ...claim,
  quotes: claim.quotes.map((quote) => ({ ...quote, role: 'problem' })),
});

type ListKind = NonNullable<List['role']> | 'dismissed' | 'neutral';

const STYLES: Record<ListKind, Pick<List, 'tone' | 'role'>> = {
  upheld: { role: 'upheld', tone: 'good' },
  unresolved: { role: 'unresolved', tone: 'warning' },
  dismissed: { tone: 'bad' },
  neutral: { tone: 'neutral' },
};

/** A list block, or none when it would be empty. */
export const listOf = (title: string, kind: ListKind, items: List['items']): List[] =>
  items.length > 0 ? [{ kind: 'list', title, ...STYLES[kind], items }] : [];

export const plainItems = (texts: readonly string[]): List['items'] => nonBlank(texts).map((text) => ({ text }));
