import { isTestMaterial } from '../domain/file-kinds';

const MOST_DOCUMENTS = 12;

const PROSE = String.raw`\.(?:mdx?|markdown|txt|rst|adoc)$`;
const named = (name: string): RegExp => new RegExp(String.raw`(?:^|[/_. -])(?:${name})(?:[/_. -][^/]*)?${PROSE}`, 'i');

interface DocumentKind {
  readonly label: string;
  readonly pattern: RegExp;
  /** It speaks for the whole project wherever it lies. The others speak for their own folder. */
  readonly projectWide?: boolean;
}

/** The documents that say what a project is for and how it is built, the most telling first. */
const KINDS: readonly DocumentKind[] = [
  {
    label: 'PRD',
    pattern: named('prds?|(?:product|business)[_ -]requirements?|requirements(?!.*txt$)'),
    projectWide: true,
  },
  {
    label: 'tech spec',
    pattern: named('specs?|specifications?|techspec|tech(?:nical)?[_ -]design|architecture'),
    projectWide: true,
  },
  { label: 'user stories', pattern: named('(?:user[_ -]?)?stories'), projectWide: true },
  { label: 'project guidance', pattern: /(?:^|\/)(?:context|pilot|guidelines|claude|agents)\.md$/i },
  { label: 'README', pattern: /(?:^|\/)readme(?:\.(?:mdx?|markdown|txt|rst|adoc))?$/i },
  {
    label: 'package manifest',
    pattern:
      /(?:^|\/)(?:package\.json|deno\.jsonc?|pyproject\.toml|requirements\.txt|cargo\.toml|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|build\.sbt|gemfile|composer\.json|mix\.exs|pubspec\.yaml|package\.swift|[^/]+\.csproj)$/i,
  },
];

/** Clears nearly every file of a large workspace in one test. */
const ANY = new RegExp(
  String.raw`${PROSE}|\.(?:jsonc?|toml|mod|xml|gradle|kts|sbt|exs|yaml|swift|csproj)$|(?:readme|gemfile)$`,
  'i',
);

export function documentKind(path: string): DocumentKind | undefined {
  return ANY.test(path) ? KINDS.find(({ pattern }) => pattern.test(path)) : undefined;
}

/**
 * The best of each kind comes before the second best of any, so that ten specs do not push out the README.
 * @param chosen The folders above these files speak too, as a package of a monorepo does.
 */
export function projectDocuments(bestFirst: readonly string[], chosen: readonly string[]): string[] {
  const isNear = (path: string): boolean =>
    /^(?:docs?\/|\.claude\/|\.github\/)?[^/]+$/i.test(path) ||
    chosen.some((own) => own.startsWith(path.slice(0, path.lastIndexOf('/') + 1)));
  const kinds = bestFirst.map(documentKind);
  const byKind = KINDS.map((kind) =>
    bestFirst.filter((path, at) => kinds[at] === kind && ((kind.projectWide && !isTestMaterial(path)) || isNear(path))),
  );
  const turns = Array.from({ length: MOST_DOCUMENTS }, (_, turn) => byKind.flatMap((each) => each[turn] ?? []));
  return turns.flat().slice(0, MOST_DOCUMENTS);
}

/** The labels of the project-wide kinds that none of these paths is. */
export function missingDocuments(paths: readonly string[]): string[] {
  const found = paths.map(documentKind);
  return KINDS.filter((kind) => kind.projectWide && !found.includes(kind)).map(({ label }) => label);
}
