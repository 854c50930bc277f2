/** The version that a model's id names, such as 4.6 in `claude-opus-4-6`. Undefined if it names none. */
export function versionOf(id: string): number | undefined {
  const [, major, minor = '0'] = /claude-(?:[a-z]+-)?(\d+)(?:[-.](\d)(?!\d))?/.exec(id) ?? [];
  return major === undefined ? undefined : Number(`${major}.${minor}`);
}
