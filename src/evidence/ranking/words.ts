import { MASK } from '../../domain/sources/context';

/** Thai, Lao, Burmese, Khmer, Japanese and Chinese, which are written without spaces. */
const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff`;
const WORD = new RegExp(
  [
    `([${UNSPACED}]+)`,
    String.raw`\p{Lu}{2,}s(?!\p{Ll})`, // APIs
    String.raw`\p{Lu}+(?!\p{Ll})\d*`, // HTTP in HTTPServer, S3
    String.raw`\p{Lu}?(?:(?![${UNSPACED}])[\p{Ll}\p{Lo}\p{Lm}\p{M}])+\d*`,
  ].join('|'),
  'gu',
);
const ENDING = /(?<=[a-z]{4})(?:ations?|ions?|ies|ing|ed|es|(?<![isu])s|y|e)$|(?<=^[a-z]{2}[^su])s$/;
const LONGEST_WORD = 40;

/**
 * The words of prose or code, in lower case and in order. Identifiers are split into their parts. A script without
 * spaces gives each pair of neighbouring characters. No word is dropped for being common: ranking weighs it by rarity.
 */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  for (const [word, unspaced] of text.replaceAll(MASK, ' ').matchAll(WORD)) {
    if (unspaced) for (let at = 0; at + 1 < word.length; at++) words.push(word.slice(at, at + 2));
    else if (word.length > 1 && word.length <= LONGEST_WORD) words.push(word.toLowerCase());
  }
  return words;
}

/** A word without its English ending. It is always a prefix of the word, so a search for it finds every form. */
export const stemOf = (word: string): string => word.replace(ENDING, '');
