import { isGeneratedRecord, isMachineMade, isTestMaterial, type RecordPlaces } from '../../domain/sources/file-kinds';
import type { Folder } from '../../engine/ports/folder';
import { groupBy } from '../../util/group';
import { pacer } from '../../util/pace';
import { formatOf } from '../document/markup';
import type { EvidenceQuote } from './comment';
import { LONGEST_QUOTE, nearestTo, QuotedFile } from './matching';

/** Where a quote that has left its file may be looked for. */
export interface SearchScope {
  /** The ADRs, which only repeat what they quote. */
  readonly records: ReadonlySet<string>;
  readonly places?: RecordPlaces;
  /** Only these files, where the rest have been looked at before. */
  readonly among?: readonly string[];
}

/** Up to this many words, the folder's own search narrows the files faster than reading them all. */
const FEW_WORDS = 32;

/** Whether a file can be a quote's new home. Code that survives only in a document or a test counts as gone. */
export function mayHaveMoved({ path: from }: EvidenceQuote, to: string, { records, places }: SearchScope): boolean {
  if (to === from || records.has(to) || isGeneratedRecord(to, places)) return false;
  return [formatOf, isTestMaterial, isMachineMade].every((isKind) => !isKind(to) || isKind(from));
}

/** The listed files that may hold any of the words, which may contain no punctuation but `.`. */
export async function filesWith(folder: Folder, words: readonly string[]): Promise<readonly string[]> {
  const paths = await folder.list();
  if (words.length > FEW_WORDS || words.includes('')) return paths;
  const pattern = new RegExp(words.join('|').replaceAll('.', '\\.'), 'gi');
  const { files, finished } = await folder.scan(paths, pattern, { offsets: 1 });
  return finished ? files.map(({ path }) => path) : paths;
}

/** Each quote's copies in other files. A file is read once, however many quotes are looked for. */
export async function findCopies(
  folder: Folder,
  quotes: readonly EvidenceQuote[],
  scope: SearchScope,
): Promise<Map<EvidenceQuote, EvidenceQuote[]>> {
  const copies = new Map(quotes.map((quote) => [quote, [] as EvidenceQuote[]]));
  if (quotes.length === 0) return copies;
  const byWord = byRarestWord(quotes);
  const pace = pacer();
  for (const path of scope.among ?? (await filesWith(folder, [...byWord.keys()]))) {
    const read = scope.records.has(path) ? undefined : await folder.read(path, { saved: true });
    if (!read || 'problem' in read) continue;
    const file = new QuotedFile(path, read.text);
    const words = new Set(['', ...searchWords(read.text)]);
    for (const { quote, needs } of [...words].flatMap((word) => byWord.get(word) ?? [])) {
      if (!needs.every((word) => words.has(word)) || !mayHaveMoved(quote, path, scope)) continue;
      await pace();
      const match = nearestTo(quote.from, file.matches(quote));
      if (!match || (scope.among && (await folder.isIgnored(path)))) continue;
      copies.get(quote)?.push(file.quoteAt(match.start, match.end, quote.role));
    }
  }
  return copies;
}

const searchWords = (text: string): string[] => text.match(/\w+/g) ?? [];

/** Files each quote under the word that the fewest others have, so that a file is tried against few quotes. */
function byRarestWord(quotes: readonly EvidenceQuote[]): Map<string, { quote: EvidenceQuote; needs: string[] }[]> {
  const entries = quotes.map((quote) => ({
    quote,
    needs: [...new Set(searchWords(quote.quote).slice(0, quote.quote.length === LONGEST_QUOTE ? -1 : undefined))],
  }));
  const words = entries.flatMap(({ needs }) => needs);
  const users = groupBy(words, (word) => word);
  const count = (word: string): number => users.get(word)?.length ?? 0;
  return groupBy(entries, ({ needs }) => needs.toSorted((a, b) => count(a) - count(b) || b.length - a.length)[0] ?? '');
}
