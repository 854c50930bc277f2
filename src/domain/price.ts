import * as z from 'zod';
import type { Usage } from './usage';

const usd = z.number().min(0);

/** USD for a million tokens. */
export const Price = z.strictObject({ input: usd, output: usd, cacheRead: usd.optional() });
export type Price = z.infer<typeof Price>;

/** The prices that the user has set, by model id. */
export const Prices = z.record(z.string(), Price);
export type Prices = z.infer<typeof Prices>;

/** The cost of one call. No discount for the cache is assumed unless the price gives one. */
export function costAt(price: Price, { input, output, cacheWrite, cacheRead }: Usage): number {
  return (
    ((input + cacheWrite) * price.input + cacheRead * (price.cacheRead ?? price.input) + output * price.output) / 1e6
  );
}
