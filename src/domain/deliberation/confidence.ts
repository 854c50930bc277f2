import { listed } from '../../util/text';
import { isFound, isPicked, type Quote } from './blocks';
import { isShown, type Confidence, type Factor, type Level } from './verdict';

/** What code knows about how a verdict was reached. */
export interface ConfidenceInputs {
  readonly quotes: readonly Quote[];
  readonly factors: readonly Pick<Factor, 'shown' | 'claims'>[];
  /** The titles of the speakers that the run continued without. */
  readonly absent: readonly string[];
  readonly contextCut: boolean;
  readonly orderMattered?: boolean;
  readonly simulated?: boolean;
}

interface Doubt {
  readonly ceiling: Level;
  readonly why: string;
}

const RULES: readonly ((inputs: ConfidenceInputs) => Doubt | false | undefined)[] = [
  ({ orderMattered }) => orderMattered && { ceiling: 'low', why: 'The verdict changed when the order was reversed.' },
  ({ absent }) => absent.length > 0 && { ceiling: 'low', why: `${listed(absent)} did not take part to the end.` },
  ({ quotes }) => !quotes.some(isFound) && { ceiling: 'medium', why: 'No quote from the workspace was found.' },
  ({ factors }) => {
    const bare = factors.filter((factor) => !isShown(factor)).length;
    if (bare === 0) return false;
    return bare === factors.length
      ? { ceiling: 'low', why: 'No deciding factor is shown by a quote.' }
      : {
          ceiling: 'medium',
          why: `Quotes show only ${factors.length - bare} of the ${factors.length} deciding factors.`,
        };
  },
  ({ quotes }) => {
    const struck = quotes.length - quotes.filter(isFound).length;
    const why = `${struck} of ${quotes.length} quotes were struck.`;
    return (
      struck >= 2 && struck * 3 >= quotes.length && { ceiling: struck * 3 >= quotes.length * 2 ? 'low' : 'medium', why }
    );
  },
  ({ contextCut }) => contextCut && { ceiling: 'medium', why: 'Part of the context was cut.' },
  ({ simulated }) => simulated && { ceiling: 'medium', why: 'One conversation played both roles.' },
];

const PICKED = 'Lines that a small model picked from a menu do not count as quotes here.';

const LOWEST_FIRST: readonly Level[] = ['low', 'medium', 'high'];

/** Lowers the judge's own rating to the ceiling of each rule that applies. It never raises it. */
export function capConfidence(
  rating: { readonly level: Level; readonly reason: string },
  confidenceInputs: ConfidenceInputs,
): Confidence {
  const inputs = withoutPicked(confidenceInputs);
  const doubts = RULES.flatMap((rule) => rule(inputs) || []);
  const pickedNote = confidenceInputs.quotes.some(isPicked) && doubts.length > 0 ? [PICKED] : [];
  const levels = [rating.level, ...doubts.map(({ ceiling }) => ceiling)];
  const level = LOWEST_FIRST.find((candidate) => levels.includes(candidate)) ?? rating.level;
  return {
    level,
    rated: rating.level,
    reason: rating.reason,
    doubts: [...doubts.map(({ why }) => why), ...pickedNote],
  };
}

/** A picked line is in its file by construction, so the rules take no account of it. */
function withoutPicked({ quotes, factors, ...rest }: ConfidenceInputs): ConfidenceInputs {
  const copied = (all: readonly Quote[]): Quote[] => all.filter((quote) => !isPicked(quote));
  return {
    ...rest,
    quotes: copied(quotes),
    factors: factors.map(({ shown, claims }) => ({
      shown,
      claims: claims.map((claim) => ({ ...claim, quotes: copied(claim.quotes) })),
    })),
  };
}
