import { createHash } from 'node:crypto';

/** Letters and digits that look random and are the same on every run. */
export function noise(seed: string, length: number): string {
  let text = 'Zq7';
  while (text.length < length) {
    text += createHash('sha512').update(seed).update(text).digest('base64').replace(/\W/g, '');
  }
  return text.slice(0, length);
}

/** Fake credentials are put together at run time, so that no scanner takes this repository for a leak. */
export const githubToken = (seed: string): string => ['gh', 'p_', noise(seed, 36)].join('');

export const keyMarker = (edge: 'BEGIN' | 'END', kind = 'RSA '): string => `-----${edge} ${kind}${'PRIVATE'} KEY-----`;

export function privateKey(seed: string, lines = 6): string {
  const body = Array.from({ length: lines }, (_, line) => noise(`${seed}${line}`, 64));
  return [keyMarker('BEGIN'), ...body, keyMarker('END')].join('\n');
}
