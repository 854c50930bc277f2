import { listed } from '../../util/text';
import { countQuotes, isPicked, type Quote } from './blocks';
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

const LOWEST_FIRST: readonly Level[] = ['low', 'medium', 'high'];

/** Lowers the judge's own rating to the ceiling of each rule that applies. It never raises it. */
export function capConfidence(
  rating: { readonly level: Level; readonly reason: string },
  inputs: ConfidenceInputs,
): Confidence {
  let { level } = rating;
  const doubts: string[] = [];
  const cap = (ceiling: Level, why: string): void => {
    if (LOWEST_FIRST.indexOf(ceiling) < LOWEST_FIRST.indexOf(level)) level = ceiling;
    doubts.push(why);
  };

  const { absent, factors } = inputs;
  const { quotes } = withoutPicked(inputs);
  const { found, struck } = countQuotes(quotes);
  const shown = factors.filter((factor) => isShown({ ...factor, claims: factor.claims.map(withoutPicked) })).length;

  if (inputs.orderMattered) cap('low', 'The verdict changed when the order was reversed.');
  if (absent.length > 0) cap('low', `${listed(absent)} did not take part to the end.`);
  if (found === 0) cap('medium', 'No quote from the workspace was found.');
  if (shown < factors.length) {
    if (shown === 0) cap('low', 'No deciding factor is shown by a quote.');
    else cap('medium', `Quotes show only ${shown} of the ${factors.length} deciding factors.`);
  }
  if (struck >= 2 && struck * 3 >= quotes.length) {
    cap(struck * 3 >= quotes.length * 2 ? 'low' : 'medium', `${struck} of ${quotes.length} quotes were struck.`);
  }
  if (inputs.contextCut) cap('medium', 'Part of the context was cut.');
  if (inputs.simulated) cap('medium', 'One conversation played both roles.');
  if (doubts.length > 0 && inputs.quotes.some(isPicked)) {
    doubts.push('Lines that a small model picked from a menu do not count as quotes here.');
  }
  return { level, rated: rating.level, reason: rating.reason, doubts };
}

/** A picked line is in its file by construction, so the rules take no account of it. */
function withoutPicked<Quoting extends { readonly quotes: readonly Quote[] }>(quoting: Quoting): Quoting {
  return { ...quoting, quotes: quoting.quotes.filter((quote) => !isPicked(quote)) };
}
