import type { Span } from './values';

const STRING = /"([^"\\\n]*(?:\\.[^"\\\n]*)*)"?(?<isKey>[ \t]*:)?/g;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\n', t: '\t' };

export const isNotebook = (text: string): boolean => text.includes('"cell_type"');

/**
 * Finds secrets in the text that JSON's strings hold, such as a notebook's code, where escapes hide them from every
 * pattern. A notebook has a string for each line, so the strings are read as one text.
 */
export function secretsInStrings(json: string, find: (text: string) => Span[]): Span[] {
  const takesAll = isNotebook(json);
  const characters: string[] = [];
  const offsets: number[] = [];
  for (const { 1: body = '', index, groups } of json.matchAll(STRING)) {
    if (groups?.isKey || !(takesAll || body.includes('\\'))) continue;
    for (let at = 0; at < body.length; at++) {
      offsets.push(index + 1 + at);
      const character = body.charAt(at);
      characters.push(character === '\\' ? (ESCAPED[body.charAt(++at)] ?? body.charAt(at)) : character);
    }
    if (characters.at(-1) === '\n') continue;
    offsets.push(index + 1 + body.length);
    characters.push('\n');
  }
  const text = characters.join('');
  return find(text).flatMap(([start, end]) =>
    [...text.slice(start, end).matchAll(/\S.*/g)].map(({ 0: line, index }): Span => {
      return [offsets[start + index] ?? 0, offsets[start + index + line.length] ?? 0];
    }),
  );
}
