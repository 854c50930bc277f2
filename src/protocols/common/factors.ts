import * as z from 'zod';
import type { Claim } from '../../domain/blocks';
import type { Citation } from '../../domain/quotes';
import type { Factor } from '../../domain/verdict';
import type { StepContext } from '../../engine/roles';
import { prose, several, someOf, yesOrNo, type Ids } from '../../engine/steps/reply';
import { citations } from './claims';

export interface SaidFactor {
  readonly text: string;
  readonly restsOn: string[];
  readonly quotes: Citation[];
  readonly shown: boolean;
  readonly wouldChange: boolean;
}

export const shownByQuotes = yesOrNo(
  'Whether the quotes themselves show it. False if they are beside the point, or if it takes an untested inference.',
);

export function factors(claims: Ids | undefined): z.ZodType<SaidFactor[]> {
  const factor = z.object({
    text: prose(300, 'A fact about this project, and which way it points.'),
    restsOn: someOf(claims, 3, 'The ids of the claims or findings that establish it.'),
    quotes: citations(1).meta({ description: 'Only for evidence that none of those claims quotes.' }).default([]),
    shown: shownByQuotes,
    wouldChange: yesOrNo('Whether the steps that you would take change or remove any of its quoted words.').default(
      false,
    ),
  });
  return several(factor, [1, 3], 'The two or three things that decide the matter, weightiest first.');
}

/** The id of the claim that holds a judge's own quote. */
export const JUDGES_OWN = 'Judge';

/** Links each factor to the claims that it names among `standing`. A quote of the judge's own becomes one more. */
export function readFactors(said: readonly SaidFactor[], standing: readonly Claim[], { check }: StepContext): Factor[] {
  return said.map(({ text, restsOn, quotes: cited, shown, wouldChange }) => {
    const quotes = check(cited);
    const own = quotes.length > 0 ? [{ id: JUDGES_OWN, headline: 'cites this directly', text: '', quotes }] : [];
    const claims = [...standing.filter(({ id }) => restsOn.includes(id)), ...own];
    // A small model copies a claim with the transcript's label, which means nothing in an ADR.
    const unlabelled = text.replace(/^\[\w+, (?:un)?sourced\]\s*/, '');
    return { text: unlabelled, shown, claims: wouldChange ? claims.map(asProblem) : claims };
  });
}

/** A finding or a rival cannot know what the choice will change, and an ADR must not expect those words to stay. */
const asProblem = (claim: Claim): Claim => ({
  ...claim,
  quotes: claim.quotes.map((quote) => ({ ...quote, role: 'problem' })),
});
