import { includedItems, type Context, type ContextItem } from '../domain/context';
import { QUESTION_CHARACTERS } from '../domain/settings';
import type { Folder } from '../engine/ports/folder';
import { maskSecrets } from '../privacy/masking/secrets';
import { counted } from '../util/wording';
import { fairShare, fit, sum, tokensOf, type Candidate, type Fitted } from './budget';
import { findCandidates, type Candidates } from './candidates';
import { readChosen, type Chosen } from './chosen';
import type { ContextRequest } from './request';
import { termsOf, type Term } from './terms';
import { gateFor } from './workspace';

export type { ContextRequest };

const ADR_LIST = 'adr-list';
/** No file that the user did not choose gets more than this part of the budget, unless the budget is tiny. */
const LARGEST_SHARE = 1 / 10;
const SMALLEST_CAP = 500;
const ADR_LIST_SHARE = 1 / 4;
const NO_ROOM = 'no room in the context';

/** Only what the user chose. It scans nothing, so the panel can show it at once. Throws an `InputError` past a limit. */
export async function gatherChosen(folder: Folder, request: ContextRequest): Promise<Context> {
  const chosen = await readChosen(gateFor(folder, request), request);
  return chosenContext(chosen, request);
}

/** What the user chose, and then a fair share for each kind of what the workspace has on the question. */
export async function gather(folder: Folder, request: ContextRequest): Promise<Context> {
  const gate = gateFor(folder, request);
  const chosen = await readChosen(gate, request);
  const paths = [...chosen.candidates, ...chosen.leftOut].map(({ path }) => path);
  const found = await findCandidates(folder, gate, request, termsFor(request, subjectOf(chosen)), paths);

  const first = await chosenContext({ ...chosen, candidates: [...chosen.candidates, ...found.kept] }, request);
  const left = request.tokens - sum(includedItems(first).map(({ tokens }) => tokens));
  const rest = await shareOut(found, request, left, paths);
  const dropped = rest.flatMap((fitted) => fitted.dropped);
  return {
    items: [...first.items, ...rest.flatMap(({ items }) => items)],
    leftOut: [
      ...first.leftOut,
      ...found.leftOut,
      ...dropped.filter(({ kind }) => kind !== 'code').map(({ path }) => ({ path, reason: NO_ROOM })),
    ],
    notices: [
      ...first.notices,
      ...found.notices,
      ...(dropped.length > 0
        ? [`There was no room for ${counted(dropped.length, 'more file')} that may be relevant.`]
        : []),
    ],
    cut: first.cut || found.searchCut,
  };
}

/** The text whose names are worth a search: the selection, or else the first source that the user added. */
function subjectOf({ candidates, selected }: Chosen): string {
  return selected || (candidates.find(({ included }) => included)?.text ?? '');
}

/** The reasons shown beside items repeat these words, so they must pass the gate too. */
function termsFor({ question, options = [] }: ContextRequest, subject: string): Term[] {
  return termsOf(
    [question, ...options.slice(0, 50)].map((text) => maskSecrets(text.slice(0, QUESTION_CHARACTERS))),
    subject,
  );
}

async function chosenContext({ candidates, leftOut, selected }: Chosen, request: ContextRequest): Promise<Context> {
  // An added file's own first words would outweigh the question, and cut it to its imports.
  const { items, shortened, dropped } = await fit(candidates, request.tokens, termsFor(request, selected));
  const missing = leftOut.length + dropped.length;
  return {
    items,
    leftOut: [...leftOut, ...dropped.map(({ path }) => ({ path, reason: NO_ROOM }))],
    notices: [
      ...shortened.map(({ path }) => `Only part of ${path} fits in the context.`),
      ...(missing > 0 ? [`${counted(missing, 'chosen source')} could not be included.`] : []),
    ],
    cut: shortened.length + missing > 0,
  };
}

/** The kinds that want least go first, and what each leaves unspent is shared among those after it. */
async function shareOut(
  found: Candidates,
  request: ContextRequest,
  budget: number,
  chosen: readonly string[],
): Promise<Fitted[]> {
  const most = Math.max(SMALLEST_CAP, Math.floor(request.tokens * LARGEST_SHARE));
  const wantOf = (candidates: readonly Candidate[]): number =>
    sum(candidates.map((candidate) => Math.min(tokensOf(candidate), most)));
  const plain = (candidates: readonly Candidate[]): Kind => ({
    want: wantOf(candidates),
    fill: (tokens) => fit(candidates, tokens, found.terms, most),
  });

  const listWithout = (items: readonly Pick<ContextItem, 'path'>[]): Candidate[] =>
    adrList(found, new Set([...chosen, ...[...found.kept, ...items].map(({ path }) => path)]), request);
  const adrs: Kind = {
    want: wantOf([...found.adrs, ...listWithout(found.adrs)]),
    async fill(tokens) {
      const held = tokens < this.want ? Math.floor(tokens * ADR_LIST_SHARE) : 0;
      const records = await fit(found.adrs, tokens - held, found.terms, most);
      const list = await fit(listWithout(records.items), tokens - records.spent, [], most);
      return { ...records, items: [...records.items, ...list.items], spent: records.spent + list.spent };
    },
  };

  const kinds = [plain(found.open), adrs, plain(found.documents), plain(found.code)];
  const waiting = kinds.toSorted((a, b) => a.want - b.want);
  const filled = new Map<Kind, Fitted>();
  let left = budget;
  for (const [index, kind] of waiting.entries()) {
    const wants = waiting.slice(index).map(({ want }) => want);
    const fitted = await kind.fill(Math.min(fairShare(wants, left), left));
    filled.set(kind, fitted);
    left -= fitted.spent;
  }
  return kinds.flatMap((kind) => filled.get(kind) ?? []);
}

interface Kind {
  readonly want: number;
  fill(tokens: number): Promise<Fitted>;
}

/** One line for each ADR that has no item of its own; nothing, if there is none. */
function adrList({ adrLines }: Candidates, shown: ReadonlySet<string>, { ticks }: ContextRequest): Candidate[] {
  const lines = adrLines.filter(({ path }) => !shown.has(path)).map(({ line }) => line);
  const list: Candidate = {
    id: ADR_LIST,
    kind: 'adr-list',
    path: 'Other ADRs',
    origin: 'listing',
    reason: `${counted(lines.length, 'more ADR')}, one line each`,
    firstLine: 1,
    text: lines.join('\n'),
    included: ticks?.[ADR_LIST] ?? true,
    partial: false,
    unsaved: false,
    fromTop: true,
  };
  return lines.length > 0 ? [list] : [];
}
