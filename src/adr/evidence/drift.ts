import { isGeneratedRecord, isMachineMade, type RecordPlaces } from '../../domain/file-kinds';
import { checkQuote, placeOf } from '../../domain/quotes';
import type { Folder } from '../../engine/ports/folder';
import { pacer } from '../../util/pace';
import { formatOf } from '../document/markup';
import { outlineOf } from '../document/outline';
import { kindOf } from '../reading/recognise';
import { recordOf } from '../reading/record';
import type { EvidenceQuote } from './comment';

/** How one exhibit has fared. */
export interface QuoteCheck {
  readonly exhibit: EvidenceQuote;
  /** `unsure`: its file cannot be read, or the search for it ran out of time. */
  readonly state: 'holds' | 'changed' | 'unsure';
  /** Where it stands now, if it holds. */
  readonly now?: EvidenceQuote;
}

const TERMS_PER_QUOTE = 3;

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** Where an exhibit's words stand in a text. White space does not count, so reindented code is the same code. */
export function locate({ from, quote }: EvidenceQuote, path: string, text: string): EvidenceQuote | undefined {
  // Finding the lines takes far more memory than finding out whether there are any.
  if (!squeezed(text).includes(squeezed(quote))) return undefined;
  const found = checkQuote({ path, line: from, text: quote }, [{ path, firstLine: 1, text }]);
  return found.struck ? undefined : { path, from: found.from, to: found.to, quote: found.text };
}

export function describe({ exhibit, state }: QuoteCheck): string {
  const words = exhibit.quote.replace(/\s+/g, ' ');
  const quote = `"${words.length > 80 ? `${words.slice(0, 79)}…` : words}"`;
  const what = state === 'changed' ? 'has changed or is gone' : 'could not be checked';
  return `The evidence at ${placeOf(exhibit)} ${what}: ${quote}`;
}

/** Follows exhibits through a folder. It searches for a missing quote once, and remembers the answer. */
export class Tracker {
  /** By quote: the file that it moved to, or undefined if it is nowhere. */
  private readonly searched = new Map<string, string | undefined>();

  constructor(
    private readonly folder: Folder,
    private readonly deadlineMs: number,
    private readonly places?: RecordPlaces,
  ) {}

  /** `touched`: the files written since the last check, which are the only ones that a lost quote can have come to. */
  async check(exhibits: readonly EvidenceQuote[], touched: readonly string[] = []): Promise<QuoteCheck[]> {
    const pace = pacer();
    const findings = new Map<EvidenceQuote, QuoteCheck>();
    for (const exhibit of exhibits) {
      await pace();
      const finding = await this.checkKnownPlaces(exhibit, touched);
      if (finding) findings.set(exhibit, finding);
    }
    const missing = exhibits.filter((exhibit) => !findings.has(exhibit));
    for (const finding of await this.search(missing)) findings.set(finding.exhibit, finding);
    return exhibits.flatMap((exhibit) => findings.get(exhibit) ?? []);
  }

  private async checkKnownPlaces(exhibit: EvidenceQuote, touched: readonly string[]): Promise<QuoteCheck | undefined> {
    const cited = await this.folder.read(exhibit.path, { saved: true });
    const now = 'text' in cited ? locate(exhibit, exhibit.path, cited.text) : undefined;
    if (now) {
      this.searched.delete(exhibit.quote);
      return { exhibit, state: 'holds', now };
    }
    if ('problem' in cited && cited.problem !== 'missing') return { exhibit, state: 'unsure' };
    if (!this.searched.has(exhibit.quote)) return undefined;
    const movedTo = this.searched.get(exhibit.quote);
    const finding = await this.lookIn(movedTo === undefined ? touched : [movedTo], exhibit);
    return finding.state === 'holds' || movedTo === undefined ? finding : undefined;
  }

  private async search(missing: readonly EvidenceQuote[]): Promise<QuoteCheck[]> {
    if (missing.length === 0) return [];
    const terms = [...new Set(missing.flatMap(termsOf))];
    const { matches, cut } = await this.folder.search(terms, { deadlineMs: this.deadlineMs });
    const findings: QuoteCheck[] = [];
    for (const exhibit of missing) {
      const own = termsOf(exhibit);
      const paths = matches.filter((match) => own.every((term) => match.terms.includes(term))).map(({ path }) => path);
      const finding = await this.lookIn(paths, exhibit);
      if (cut && finding.state === 'changed') this.searched.delete(exhibit.quote);
      findings.push(cut && finding.state === 'changed' ? { exhibit, state: 'unsure' } : finding);
    }
    return findings;
  }

  private async lookIn(paths: readonly string[], exhibit: EvidenceQuote): Promise<QuoteCheck> {
    for (const path of paths) {
      // Code that a document merely quotes is gone all the same.
      const onlyQuotes = formatOf(path) && !formatOf(exhibit.path);
      if (onlyQuotes || isGeneratedRecord(path, this.places) || isMachineMade(path)) continue;
      const file = await this.folder.read(path, { saved: true });
      const now = 'text' in file && !isRecord(path, file.text) ? locate(exhibit, path, file.text) : undefined;
      if (!now || (await this.folder.isIgnored(path))) continue;
      this.searched.set(exhibit.quote, path);
      return { exhibit, state: 'holds', now };
    }
    this.searched.set(exhibit.quote, undefined);
    return { exhibit, state: 'changed' };
  }
}

/** The longest words of a quote. Reformatting leaves words whole. */
function termsOf({ quote }: EvidenceQuote): string[] {
  const words = [...new Set(quote.match(/[\p{L}\p{N}_]+/gu) ?? quote.match(/\S/g) ?? [])];
  return words.sort((a, b) => b.length - a.length).slice(0, TERMS_PER_QUOTE);
}

function isRecord(path: string, text: string): boolean {
  if (!formatOf(path)) return false;
  const outline = outlineOf(path, text);
  const record = recordOf(path, outline);
  return record.evidence !== undefined || kindOf(record, outline) !== 'other';
}
