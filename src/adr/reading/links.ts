import { uniqBy } from 'es-toolkit';
import { follow, parentOf, pathBetween, tidyPath } from '../../util/paths';
import { fieldItems, type MetadataField } from '../document/fields';
import { BULLET, formatOf, LONGEST_PHRASE, plain, type Format } from '../document/markup';
import type { Outline } from '../document/outline';
import { fromUrl } from '../document/syntax';
import type { SectionTopic } from '../language/languages';
import { holdsInPart, relationWords, saysInPart, topicOfLabel, type Relation } from '../language/vocabulary';
import { nameOf } from './name';

/** A reference from one record to another. */
export interface AdrLink {
  readonly kind: Relation | 'related';
  /** Where it leads, which may not exist. `findAdrs` fills it in for a number that one record has. */
  readonly path?: string;
  /** Set when the record is named by number alone, as in "ADR-7". */
  readonly number?: number;
  /** Only part of the older record is superseded. */
  readonly inPart: boolean;
  /** From 0. */
  readonly line: number;
}

/** Each pattern first skips escapes and code spans, so that a link in a model's words, which we escape, never counts. */
const LINKS: Readonly<Record<Format, RegExp>> = {
  markdown: /\\.|`[^`]*`|\[(?:\\.|[^\]\\])*\]\((?:<([^>]+)>|([^)\s]+))(?: "[^"]*")?\)/g,
  asciidoc: /(?:xref|link):([^[\s]+)\[[^\]]*\]|\[[^\]]*\]\(([^)\s]+)\)/g,
  rst: /\\.|``.*?``|`(?:\\.|[^`<\\])*<([^<>]+)>`|:doc:`([^`<]+)`/g,
};
const MAY_REFER = /\]\(|xref:|link:|>`|:doc:|adr/i;
/** Unlike a citation in code, it takes no slash, or the path `docs/adr/0012-x.md` would count as a second link. */
const CITED_NUMBER = /(?<![\p{L}\d])ADR[-_ #]{0,2}(\d{1,6})(?![\d\p{L}]|-\d)/giu;
/** Where only a reference can stand, a number needs no "ADR" before it. */
const BARE_NUMBER = /^[\s"'#[]*(\d{1,6})(?![\d/]|[-.]\d)/;
const LONGEST_LINE = LONGEST_PHRASE * 4;

type Reference = Pick<AdrLink, 'path' | 'number'> & { readonly at: number };

/** The other records that one refers to. Only its metadata, or a line that opens with the word, can supersede. */
export function linksOf(outline: Outline, fields: readonly MetadataField[]): AdrLink[] {
  const { path } = outline;
  const stating = fields.filter(({ topic }) => topic === 'status' || asRelation(topic));
  const inMetadata = stating.flatMap((field) =>
    fieldItems(outline, field).flatMap((text) => linksIn(outline, text, field)),
  );
  const inText = outline.prose.flatMap((text, line) =>
    MAY_REFER.test(text) && !stating.some((field) => field.line === line)
      ? linksIn(outline, text.slice(0, LONGEST_LINE), { line, topic: openingRelation(text) })
      : [],
  );
  const { number } = nameOf(path);
  const others = [...inMetadata, ...inText].filter((link) => (link.path ? link.path !== path : link.number !== number));
  return withoutRepeats(others);
}

export function withoutRepeats(links: readonly AdrLink[]): AdrLink[] {
  const target = (link: AdrLink): string => String(link.path ?? link.number);
  const stated = new Set(links.filter(({ kind }) => kind !== 'related').map(target));
  const kept = links.filter((link) => link.kind !== 'related' || !stated.has(target(link)));
  return uniqBy(kept, (link) => `${link.kind} ${target(link)}`);
}

const asRelation = (topic: SectionTopic | undefined): Relation | undefined =>
  topic === 'supersedes' || topic === 'supersededBy' ? topic : undefined;

/** The relation that a line such as "Supersedes [ADR 3](…)" opens with. */
function openingRelation(line: string): Relation | undefined {
  const label = /^([^[`<]{1,40}?)(?:\[|xref:|link:|:doc:|`)/.exec(line.replace(BULLET, '').replace(/^> */, ''))?.[1];
  return label === undefined ? undefined : asRelation(topicOfLabel(plain(label)));
}

function linksIn(outline: Outline, text: string, { topic, line }: Pick<MetadataField, 'topic' | 'line'>): AdrLink[] {
  const references: Reference[] = [];
  const words = text.replace(LINKS[outline.format], (match, first?: string, second?: string, at = 0) => {
    const target = first ?? second;
    const path = target === undefined ? undefined : targetPath(outline, target);
    if (path) references.push({ path, at: at as number });
    return target === undefined ? match : ' '.repeat(match.length);
  });
  for (const { 1: digits, index } of words.matchAll(CITED_NUMBER)) {
    references.push({ number: Number(digits), at: index });
  }

  const labelled = asRelation(topic);
  const relations = topic === undefined ? [] : relationWords(words);
  if (references.length === 0 && (labelled || relations.length > 0)) {
    const at = relations.at(-1)?.to ?? 0;
    const file = /^[\s"':]*([^\s"']+)/.exec(words.slice(at))?.[1] ?? '';
    const digits = BARE_NUMBER.exec(words.slice(at).replace(/^[\s*_:]+/, ''))?.[1];
    if (formatOf(file)) references.push({ path: targetPath(outline, file), at });
    else if (digits) references.push({ number: Number(digits), at });
  }
  return references.map(({ at, ...target }) => {
    const word = relations.findLast(({ from: start }) => start < at);
    const kind = word?.relation ?? labelled ?? 'related';
    const inPart = word ? word.hasSubject || holdsInPart(words, word, relations) : !!labelled && saysInPart(words);
    return { kind, ...target, inPart, line };
  });
}

function targetPath({ path: from, format }: Outline, target: string): string | undefined {
  const file = fromUrl(target.replace(/#.*/, ''));
  const path = file && follow(parentOf(from), format === 'rst' && !formatOf(file) ? `${file}.rst` : file);
  return path && formatOf(path) ? path : undefined;
}

// A record above the workspace folder reaches one inside it by way of the folder's path in the repository, `prefix`.

/** What a link in the file `from` needs to reach `to`. */
export const linkTarget = (from: string, to: string, prefix: string): string =>
  pathBetween(tidyPath(prefix + from), tidyPath(prefix + to));

/** A link's path as the folder lists it: `docs/a.md` for `../api/docs/a.md`, if the folder is `api`. */
export function listedPath(path: string, prefix: string): string {
  const fromTop = tidyPath(prefix + path);
  return fromTop.startsWith(prefix) ? fromTop.slice(prefix.length) : path;
}
