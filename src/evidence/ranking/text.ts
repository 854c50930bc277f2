import type { FileMatches } from '../../engine/ports/folder';
import { eachPaced } from '../../util/pace';
import type { FileType } from '../file-types';
import { Corpus, scoreOf, type Counted } from './bm25';
import type { Query } from './query';

export type Scores = Map<string, number>;

/** With fewer documents than this, their share says little of how common a word is. */
const ENOUGH_DOCUMENTS = 20;

export interface TextRanking {
  /** The query, with each term weighed by how rare it is in this workspace. */
  readonly query: Query;
  /** BM25, for each file that holds a term. */
  readonly scores: Scores;
  /** The share of the terms that no file holds. */
  readonly unknownShare: number;
  /** The size of all the files that hold a term, in characters. */
  readonly matchedLength: number;
}

/** Scores a whole workspace from a scan for `asked.pattern`. */
export async function rankByText(
  asked: Query,
  types: ReadonlyMap<string, FileType>,
  matches: readonly FileMatches[],
): Promise<TextRanking> {
  const [code, prose, all] = [new Corpus(), new Corpus(), new Corpus()];
  const byType: Partial<Record<FileType, Corpus>> = { code, prose };
  all.size = types.size;
  await eachPaced(types.values(), (type) => {
    const corpus = byType[type];
    if (corpus) corpus.size++;
  });
  const files: (Counted & { path: string; corpus?: Corpus })[] = [];
  let matchedLength = 0;
  await eachPaced(matches, ({ path, length, words }) => {
    const file = { path, length, counts: asked.count(words), corpus: byType[types.get(path) ?? 'noise'] };
    if (!file.counts.some(Boolean)) return;
    files.push(file);
    matchedLength += length;
    all.add(file);
    file.corpus?.add(file);
  });

  // A word such as "should" is rare in code, and only the documents show that it is common. So the lower rarity holds.
  const telling = [code, prose].filter(({ size }) => size >= ENOUGH_DOCUMENTS);
  const corpora = code.size >= ENOUGH_DOCUMENTS ? telling : [...telling, all];
  const query = asked.weighted((at) => Math.min(...corpora.map((corpus) => corpus.rarityOf(at))));
  const scores: Scores = new Map();
  await eachPaced(files, (file) => {
    scores.set(file.path, scoreOf(file, query.terms, (file.corpus ?? all).meanLength));
  });
  const unknown = asked.terms.filter((_, at) => all.holdersOf(at) === 0);
  return { query, scores, matchedLength, unknownShare: unknown.length / asked.terms.length || 0 };
}
