import * as z from 'zod';
import type { Claim } from '../../domain/deliberation/blocks';
import { Level } from '../../domain/deliberation/verdict';
import type { Citation } from '../../domain/sources/quotes';
import type { CheckQuotes } from '../../engine/roles';
import { prose, several, yesOrNo } from '../../engine/steps/reply';

export const citation = z.object({
  path: prose(200, 'As given in the workspace section.'),
  line: z.number().int().min(1).max(999_999).meta({ description: 'Roughly where it starts.' }),
  text: prose(320, 'Copied exactly.'),
  wouldChange: yesOrNo('Whether what you argue for would change or remove these words.').default(false),
});

export const citations = (most = 2): z.ZodType<Citation[]> =>
  several(citation, [0, most], 'Evidence from the files. Empty when they do not show it.');

export const headline = prose(100, 'The claim in under twelve words.');

export const claim = z.object({
  headline,
  text: prose(500, 'Why it holds here, in two or three sentences.'),
  quotes: citations(),
});
type SaidClaim = z.infer<typeof claim>;

export const rating = z.object({
  reason: prose(300, 'What makes you this sure, and no surer.'),
  level: Level.meta({
    description: 'high: found quotes settle it. medium: it rests partly on inference. low: it could go either way.',
  }),
});

/** Numbers a speaker's claims, after the `made` earlier ones, and has their quotes looked up. */
export function numbered(said: readonly SaidClaim[], letter: string, made: number, check: CheckQuotes): Claim[] {
  return said.map(({ headline, text, quotes }, index) => ({
    id: `${letter}${made + index + 1}`,
    headline: headline.trim() || text.trim() || 'No claim was stated.',
    text,
    quotes: check(quotes),
  }));
}

/** A claim as running text. */
export const claimSentence = ({ headline, text }: Claim): string => `${headline.replace(/\.$/, '')}. ${text}`;

export const idsOf = (entries: readonly { readonly id: string }[]): string[] => entries.map(({ id }) => id);

/** A model that has nothing for a list often writes "none", which is as good as blank. */
export const nonBlank = (texts: readonly string[]): string[] =>
  texts.map((text) => text.trim()).filter((text) => !/^(?:(?:none|n\/a)\.?)?$/i.test(text));
