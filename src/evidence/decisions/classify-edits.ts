import { formatOf } from '../../adr/document/markup';
import type { ChangedFile, DiffLine } from '../../domain/sources/change';

/** Changed lines that stand together. */
export interface Edit {
  /**
   * `cosmetic`: only spacing, or spelling. `version`: only version numbers. `prose`: a document's text, or comments.
   * `code`: anything else.
   */
  readonly kind: 'cosmetic' | 'version' | 'prose' | 'code';
  readonly lines: readonly DiffLine[];
}

const NOTICE_FILE = /(?:^|\/)(?:README|AUTHORS|NOTICE|LICEN[CS]E)(?:\.txt)?$/i;
const COMMENT = /^\s*(?:$|\/\/|\/\*|\*(?:\s|\/|$)|#+(?:\s|$)|--\s|<!--|""")/;
/** In these, indentation is meaning. */
const INDENTED = /\.(?:py|ya?ml)$/i;

/** Where dependencies are declared. Elsewhere `x>=1.5` is no version. */
const MANIFEST =
  /\.(?:json|toml|ya?ml|txt|mod|gradle|kts|xml|\w*proj|props|cfg|ini|in)$|(?:^|\/)(?:Dockerfile[^/]*|Gemfile|setup\.py)$/i;

const VERSIONS_ANYWHERE = [
  String.raw`(?<![\w.])v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?(?![\w.]*\d)`, // 1.2.3, but not an IP address
  String.raw`(?<=^[\W_]{0,20}version[\W_]{1,8})\d[\w.-]*`,
];
const VERSIONS_IN_MANIFESTS = [
  String.raw`(?<=[\^~@]|[\w"'][=>~]=)v?\d+(?:\.\d+)?(?![\w.])`, // ^1.2, checkout@v4, django>=5.0
  String.raw`(?<=@)[\da-f]{40}\b`,
  String.raw`(?<=^go |^toolchain go)\d[\d.]*`,
  String.raw`(?<=^\s{0,20}(?:FROM|image:) \S{1,100}:)\d[\w.-]*`,
];
const VERSION = new RegExp(VERSIONS_ANYWHERE.join('|'), 'gi');
const DECLARED_VERSION = new RegExp([...VERSIONS_ANYWHERE, ...VERSIONS_IN_MANIFESTS].join('|'), 'gi');

export const isDocument = (path: string): boolean => formatOf(path) !== undefined || NOTICE_FILE.test(path);

/** @param isKnown Whether the records use a word. Then it is no misspelling, however like another word it looks. */
export function editsOf({ path, lines }: ChangedFile, isKnown: (word: string) => boolean): Edit[] {
  const runs: DiffLine[][] = [];
  for (const [at, line] of lines.entries()) {
    if (line.sign === ' ') continue;
    if ((lines[at - 1]?.sign ?? ' ') === ' ') runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs.map((run) => ({ kind: kindOf(path, run, isKnown), lines: run }));
}

function kindOf(path: string, lines: readonly DiffLine[], isKnown: (word: string) => boolean): Edit['kind'] {
  const side = (sign: string): string =>
    lines.flatMap((line) => (line.sign === sign && line.text.trim() ? line.text.trimEnd() : [])).join('\n');
  const [before, after] = [side('-'), side('+')];
  const version = MANIFEST.test(path) || isDocument(path) ? DECLARED_VERSION : VERSION;
  const isVersionOnly = withoutVersions(before, version) === withoutVersions(after, version);
  if (isDocument(path) || lines.every(({ text }) => COMMENT.test(text))) {
    const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    if (alike(words(before), words(after), isOneTypoApart)) return 'cosmetic';
    return isVersionOnly ? 'version' : 'prose';
  }
  const token = INDENTED.test(path) ? /^[ \t]+|\p{Lu}?\p{Ll}+|\S/gmu : /\p{Lu}?\p{Ll}+|\S/gu;
  // In code one letter can be the whole point, as in `http` for `https` or `async` for `sync`.
  const isTypo = (wrong: string, right: string): boolean =>
    wrong[0] === right[0] &&
    !wrong.startsWith(right) &&
    !right.startsWith(wrong) &&
    isOneTypoApart(wrong, right) &&
    !isKnown(wrong);
  if (alike(before.match(token) ?? [], after.match(token) ?? [], isTypo)) return 'cosmetic';
  return isVersionOnly ? 'version' : 'code';
}

/** Go adds and drops the packages that it marks as indirect whenever a version changes. */
const withoutVersions = (text: string, version: RegExp): string =>
  text
    .split('\n')
    .filter((line) => line && !line.endsWith('// indirect'))
    .map((line) => line.replace(version, ''))
    .join('\n');

const alike = (a: readonly string[], b: readonly string[], same: (a: string, b: string) => boolean): boolean =>
  a.length === b.length && a.every((word, at) => word === b[at] || same(word, b[at] ?? ''));

/** Whether two words differ by a letter that is added, missing or wrong, or by two that are swapped. */
function isOneTypoApart(a: string, b: string): boolean {
  if (!/^\p{L}{2,}$/u.test(a) || !/^\p{L}{2,}$/u.test(b)) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [restA, restB] = [a.slice(at), b.slice(at)];
  if (restA.slice(1) === restB || restA === restB.slice(1)) return true;
  if (restA.slice(1) === restB.slice(1)) return a.length > 3;
  return restA[0] === restB[1] && restA[1] === restB[0] && restA.slice(2) === restB.slice(2);
}

/** Each package or image that an edit moves to another major version, with the one that it had before. */
export function majorVersionsLeft({ lines }: Edit): { name: string; major: string }[] {
  const on = (sign: string): { name: string; major: string }[] =>
    lines
      .filter((line) => line.sign === sign)
      .flatMap(({ text }) =>
        [...text.matchAll(DECLARED_VERSION)].map(({ 0: version, index }) => ({
          name: /(\w+)\W*$/.exec(text.slice(Math.max(0, index - 60), index))?.[1] ?? '',
          major: /(?:0\.)?\d+/.exec(version)?.[0] ?? '',
        })),
      );
  const kept = new Set(on('+').map(({ name, major }) => `${name} ${major}`));
  return on('-').filter(({ name, major }) => name && !/version/i.test(name) && !kept.has(`${name} ${major}`));
}
