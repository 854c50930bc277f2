/** YYYY-MM-DD, on the user's own calendar. */
export function isoDate(ms: number): string {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
