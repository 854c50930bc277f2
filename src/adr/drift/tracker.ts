import { once } from 'es-toolkit';
import type { Folder } from '../../engine/ports/folder';
import { GitError } from '../../engine/ports/git';
import { PROBLEMS } from '../../privacy/rules';
import { groupBy } from '../../util/group';
import { pacer } from '../../util/pace';
import { isWithin } from '../../util/paths';
import { submodules } from '../reading/settings';
import type { EvidenceQuote } from './comment';
import { findCopies, type SearchScope } from './copies';
import { isSameStatement, successorIn } from './likeness';
import { nearestTo, QuotedFile } from './matching';
import { movesAmong } from './moves';

/** What has become of a quote. `copies` are the other files that hold it, where its own does not. */
export type QuoteState = { readonly copies?: readonly EvidenceQuote[] } & (
  | { readonly state: 'holds'; readonly now: EvidenceQuote }
  | { readonly state: 'changed' }
  | { readonly state: 'unchecked'; readonly why: string }
);

/** Checks quotes against the saved files, with one search and a few calls of Git between them all. */
export async function checkQuotes(
  folder: Folder,
  quotes: readonly EvidenceQuote[],
  scope: SearchScope,
): Promise<Map<EvidenceQuote, QuoteState>> {
  const states = new Map<EvidenceQuote, QuoteState>();
  const absences = once(() => reasonsForAbsence(folder));
  const pace = pacer();
  for (const [path, own] of groupBy(quotes, (quote) => quote.path)) {
    const read = await folder.read(path, { saved: true });
    const file = new QuotedFile(path, 'text' in read ? read.text : '');
    const problem = 'problem' in read ? read.problem : undefined;
    let why: string | undefined;
    if (problem === 'missing') why = (await absences())(path);
    else if (problem) why = `its file is ${PROBLEMS[problem]}`;
    for (const quote of own) {
      await pace();
      const now = placeIn(file, quote);
      if (now) states.set(quote, { state: 'holds', now });
      else if (why) states.set(quote, { state: 'unchecked', why });
    }
  }

  const lost = quotes.filter((quote) => !states.has(quote));
  const copies = await findCopies(folder, lost, scope);
  for (const [quote, state] of await statesOfLost(folder, copies)) {
    // A line that is still there with another value has not moved, however new the copy is.
    const own = state.state === 'holds' ? await folder.read(quote.path, { saved: true }) : undefined;
    const isReplaced = own && 'text' in own && successorIn(new QuotedFile(quote.path, own.text), quote);
    states.set(quote, isReplaced ? { state: 'changed' } : state);
  }
  return states;
}

/** Where a quote stands in its own file. Another copy there, such as the same setting for staging, does not count. */
function placeIn(file: QuotedFile, quote: EvidenceQuote): EvidenceQuote | undefined {
  const matches = file.matches(quote);
  const match = nearestTo(quote.from, matches);
  if (!match) return undefined;
  if (match.from !== quote.from) {
    // Version 1 did not count copies. There, the match is another copy if the cited line now has a different value.
    const atOldLine = quote.copies === undefined ? file.quoteOfLines(quote.from, quote.to, quote.role) : undefined;
    if (atOldLine && isSameStatement(quote.quote, atOldLine.quote)) return undefined;
    if (matches.length < (quote.copies ?? 1)) return undefined;
  }
  return { ...quote, path: file.path, from: match.from, to: match.to, copies: matches.length };
}

/** Explains a file that is missing from disk but has not been deleted: sparse checkouts and empty submodules. */
async function reasonsForAbsence(folder: Folder): Promise<(path: string) => string | undefined> {
  const empty: string[] = [];
  for (const path of await submodules(folder, ['.gitmodules'])) {
    if ((await folder.resolve(`${path}/.git`)) === undefined) empty.push(path);
  }
  try {
    const skipped = await (await folder.gitHistory())?.skippedPaths();
    return (path) => {
      if (skipped?.has(path)) return 'its file is outside this sparse checkout';
      return empty.some((module) => isWithin(path, module)) ? 'its submodule is not checked out' : undefined;
    };
  } catch (error) {
    if (error instanceof GitError) return () => error.message;
    throw error;
  }
}

/** The state of each quote that is not in its file, given its copies elsewhere. */
async function statesOfLost(
  folder: Folder,
  found: ReadonlyMap<EvidenceQuote, readonly EvidenceQuote[]>,
): Promise<Map<EvidenceQuote, QuoteState>> {
  const copied = new Map([...found].filter(([, copies]) => copies.length > 0));
  let moves = new Map<EvidenceQuote, EvidenceQuote[]>();
  let doubt = 'there is no Git history to tell a move from an older copy';
  try {
    const history = copied.size > 0 ? await folder.gitHistory() : undefined;
    if (history) {
      moves = await movesAmong(history, copied);
      doubt = history.shallow
        ? 'this clone is too shallow to tell a move from an older copy (run git fetch --unshallow)'
        : 'no commit has it in the cited file, so a move cannot be told from an older copy';
    }
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    doubt = `a move cannot be told from an older copy (${error.message})`;
  }

  const stateOf = (quote: EvidenceQuote, copies: readonly EvidenceQuote[]): QuoteState => {
    const [now] = moves.get(quote) ?? [];
    if (now) return { state: 'holds', now, copies };
    if (moves.has(quote) || !copies[0]) return { state: 'changed', copies };
    return { state: 'unchecked', why: `it is now only in another file, and ${doubt}`, copies };
  };
  return new Map([...found].map(([quote, copies]) => [quote, stateOf(quote, copies)]));
}
