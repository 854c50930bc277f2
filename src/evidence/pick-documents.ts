import { isTestMaterial, PROSE_EXTENSION } from '../domain/sources/file-kinds';
import { eachPaced } from '../util/pace';
import { capitalised } from '../util/text';
import { estimateTokens } from '../util/tokens';
import type { Found } from './budget';
import { reasonFor } from './pick-code';
import { allowanceAt, type Picker } from './picker';

const MOST_DOCUMENTS = 12;
const RELEVANT_DOCUMENTS = 4;
/** A PRD, a spec or a guidance file says what is wanted, so it needs less to count as relevant. */
const PROJECT_DOCUMENT_WEIGHT = 1.4;
const TOKENS_OF_BEST = 900;
/** A project document no longer than this is sent whatever the question: it may hold a constraint in other words. */
const SHORT = 450;

const named = (name: string): RegExp =>
  new RegExp(String.raw`(?:^|[/_. -])(?:${name})(?:[/_. -][^/]*)?${PROSE_EXTENSION}$`, 'i');

interface DocumentKind {
  readonly label: string;
  readonly pattern: RegExp;
  /** It applies to the whole project wherever it is. The other kinds apply only to their own folder. */
  readonly projectWide?: boolean;
  /** Some of it is sent whatever its length, since it says what the project is. */
  readonly always?: boolean;
}

interface ProjectDocument {
  readonly path: string;
  readonly kind: DocumentKind;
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
  { label: 'README', always: true, pattern: new RegExp(`(?:^|/)readme(?:${PROSE_EXTENSION})?$`, 'i') },
  {
    label: 'package manifest',
    always: true,
    pattern:
      /(?:^|\/)(?:package\.json|deno\.jsonc?|pyproject\.toml|requirements\.txt|cargo\.toml|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|build\.sbt|gemfile|composer\.json|mix\.exs|pubspec\.yaml|package\.swift|[^/]+\.csproj)$/i,
  },
];

/** Every path that one of the `KINDS` can match. It rules out nearly all of a large workspace in one test. */
const ANY = new RegExp(
  String.raw`${PROSE_EXTENSION}$|\.(?:jsonc?|toml|mod|xml|gradle|kts|sbt|exs|yaml|swift|csproj)$|(?:readme|gemfile)$`,
  'i',
);

/**
 * The sections of documents that bear on the question, and a little of those that say what the project is.
 * `missing` names the kinds of document that the workspace lacks.
 */
export async function pickDocuments(
  picker: Picker,
  adrPaths: ReadonlySet<string>,
): Promise<{ found: Found[]; missing: string[] }> {
  const { types, signals } = picker.ranking;
  const textScore = (path: string): number => signals.text.get(path) ?? 0;
  const known: ProjectDocument[] = [];
  await eachPaced(types, ([path, type]) => {
    const kind = type !== 'noise' && ANY.test(path) && KINDS.find(({ pattern }) => pattern.test(path));
    if (kind && !adrPaths.has(path)) known.push({ path, kind });
  });
  known.sort((a, b) => textScore(b.path) - textScore(a.path));
  const project = new Map(projectDocuments(known, picker.chosen).map(({ path, kind }) => [path, kind]));
  const isProse = (path: string): boolean => types.get(path) === 'prose' && !adrPaths.has(path);
  const scoreOf = (path: string): number => textScore(path) * (project.has(path) ? PROJECT_DOCUMENT_WEIGHT : 1);
  const floor = await picker.proseFloor();
  const relevant = [...new Set([...project.keys(), ...(await picker.best(signals.text, RELEVANT_DOCUMENTS, isProse))])]
    .filter((path) => isProse(path) && scoreOf(path) > floor)
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .slice(0, RELEVANT_DOCUMENTS);

  const found: Found[] = [];
  for (const path of new Set([...relevant, ...project.keys()])) {
    const file = await picker.open(path);
    const kind = project.get(path);
    const rank = relevant.indexOf(path);
    if (!file || (rank < 0 && !kind?.always && estimateTokens(file.text) > SHORT)) continue;
    const reason = kind ? capitalised(kind.label) : reasonFor(file, picker.ranking);
    if (reason) found.push(picker.take(file, 'document', reason, rank < 0 ? SHORT : allowanceAt(rank, TOKENS_OF_BEST)));
  }
  const missing = KINDS.filter((kind) => kind.projectWide && ![...project.values()].includes(kind));
  return { found, missing: missing.map(({ label }) => label) };
}

/**
 * The best of each kind comes before the second best of any, so that ten specs do not push out the README.
 * @param chosen Documents in the folders above these files count too, such as the README of their package.
 */
function projectDocuments(bestFirst: readonly ProjectDocument[], chosen: readonly string[]): ProjectDocument[] {
  const isNear = (path: string): boolean =>
    /^(?:docs?\/|\.claude\/|\.github\/)?[^/]+$/i.test(path) ||
    chosen.some((own) => own.startsWith(path.slice(0, path.lastIndexOf('/') + 1)));
  const applying = bestFirst.filter(({ path, kind }) => (kind.projectWide && !isTestMaterial(path)) || isNear(path));
  const byKind = KINDS.map((kind) => applying.filter((document) => document.kind === kind));
  const turns = Array.from({ length: MOST_DOCUMENTS }, (_, turn) => byKind.flatMap((each) => each[turn] ?? []));
  return turns.flat().slice(0, MOST_DOCUMENTS);
}
