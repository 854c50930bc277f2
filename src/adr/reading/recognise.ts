import { formatOf, isPlaceholder } from '../document/markup';
import type { Outline } from '../document/outline';
import type { SectionTopic } from '../language/languages';
import { nameOf, RECORD_PREFIX, type Name } from './name';
import { yStatementAt } from './options';
import type { AdrRecord } from './record';

const ADR_FOLDER_NAME =
  /(?:^|[-_ .])(?:m?adrs?|adl|decisions|decision[-_ ]?(?:records?|logs?)|entscheidungen|d[eé]cisions|decisiones|decisoes|beslutninger)(?:$|[-_ .])|^decision$|[a-z]decision(?:s|records?)$/i;

/** Folders whose records are someone else's, or only there to be tested on. */
const FOREIGN =
  /^(?:node_modules|vendor|third[-_]party|(?:.*[-_])?tests?|__tests__|(?:__)?fixtures?(?:__)?|testdata|examples)$/i;

const TEMPLATE_WORD =
  /^(?:templates?|tmpl|tpl|skeleton|boilerplate|vorlage|modele|modèle|gabarit|plantilla|modelo|mal|sjabloon|example|sample|blank|empty)$/;
const FILLER =
  /^(?:m?adrs?|architectur(?:e|al)|decisions?|records?|short|long|full|minimal|bare|simple|light|new|my|title|nygard|[xny]+|y+m+d+|mm|dd|\d+|md|v\d|en|de|fr|ja|zh|)$/;
const GUIDE_WORD =
  /^(?:readme|index|toc|summary|sidebar|overview|contents|list|log|about|intro|introduction|process|guide|guidelines?|contributing|changelog|glossary|howto|prompt|agents|claude|license|faq|conventions|workflow|usage|instructions|registry|register|status|graph)$/;

const wordsIn = (text: string): string[] => text.toLowerCase().split(/[^\p{L}\d]+/u);

/** Whether the words are of a kind, with nothing beside them that a real title would have. */
function isOnly(kind: RegExp, text: string): boolean {
  const words = wordsIn(text);
  return words.some((word) => kind.test(word)) && words.every((word) => kind.test(word) || FILLER.test(word));
}

/** The outermost folder on a path that is named like an ADR folder. */
export function adrFolderIn(path: string): string | undefined {
  const folders = path.split('/').slice(0, -1);
  const at = folders.findIndex((folder) => ADR_FOLDER_NAME.test(folder));
  return at < 0 ? undefined : folders.slice(0, at + 1).join('/');
}

export const isForeign = (directory: string): boolean => directory.split('/').some((folder) => FOREIGN.test(folder));

/** `0007-use-a-jinja-template.md` is a record; `0000-template.md` and `adr-short-template.md` are not. */
function isTemplateName({ directory, prefix, id, number, slug }: Name): boolean {
  if (isOnly(TEMPLATE_WORD, slug) || /(?:^|\/)[_.]?templates?$/i.test(directory)) return true;
  const unnumbered = !id || number === 0;
  return unnumbered && (/(?:^|[^a-z])template$/i.test(slug) || /^(?:adr[-_]?)?(?:n{3,}|y{4})/i.test(prefix + slug));
}

/** What a file is, by its own name and text. `inAdrFolder`: it stands where records are kept. */
export function kindOf(
  record: AdrRecord,
  outline: Outline,
  inAdrFolder = adrFolderIn(record.path) !== undefined,
): 'record' | 'template' | 'other' {
  const name = nameOf(record.path);
  if (!formatOf(record.path)) return 'other';
  const { decides, count } = recordParts(record, outline);
  const hasNumber = name.id !== '' && name.number !== 0;
  const isBlank = !hasNumber && (isOnly(TEMPLATE_WORD, record.title) || isPlaceholder(record.title));
  if (isTemplateName(name) || isBlank) return count >= 2 ? 'template' : 'other';
  if (/(?:^|\/)examples?$/i.test(name.directory)) return 'other';

  const isWhole = decides && count >= 3 && record.status !== 'unknown';
  if (!hasNumber && isOnly(GUIDE_WORD, name.slug)) {
    // A README is a record when it is a whole one, in a folder of its own inside the ADR folder.
    const isOwnPage = /^(?:readme|index)$/i.test(name.slug)
      ? adrFolderIn(name.directory) !== undefined
      : name.id !== '';
    return isWhole && isOwnPage ? 'record' : 'other';
  }
  if (name.id) return inAdrFolder || RECORD_PREFIX.test(name.prefix) || (decides && count >= 2) ? 'record' : 'other';
  const isGuide =
    wordsIn(name.slug).some((word) => GUIDE_WORD.test(word)) || /^(?:how|what|writing)[-_ ]/i.test(name.slug);
  if (isGuide) return isWhole ? 'record' : 'other';
  const isEnough = inAdrFolder || name.prefix ? decides || count >= 2 : decides && count >= 3;
  return isEnough ? 'record' : 'other';
}

/** How many parts of a record a document has, and whether it says in so many words that it decides something. */
function recordParts(record: AdrRecord, outline: Outline): { decides: boolean; count: number } {
  const { status, statusFile, options } = record;
  const { sections } = outline;
  const has = (...topics: SectionTopic[]): boolean => sections.some(({ topic }) => topic && topics.includes(topic));
  const isYStatement = yStatementAt(outline) >= 0 && outline.prose.some((line) => /in the context of/i.test(line));
  // "Proposal" and "How" do for a Decision section within a record, but any RFC or tutorial has them too.
  const hasDecision = sections.some(
    ({ topic, heading }) =>
      topic === 'decision' && !/^(?!.*\bdecis)\W*(?:solution|how|outcome|propos|re)/i.test(heading),
  );
  const isLabelled = /^\W*(?:ADR\W{0,3}\d|(?:ADR|[a-z ]*decision record)\s*[:–—-])/i.test(sections[0]?.heading ?? '');
  const parts = [
    status !== 'unknown',
    has('context') || isYStatement,
    has('decision') || isYStatement,
    options.length > 0 || has('consequences', 'rationale'),
  ];
  // A proposal whose status is tracked in a file of its own is up for a decision.
  const isTracked = statusFile !== undefined && has('decision');
  return { decides: hasDecision || isLabelled || isYStatement || isTracked, count: parts.filter(Boolean).length };
}
