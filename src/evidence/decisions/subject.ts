import { linesAs, type ChangedFile, type DiffLine } from '../../domain/sources/change';
import { editsOf, type Edit } from './classify-edits';
import type { WeightedText, WordIndex } from './word-index';

/** A file that is asked about, or that a change touches in a way that could matter. */
export interface SubjectFile {
  readonly path: string;
  /** With the name that it had before a change. */
  readonly names: readonly string[];
  readonly lines: readonly DiffLine[];
  /** Undefined where the file as a whole is meant. */
  readonly edits?: readonly Edit[];
  /** Only a document or comments changed. What ties the file to a decision then says nothing about the edit. */
  readonly isProse: boolean;
}

/** What the records are ranked against. */
export interface DecisionSubject {
  readonly topic: string;
  readonly files: readonly SubjectFile[];
  /** Edits of nothing but version numbers. They matter only to a record that names the version. */
  readonly versions: readonly { readonly path: string; readonly edit: Edit }[];
}

const CHANGELOG =
  /(?:^|\/)(?:change(?:log|s)|history|news|release[-_]?notes)(?:\.(?:md|rst|adoc|txt))?$|^\.changeset\//i;
const TOPIC_WEIGHT = 10;
const PATH_WEIGHT = 3;
/** A change of fewer characters is filled up to this many with the unchanged lines of its files. */
const ENOUGH_CHARACTERS = 600;
/** Enough of a file to tell what it is about. */
const MOST_CHARACTERS = 100_000;

export function subjectOfFile(path: string, text: string): SubjectFile {
  return { path, names: [path], lines: linesAs(' ', text), isProse: false };
}

/** Leaves out what no decision can bear on: spelling, spacing, version numbers and a changelog that goes with them. */
export function subjectOfChange(change: readonly ChangedFile[], words: WordIndex): Omit<DecisionSubject, 'topic'> {
  const all = change.map((file) => ({ file, edits: editsOf(file, (word) => words.has(word)) }));
  const files = all.flatMap(({ file: { path, oldPath, status, lines, problem }, edits: every }): SubjectFile | [] => {
    const edits = every.filter(({ kind }) => kind === 'prose' || kind === 'code');
    if (edits.length === 0 && !oldPath && !problem && status === 'modified') return [];
    const isProse = edits.length > 0 && edits.every(({ kind }) => kind === 'prose');
    return { path, names: oldPath ? [path, oldPath] : [path], lines, edits, isProse };
  });
  return {
    files: files.every(({ path }) => CHANGELOG.test(path)) ? [] : files,
    versions: all.flatMap(({ file: { path }, edits }) =>
      edits.filter(({ kind }) => kind === 'version').map((edit) => ({ path, edit })),
    ),
  };
}

/** A small edit has few words of its own, so the code around it says what it is about. A large one speaks for itself. */
export function wordingOf({ topic, files }: DecisionSubject): WeightedText[] {
  const textOf = (lines: readonly DiffLine[]): string =>
    lines
      .map(({ text }) => text)
      .join('\n')
      .slice(0, MOST_CHARACTERS);
  const own = files.map(({ lines, edits }) => textOf(edits?.flatMap((edit) => edit.lines) ?? lines));
  const around = files
    .filter(({ edits, isProse }) => edits && !isProse)
    .map(({ lines }) => textOf(lines.filter(({ sign }) => sign === ' ')));
  const size = (texts: readonly string[]): number => texts.reduce((sum, { length }) => sum + length, 1);
  const share = Math.min(0.5, (ENOUGH_CHARACTERS - size(own)) / size(around));
  const paths = files.filter(({ isProse }) => !isProse).map(({ path }) => path.replace(/\.\w+$/, ''));
  const weighted = (texts: readonly string[], weight: number): WeightedText[] =>
    weight > 0 ? texts.map((text) => [text, weight]) : [];
  return [[topic, TOPIC_WEIGHT], ...weighted(paths, PATH_WEIGHT), ...weighted(own, 1), ...weighted(around, share)];
}
