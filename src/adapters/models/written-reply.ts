import { parseJsonObject } from '../../util/json';

// A model that is not held to a schema writes more than its reply: thoughts, a preamble, a fence, a closing remark.

const OPENING = /^\s*(?:<(?:think|thinking|thought|reasoning)>|\[THINK\])/i;
const CLOSING = /<\/(?:think|thinking|thought|reasoning)>|\[\/THINK\]/i;

/** Splits off the thinking at the start of a text. Some templates open the tag themselves, so only its end shows. */
export function withoutThinking(text: string): { readonly thought: boolean; readonly reply: string } {
  // A reply may quote such a tag from a file.
  const closing = /^\s*(?:\{\s*"|```)/.test(text) ? null : CLOSING.exec(text);
  if (closing) return { thought: true, reply: text.slice(closing.index + closing[0].length) };
  return OPENING.test(text) ? { thought: true, reply: '' } : { thought: false, reply: text };
}

/** As much of the reply's JSON as has been written. */
export function replySoFar(text: string): string {
  const start = text.search(/\{\s*"/);
  return start < 0 ? '' : text.slice(start);
}

/** The longest JSON object in a text, or undefined. Prose around it may have braces and small examples of its own. */
export function replyIn(text: string): Record<string, unknown> | undefined {
  const objects: string[] = [];
  const opening = /\{\s*["}]/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const end = endOfObject(text, found.index);
    // What follows lies inside an object that was never closed, and a part must not pass for the whole.
    if (end === undefined) return undefined;
    objects.push(text.slice(found.index, end));
    opening.lastIndex = end;
  }
  return parseJsonObject(objects.reduce((longest, object) => (object.length >= longest.length ? object : longest), ''));
}

function endOfObject(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return at + 1;
  }
  return undefined;
}
