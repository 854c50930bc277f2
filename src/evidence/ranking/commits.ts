import { GitError, type Commit, type GitHistory, type LogQuery } from '../../engine/ports/git';
import { eachPaced } from '../../util/pace';
import { Corpus, scoreOf, type Counted } from './bm25';
import type { Query } from './query';
import type { Scores } from './text';

/** A commit that touches more files is a move, a reformatting or the root of a shallow clone. */
const MOST_FILES = 50;
const MESSAGE_CHARACTERS = 1000;

/** Age counts in commits and not in days, so that a quiet project ranks like a busy one. */
const recency = (age: number, halfAt: number): number => halfAt / (age + halfAt);

/** History is one signal among several, so ranking does without it where Git is missing, fails or is stopped. */
export async function commitsIfAny(history: GitHistory | undefined, query: LogQuery): Promise<readonly Commit[]> {
  try {
    return (await history?.log(query)) ?? [];
  } catch (error) {
    if (error instanceof GitError || query.signal?.aborted) return [];
    throw error;
  }
}

/** How often and how lately each file changed. */
export function activity(newestFirst: readonly Commit[]): Scores {
  return spread(newestFirst, (_, age) => recency(age, 20));
}

/** How well the messages of the commits that changed each file match the query. */
export async function byMessages(newestFirst: readonly Commit[], asked: Query): Promise<Scores> {
  const corpus = new Corpus();
  corpus.size = newestFirst.length;
  const messages: Counted[] = [];
  await eachPaced(newestFirst, ({ message }) => {
    const text = message.slice(0, MESSAGE_CHARACTERS);
    const counted = { counts: asked.countIn(text), length: text.length };
    messages.push(counted);
    corpus.add(counted);
  });
  const { terms } = asked.weighted((at) => corpus.rarityOf(at));
  const scores = messages.map((message) => scoreOf(message, terms, corpus.meanLength));
  // Squared, so that one commit on the subject outweighs many that share a word with it.
  return spread(
    newestFirst,
    ({ paths }, age) => ((scores[age] ?? 0) ** 2 * recency(age, 50)) / Math.sqrt(paths.length),
  );
}

/** Gives each commit's worth to its files. The root of the sum keeps one busy file from dwarfing the rest. */
function spread(commits: readonly Commit[], worthOf: (commit: Commit, age: number) => number): Scores {
  const sums: Scores = new Map();
  for (const [age, commit] of commits.entries()) {
    const worth = commit.paths.length <= MOST_FILES ? worthOf(commit, age) : 0;
    if (worth > 0) for (const path of commit.paths) sums.set(path, (sums.get(path) ?? 0) + worth);
  }
  return new Map([...sums].map(([path, sum]) => [path, Math.sqrt(sum)]));
}
