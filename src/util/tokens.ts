/** The usual rate for code and English. A model's own rate may differ: see `Rates`. */
export const CHARACTERS_PER_TOKEN = 3.5;

/** Tokens at the usual rate. Other scripts take about one for each character, which UTF-8 length tracks well. */
export function estimateTokens(text: string): number {
  const extraBytes = new TextEncoder().encode(text).length - text.length;
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN + extraBytes * 0.4);
}
