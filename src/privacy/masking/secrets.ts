import { MASK } from '../../domain/sources/context';
import { assignedSecrets, kindOfText, nearbySecrets } from './assignments';
import { isNotebook, secretsInStrings } from './json-strings';
import { placedSecrets, tabledSecrets } from './structure';
import { recognisedSecrets } from './tokens';
import type { Span, TextKind } from './values';

/** What one mask covers. It never holds a line break, so masking keeps line numbers. */
export interface Secret {
  readonly start: number;
  readonly value: string;
}

/** @param path Tells source code, where a bare word is a variable, from configuration, where it is the value itself. */
export function findSecrets(text: string, path = ''): Secret[] {
  // Word processors and chat put in their own spaces and quotes. Each is swapped for one character, so offsets hold.
  const plain = text
    .replace(/[^\P{Zs} ]/gu, ' ')
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replaceAll('：', ':');
  const hasJsonStrings = /\.(?:jsonl?|ipynb|har)$/i.test(path) || isNotebook(plain);
  const spans = [
    ...spansIn(plain, kindOfText(path)),
    ...tabledSecrets(plain, path),
    ...(hasJsonStrings ? secretsInStrings(plain, (inner) => spansIn(inner, 'prose')) : []),
  ];
  return merged(spans).flatMap(([start, end]) =>
    [...text.slice(start, end).matchAll(/\S[^\r\n]*/g)]
      .map(({ 0: value, index }) => ({ start: start + index, value }))
      .filter(({ value }) => value !== MASK),
  );
}

/** @param lifted Values that the user says are no secrets. */
export function maskSecrets(text: string, path = '', lifted: readonly string[] = []): string {
  const pieces: string[] = [];
  let done = 0;
  for (const { start, value } of findSecrets(text, path)) {
    if (lifted.includes(value)) continue;
    pieces.push(text.slice(done, start), MASK);
    done = start + value.length;
  }
  return pieces.join('') + text.slice(done);
}

function spansIn(text: string, kind: TextKind): Span[] {
  return [
    ...recognisedSecrets(text),
    ...assignedSecrets(text, kind),
    ...nearbySecrets(text),
    ...placedSecrets(text, kind),
  ];
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}
