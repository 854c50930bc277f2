const LONGEST = 60;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** A file name's worth of a title: lower case, without accents, and never empty. */
export function slug(text: string): string {
  const unaccented = text
    .normalize('NFKD')
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    .normalize('NFC');
  return pathSegment(unaccented.toLowerCase().replace(/['’]/g, '').replaceAll('_', ' '));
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
  return WINDOWS_DEVICE.test(cut) ? `${cut}-1` : cut || 'untitled';
}
