import type { Recorded } from './recorded';

/** USD for a million tokens in, out and read. Written out again, so that the product's table is checked too. */
const LIST_PRICES: Record<string, [number, number, number]> = {
  'claude-opus-5-6': [4, 20, 0.2],
  'claude-sonnet-5-6': [2, 10, 0.1],
  'claude-haiku-5-5': [0.1, 0.5, 0.01],
};

/** What the service would charge for these requests, in USD. */
export function bill(requests: readonly Recorded[]): number {
  return requests.reduce((sum, { model, usage }) => {
    if (!usage) return sum;
    const [input, output, read] = LIST_PRICES[model]!;
    const written = 2 * (usage.cacheWrite - usage.cacheWriteBrief) + 1.25 * usage.cacheWriteBrief;
    return sum + ((usage.input + written) * input + usage.output * output + usage.cacheRead * read) / 1e6;
  }, 0);
}
