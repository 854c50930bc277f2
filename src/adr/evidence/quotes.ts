import type { Quote } from '../../domain/blocks';
import { MASK } from '../../domain/context';
import { isGeneratedRecord } from '../../domain/file-kinds';
import type { Folder } from '../../engine/ports/folder';
import { Gate } from '../../privacy/gate';
import { edited, paragraphAfter } from '../document/edit';
import { outlineOf } from '../document/outline';
import { evidenceIn, evidenceLines, type EvidenceQuote } from './comment';
import { locate, type QuoteCheck } from './drift';

const MOST_EXHIBITS = 5;
const LONGEST_QUOTE = 600;
/** The share of its words that changed code must have in common with a quote to be taken for the same code. */
const RESEMBLANCE = 0.5;

/** A file as it may be quoted in a record that will be committed: saved, not private, not ignored, secrets masked. */
async function quotable(folder: Folder, path: string): Promise<string | undefined> {
  const file = await new Gate(folder).read(path, { saved: true });
  return 'text' in file ? file.text : undefined;
}

/** The key quotes that stand in the saved files. A quote of another record is no evidence of the code. */
export async function exhibitsFrom(
  folder: Folder,
  quotes: readonly Quote[],
  records: ReadonlySet<string>,
): Promise<EvidenceQuote[]> {
  const exhibits: EvidenceQuote[] = [];
  for (const { path, from, to, text } of quotes) {
    if (exhibits.length === MOST_EXHIBITS) break;
    if (records.has(path) || isGeneratedRecord(path) || text.includes(MASK)) continue;
    const source = await quotable(folder, path);
    const found =
      source === undefined ? undefined : locate({ path, from, to, quote: text.slice(0, LONGEST_QUOTE) }, path, source);
    const overlaps = (other: EvidenceQuote): boolean =>
      !!found && other.path === path && other.from <= found.to && found.from <= other.to;
    if (found && !exhibits.some(overlaps)) exhibits.push(found);
  }
  return exhibits;
}

/** A record with these exhibits in place of any that it had. A comment that cannot be read may hold anything, and stays. */
export function withExhibits(path: string, text: string, exhibits: readonly EvidenceQuote[]): string {
  const outline = outlineOf(path, text);
  const lines = evidenceLines(path, outline.format, exhibits);
  const old = evidenceIn(outline);
  if (!old || old.problem) {
    return lines.length > 0 ? edited(outline, [paragraphAfter(outline, 0, outline.lines.length, lines)]) : text;
  }
  const takesItsBlankLine = lines.length === 0 && outline.lines[old.start - 1] === '';
  return edited(outline, [{ from: old.start - Number(takesItsBlankLine), to: old.end, lines }]);
}

/** The exhibits as the code now stands. One that changed becomes the lines most like it; one with no such lines goes. */
export async function renewed(folder: Folder, findings: readonly QuoteCheck[]): Promise<EvidenceQuote[]> {
  const exhibits = findings.map(async ({ exhibit, state, now }) => {
    if (state !== 'changed') return [now ? { ...now, quote: exhibit.quote } : exhibit];
    const source = await quotable(folder, exhibit.path);
    return (source !== undefined && likeliest(exhibit, source)) || [];
  });
  return (await Promise.all(exhibits)).flat();
}

function likeliest(exhibit: EvidenceQuote, source: string): EvidenceQuote | undefined {
  const splitWords = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const wanted = new Set(splitWords(exhibit.quote));
  const lines = source.split('\n');
  const span = exhibit.quote.split('\n').length;
  let best = { at: -1, score: RESEMBLANCE };
  for (let at = 0; at < lines.length; at++) {
    const words = new Set(splitWords(lines.slice(at, at + span).join('\n')));
    const score = (2 * [...words].filter((word) => wanted.has(word)).length) / (words.size + wanted.size);
    const isNearer = Math.abs(at + 1 - exhibit.from) < Math.abs(best.at + 1 - exhibit.from);
    if (score > best.score || (score === best.score && (best.at < 0 || isNearer))) best = { at, score };
  }
  const quote =
    best.at < 0
      ? ''
      : lines
          .slice(best.at, best.at + span)
          .join('\n')
          .trim()
          .slice(0, LONGEST_QUOTE);
  return quote.includes(MASK) ? undefined : locate({ ...exhibit, from: best.at + 1, quote }, exhibit.path, source);
}
