import { chunk, uniq } from 'es-toolkit';
import type { FileVersion, GitHistory } from '../../engine/ports/git';
import { pacer } from '../../util/pace';
import type { EvidenceQuote } from './comment';
import { QuotedFile } from './matching';

/** Far more commits than any one file gets between a decision and its check. */
const MOST_COMMITS = 10_000;
const PATHS_AT_ONCE = 200;
/** Bounds the text that is held at a time. */
const VERSIONS_AT_ONCE = 400;

/** Whether a version of a file holds a quote. */
interface VersionQuery extends FileVersion {
  readonly quote: EvidenceQuote;
}

/**
 * The copies that each quote has moved to. A copy is a move only if its file did not hold the quote at the last commit
 * where the cited file did. A quote has no entry if the history has no such commit.
 */
export async function movesAmong(
  history: GitHistory,
  copies: ReadonlyMap<EvidenceQuote, readonly EvidenceQuote[]>,
): Promise<Map<EvidenceQuote, EvidenceQuote[]>> {
  const last = await lastHolding(history, [...copies.keys()]);
  if (last.size === 0) return new Map();
  const renames = await history.renamesSince([...new Set(last.values())]);
  const asked = [...last].flatMap(([quote, commit]) =>
    (copies.get(quote) ?? []).flatMap((copy) =>
      // A file that was renamed is the same file, unless it is the cited one.
      namesOf(copy.path, renames)
        .filter((path) => path !== quote.path)
        .map((path) => ({ quote, commit, path, copy })),
    ),
  );
  const older = new Set((await holding(history, asked)).map(({ copy }) => copy));
  return new Map([...last.keys()].map((quote) => [quote, copies.get(quote)?.filter((copy) => !older.has(copy)) ?? []]));
}

function namesOf(path: string, renames: ReadonlyMap<string, readonly string[]>): string[] {
  const names = new Set([path]);
  for (const name of names) for (const earlier of renames.get(name) ?? []) names.add(earlier);
  return [...names];
}

/** For each quote, the last commit at which its file held it. Git is asked about all of them together. */
async function lastHolding(history: GitHistory, quotes: readonly EvidenceQuote[]): Promise<Map<EvidenceQuote, string>> {
  const atHead = quotes.map((quote) => ({ quote, commit: 'HEAD', path: quote.path }));
  const last = new Map((await holding(history, atHead)).map(({ quote, commit }) => [quote, commit]));
  const open = (): EvidenceQuote[] => quotes.filter((quote) => !last.has(quote));
  const changes = await commitsByPath(history, uniq(open().map(({ path }) => path)));

  // The commit that took a quote out is nearly always one of the latest, so start with two and widen the batch.
  for (let from = 0, to = 2; ; from = to, to *= 4) {
    const asked = open().flatMap((quote) =>
      (changes.get(quote.path) ?? []).slice(from, to).map((id) => ({ quote, id, commit: `${id}^`, path: quote.path })),
    );
    if (asked.length === 0) return last;
    const before = (await holding(history, asked)).map((question) => ({ ...question, commit: question.id }));
    const kept = new Set(await holding(history, before));
    for (const { quote, id } of before.filter((question) => !kept.has(question))) {
      if (!last.has(quote)) last.set(quote, `${id}^`);
    }
  }
}

/** The newest first. */
async function commitsByPath(history: GitHistory, paths: readonly string[]): Promise<Map<string, string[]>> {
  const commits = new Map(paths.map((path) => [path, [] as string[]]));
  for (const some of chunk(paths, PATHS_AT_ONCE)) {
    const log = await history.log({ paths: some, limit: MOST_COMMITS });
    for (const { id, paths: changed } of log) for (const path of changed) commits.get(path)?.push(id);
  }
  return commits;
}

/** Those of the questions whose file held their quote at their commit. */
async function holding<Asked extends VersionQuery>(history: GitHistory, questions: readonly Asked[]): Promise<Asked[]> {
  const found: Asked[] = [];
  const pace = pacer();
  for (const some of chunk(questions, VERSIONS_AT_ONCE)) {
    const texts = await history.textsOf(some);
    const files = new Map<string, QuotedFile>();
    for (const [index, question] of some.entries()) {
      const key = `${question.commit}:${question.path}`;
      const file = files.get(key) ?? new QuotedFile(question.path, texts[index] ?? '');
      files.set(key, file);
      await pace();
      if (file.matches(question.quote).length > 0) found.push(question);
    }
  }
  return found;
}
