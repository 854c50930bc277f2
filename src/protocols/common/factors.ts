import * as z from 'zod';
import { isSourced, type Claim } from '../../domain/blocks';
import type { Verdict } from '../../domain/verdict';
import { oneOf, prose, several, type Ids } from '../../engine/steps/reply';

export interface SaidFactor {
  readonly text: string;
  readonly restsOn: readonly { readonly claim: string; readonly check: string }[];
}

export function factors(claims: Ids | undefined): z.ZodType<SaidFactor[]> {
  const support = z.object({
    claim: oneOf(claims, "A claim's id."),
    check: prose(200, 'If that claim is unsourced, the cheapest check that would settle it. Otherwise empty.'),
  });
  const factor = z.object({
    text: prose(300, 'A fact about this project, and which way it points.'),
    restsOn: several(support, [1, 3], 'The claims that establish it.'),
  });
  return several(factor, [2, 3], 'What decides the matter, weightiest first.');
}

/** Links each factor to its claims, and lists the unsourced ones as things to verify. */
export function grounded(said: readonly SaidFactor[], claims: readonly Claim[]): Pick<Verdict, 'factors' | 'verify'> {
  const supports = said.flatMap(({ restsOn }) => restsOn);
  const cited = (among: SaidFactor['restsOn']): Claim[] =>
    claims.filter(({ id }) => among.some(({ claim }) => claim === id));
  return {
    factors: said.map(({ text, restsOn }) => ({ text, claims: cited(restsOn) })),
    verify: cited(supports)
      .filter((claim) => !isSourced(claim))
      .map(({ id, headline }) => ({
        claim: headline,
        check:
          supports.find(({ claim, check }) => claim === id && check.trim())?.check ??
          'The judge named no check. Find a file or a measurement that shows it.',
      })),
  };
}
