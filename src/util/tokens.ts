/** Code runs to about 3.5 characters a token. Other scripts run to about one, which UTF-8 length tracks well. */
export function estimateTokens(text: string): number {
  const extraBytes = new TextEncoder().encode(text).length - text.length;
  return Math.ceil(text.length / 3.5 + extraBytes * 0.4);
}
