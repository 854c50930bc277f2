import type { Context, ContextItem } from '../engine/context';
import { QUESTION_CHARACTERS } from '../engine/limits';
import type { Folder } from '../engine/ports/folder';
import { includedItems } from '../engine/prefix';
import { counted } from '../engine/wording';
import { fairShare, fit, sum, tokensOf, type Candidate, type Fitted } from './budget';
import { Checkpoint } from './checkpoint';
import { readChosen, type Chosen } from './chosen';
import { maskSecrets } from './secrets';
import { survey, type Survey } from './survey';
import { termsOf, type Term } from './terms';
import type { Wanted } from './wanted';

export type { Wanted };

const ADR_LIST = 'adr-list';
/** No file that the user did not choose gets more than this part of the budget, unless the budget is tiny. */
const LARGEST_SHARE = 1 / 10;
const SMALLEST_CAP = 500;
const ADR_LIST_SHARE = 1 / 4;
const NO_ROOM = 'no room in the context';

/** Only what the user chose. It scans nothing, so the panel can show it at once. Throws an `InputError` past a limit. */
export async function gatherChosen(folder: Folder, wanted: Wanted): Promise<Context> {
  const chosen = await readChosen(new Checkpoint(folder, wanted.draft), wanted);
  return chosenContext(chosen, wanted);
}

/** What the user chose, and then a fair share for each kind of what the workspace has on the question. */
export async function gather(folder: Folder, wanted: Wanted): Promise<Context> {
  const checkpoint = new Checkpoint(folder, wanted.draft);
  const chosen = await readChosen(checkpoint, wanted);
  const paths = [...chosen.candidates, ...chosen.leftOut].map(({ path }) => path);
  const found = await survey(folder, checkpoint, wanted, termsFor(wanted, subjectOf(chosen)), paths);

  const first = await chosenContext({ ...chosen, candidates: [...chosen.candidates, ...found.kept] }, wanted);
  const left = wanted.tokens - sum(includedItems(first).map(({ tokens }) => tokens));
  const rest = await shareOut(found, wanted, left, paths);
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
function termsFor({ question, options = [] }: Wanted, subject: string): Term[] {
  return termsOf(
    [question, ...options.slice(0, 50)].map((text) => maskSecrets(text.slice(0, QUESTION_CHARACTERS))),
    subject,
  );
}

async function chosenContext({ candidates, leftOut, selected }: Chosen, wanted: Wanted): Promise<Context> {
  // An added file's own first words would outweigh the question, and cut it to its imports.
  const { items, shortened, dropped } = await fit(candidates, wanted.tokens, termsFor(wanted, selected));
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
async function shareOut(found: Survey, wanted: Wanted, budget: number, chosen: readonly string[]): Promise<Fitted[]> {
  const most = Math.max(SMALLEST_CAP, Math.floor(wanted.tokens * LARGEST_SHARE));
  const wantOf = (candidates: readonly Candidate[]): number =>
    sum(candidates.map((candidate) => Math.min(tokensOf(candidate), most)));
  const plain = (candidates: readonly Candidate[]): Kind => ({
    want: wantOf(candidates),
    fill: (tokens) => fit(candidates, tokens, found.terms, most),
  });

  const listWithout = (items: readonly Pick<ContextItem, 'path'>[]): Candidate[] =>
    adrList(found, new Set([...chosen, ...[...found.kept, ...items].map(({ path }) => path)]), wanted);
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
function adrList({ adrLines }: Survey, shown: ReadonlySet<string>, { ticks }: Wanted): Candidate[] {
  const lines = adrLines.filter(({ path }) => !shown.has(path)).map(({ line }) => line);
  const list: Candidate = {
    id: ADR_LIST,
    kind: 'adr-list',
    path: 'Other ADRs',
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
