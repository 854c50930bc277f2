import type { EvidenceQuote } from '../../adr/drift/comment';
import { successorIn } from '../../adr/drift/likeness';
import { evidenceRoot, quotable, rootedQuotes } from '../../adr/drift/quotes';
import { checkQuotes, type QuoteState } from '../../adr/drift/tracker';
import type { AdrRecord } from '../../adr/reading/record';
import { MASK } from '../../domain/sources/context';
import type { RecordPlaces } from '../../domain/sources/file-kinds';
import type { Folder } from '../../engine/ports/folder';
import { Gate } from '../../privacy/gate';

/** A premise and what has become of it. Every path starts at the workspace folder. */
export type Premise = QuoteState & {
  readonly quote: EvidenceQuote;
  /** What a changed quote now reads, where there is no doubt. It has passed the gate. */
  readonly became?: EvidenceQuote;
};

export interface CheckedAdr {
  readonly record: AdrRecord;
  readonly premises: readonly Premise[];
  /** The quotes that are not watched. */
  readonly problems: readonly EvidenceQuote[];
}

export interface CheckOptions {
  /** Where debates and challenges write their records, which repeat the code that they quote. */
  readonly places?: RecordPlaces;
  /** The only files that a lost quote may have come to. */
  readonly among?: readonly string[];
}

/** @param all Every record of the workspace, checked or not. */
export async function checkPremises(
  folder: Folder,
  records: readonly AdrRecord[],
  all: readonly AdrRecord[],
  { places, among }: CheckOptions = {},
): Promise<CheckedAdr[]> {
  const root = await evidenceRoot(folder);
  const quotesOf = new Map<AdrRecord, EvidenceQuote[]>();
  for (const record of records) {
    quotesOf.set(record, record.evidence ? await rootedQuotes(root, record.path, record.evidence) : []);
  }
  const watched = [...quotesOf.values()].flat().filter(({ role }) => role === 'premise');
  const states = await checkQuotes(root.folder, watched, {
    records: new Set(all.map(({ path }) => root.fromWorkspace(path))),
    places,
    among: among?.map((path) => root.fromWorkspace(path)),
  });

  const gate = new Gate(root.folder);
  const files = new Map<string, ReturnType<typeof quotable>>();
  const local = (quote: EvidenceQuote): EvidenceQuote => ({ ...quote, path: root.toWorkspace(quote.path) });
  async function premiseOf(quote: EvidenceQuote, state: QuoteState): Promise<Premise> {
    const shared = { quote: local(quote), copies: state.copies?.map(local) };
    if (state.state === 'holds') return { ...state, ...shared, now: local(state.now) };
    if (state.state === 'unchecked') return { ...state, ...shared };
    if (!files.has(quote.path)) files.set(quote.path, quotable(gate, quote.path));
    const file = await files.get(quote.path);
    const became = file && successorIn(file, quote);
    return { ...state, ...shared, became: became && !became.quote.includes(MASK) ? local(became) : undefined };
  }

  const checked: CheckedAdr[] = [];
  for (const [record, quotes] of quotesOf) {
    const premises: Premise[] = [];
    for (const quote of quotes) {
      const state = states.get(quote);
      if (state) premises.push(await premiseOf(quote, state));
    }
    checked.push({ record, premises, problems: quotes.filter(({ role }) => role === 'problem').map(local) });
  }
  return checked;
}

/** Whether a file's name and old quotes may be sent. A deleted file cannot be read, so its path alone decides. */
export async function maySend(gate: Gate, path: string): Promise<boolean> {
  const file = await gate.read(path, { saved: true });
  return 'text' in file || (file.problem === 'missing' && !(await gate.diffDenial([path])));
}

/** Whether the user can settle it: it has changed, or it is elsewhere and only they can say whether it moved. */
export const needsReview = ({ state, copies = [] }: Premise): boolean =>
  state === 'changed' || (state === 'unchecked' && copies.length > 0);
