import { sumBy } from 'es-toolkit';
import type { EventOf } from '../../domain/journal/events';
import { costAt, NO_USAGE, promptTokens, tokensIn, type Price, type Usage } from '../../domain/model-call';
import type { Settings } from '../../domain/settings';
import { CHARACTERS_PER_TOKEN } from '../../util/tokens';
import type { Model } from '../ports/model';

/** Seconds for one token. */
export interface Speed {
  readonly read: number;
  readonly write: number;
}

type Called = EventOf<'called'>;
export type FinishedCalls = readonly Called[];

/** How a reported cost is split, for want of a price list. These proportions are common among hosted models. */
const USUAL_PROPORTIONS = { input: 1, output: 5, cacheRead: 0.1 };

/** A model's price, token rate and speed: what is known beforehand, corrected by the calls made so far. */
export class Rates {
  private readonly calls: FinishedCalls;
  private readonly ownPrice?: Price;

  constructor(
    private readonly model: Model,
    { prices }: Settings,
    calls: FinishedCalls = [],
  ) {
    this.calls = calls.filter(({ measured }) => measured?.model === model.id);
    this.ownPrice = Object.hasOwn(prices, model.id) ? prices[model.id] : undefined;
  }

  get priced(): boolean {
    return this.cost(NO_USAGE) !== undefined;
  }

  /** USD: what the service reported, or else at the user's price, the list price, or one that earlier reports imply. */
  cost(usage: Usage): number | undefined {
    const known = usage.reportedUsd ?? this.model.cost(usage, this.ownPrice);
    if (known !== undefined) return known;
    const price = this.ownPrice ?? this.impliedPrice();
    return price && costAt(price, usage);
  }

  /** This model's tokens in a text that `estimateTokens` puts at `estimated`. */
  tokens(estimated: number): number {
    return Math.ceil(estimated * this.tokenFactor);
  }

  /** This model's tokens for each one at the usual rate. */
  get tokenFactor(): number {
    const correction = this.ratio(({ usage, measured }) => [promptTokens(usage), measured?.estimatedTokens]);
    return correction ?? CHARACTERS_PER_TOKEN / (this.model.charactersPerToken ?? CHARACTERS_PER_TOKEN);
  }

  /** Undefined until a call has been timed. */
  get speed(): Speed | undefined {
    const writeMs = this.ratio(({ usage, measured }) => [measured?.writeMs, usage.output]);
    const readMs = this.ratio(({ usage, measured }) => [measured?.readMs, promptTokens(usage)]);
    return writeMs === undefined ? undefined : { read: (readMs ?? 0) / 1000, write: writeMs / 1000 };
  }

  /** The sum of one figure over the sum of another, for the calls that have both. */
  private ratio(figures: (call: Called) => [above?: number, below?: number]): number | undefined {
    const known = this.calls.map(figures).filter((pair): pair is [number, number] => !pair.includes(undefined));
    const total = sumBy(known, ([, below]) => below);
    return total > 0 ? sumBy(known, ([above]) => above) / total : undefined;
  }

  /** The highest price that any reported cost implies, since reservations must not be too low. */
  private impliedPrice(): Price | undefined {
    const inputPrices = this.calls.flatMap(({ usage }) =>
      usage.reportedUsd === undefined || tokensIn(usage) === 0
        ? []
        : usage.reportedUsd / costAt(USUAL_PROPORTIONS, usage),
    );
    if (inputPrices.length === 0) return undefined;
    const input = Math.max(...inputPrices);
    return { input, output: input * USUAL_PROPORTIONS.output, cacheRead: input * USUAL_PROPORTIONS.cacheRead };
  }
}
