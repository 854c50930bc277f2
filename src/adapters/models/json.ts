/** The JSON object in a text, or undefined. A model that is not held to a schema may put a fence or a preamble around it. */
export function objectIn(text: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}
