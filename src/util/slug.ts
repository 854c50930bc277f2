import { isWindowsDevice } from './paths';

const LONGEST = 60;

/** Letters that have no accent to drop, or that would make another word without it. */
const SPELLED: Readonly<Record<string, string>> = {
  ä: 'ae',
  ö: 'oe',
  ü: 'ue',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'oe',
  ł: 'l',
  đ: 'd',
  þ: 'th',
};

/** A file name's worth of a title: lower case, without accents, and never empty. */
export function slug(text: string): string {
  const unaccented = text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[äöüßæœøłđþ]/g, (letter) => SPELLED[letter] ?? letter)
    .replace(/(?<=\b[a-z])\+\+/g, 'pp')
    .replace(/(?<=\b[a-z])[#♯](?!\d)/g, 'sharp')
    .replace(/(?<![\p{L}\d])\.net\b/gu, 'dotnet')
    .normalize('NFKD')
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    .normalize('NFC');
  return pathSegment(
    unaccented
      .toLowerCase()
      .replace(/(?<=\b(?:[dl]|qu))['’]/g, ' ')
      .replace(/['’]/g, '')
      .replaceAll('_', ' '),
  );
}

/** One folder or file name that keeps the text's letter case and can lead nowhere else. */
export function pathSegment(text: string): string {
  const joined = (text.match(/[\p{L}\p{N}\p{M}_]+/gu) ?? []).join('-');
  const letters = Array.from(joined);
  const cut =
    letters.length > LONGEST
      ? letters
          .slice(0, LONGEST + 1)
          .join('')
          .replace(/-[^-]*$|.$/u, '')
      : joined;
  return isWindowsDevice(cut) ? `${cut}-1` : cut || 'untitled';
}
