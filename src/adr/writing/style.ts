import type { StockStyle } from '../../domain/decisions/planned-adr';
import type { Folder } from '../../engine/ports/folder';
import { isWithin, parentOf } from '../../util/paths';
import { readFiles } from '../document/file';
import { formatOf } from '../document/markup';
import { bodySections, outlineOf, type Outline } from '../document/outline';
import { syntaxOf } from '../document/syntax';
import { writesNoStatus, type AdrCollection } from '../reading/find';
import { nameOf } from '../reading/name';
import { adrFolderIn } from '../reading/recognise';
import type { Series } from './naming';

/** What a new record is modelled on. */
export interface Style {
  /** Gives the metadata and the sections: the folder's template, or else one of the latest records. */
  readonly example: Outline;
  /** The folder's own templates, which a draft may have been copied from. */
  readonly templates: readonly Outline[];
  /** False for a team whose records have none. */
  readonly hasStatus: boolean;
  /** The latest records, newest first. They show how a title, a date and a status are really written. */
  readonly latest: readonly Outline[];
}

const LATEST = 4;
const MOST_TEMPLATES = 6;

const STOCK: Readonly<Record<StockStyle, readonly string[]>> = {
  nygard: ['# NUMBER. TITLE', 'Date: DATE', '## Status', '## Context', '## Decision', '## Consequences'],
  madr: [
    '---\nstatus: proposed\ndate: DATE\n---',
    '# TITLE',
    '## Context and Problem Statement',
    '## Decision Drivers',
    '## Considered Options',
    '## Decision Outcome',
    '### Consequences',
    '### Confirmation',
    '## Pros and Cons of the Options',
    '## More Information',
  ],
};

/** A stock template in the format of `path`. Only Markdown has front matter. */
function stockTemplate(style: StockStyle, path: string): Outline {
  const syntax = syntaxOf(outlineOf(path, ''));
  const lines = STOCK[style].flatMap((block) => {
    if (block.startsWith('---') && formatOf(path) !== 'markdown') return [];
    const [, marks, heading = ''] = /^(#+) (.*)/.exec(block) ?? [];
    return [...(marks ? syntax.heading(marks.length, heading) : [block]), ''];
  });
  return outlineOf(path, lines.join('\n'));
}

/** The style for a new record at `path`. Only documents in that path's format can be followed. */
export async function styleFor(
  folder: Folder,
  collection: AdrCollection,
  series: Series,
  path: string,
  stock: StockStyle,
  draft?: string,
): Promise<Style> {
  const format = formatOf(path);
  const read = async (paths: readonly string[]): Promise<Outline[]> =>
    (await readFiles(folder, paths, { saved: true })).map((file) => outlineOf(file.path, file.text));
  const { prefix, id } = nameOf(path);
  const others = series.records.filter((record) => record.path !== path && record.path !== draft);
  const hasStatus = !writesNoStatus(others);
  const records = others
    .filter((record) => formatOf(record.path) === format && (hasStatus || record.status === 'unknown'))
    .map((record) => record.path);
  const alike = records.filter((other) => nameOf(other).prefix === prefix && !nameOf(other).id === !id);
  const latest = await read((alike.length > 0 ? alike : records).slice(-LATEST).reverse());

  const adrFolder = adrFolderIn(path) ?? series.directory;
  const distance = (template: string): number => (parentOf(template) === series.directory ? 0 : 1000) + template.length;
  const templates = collection.templates.filter(
    (other) => formatOf(other) === format && (isWithin(other, adrFolder) || latest.length === 0),
  );
  const own = await read(templates.sort((a, b) => distance(a) - distance(b)).slice(0, MOST_TEMPLATES));
  const example = own[0] ?? mostTypical(latest) ?? stockTemplate(stock, path);
  return { example, templates: own, hasStatus, latest };
}

/** The newest record whose sections and headings the others share most. One odd record does not set the style. */
function mostTypical(latest: readonly Outline[]): Outline | undefined {
  const parts = latest.map((outline) => {
    const sections = bodySections(outline).filter(({ topic }) => topic);
    return new Set(sections.flatMap(({ topic, heading }) => [topic, `headed ${heading}`]));
  });
  const isUsual = (part: string | undefined): boolean =>
    parts.filter((other) => other.has(part)).length >= latest.length / 2;
  const scores = parts.map((own) => [...own].filter(isUsual).length);
  const best = Math.max(...scores);
  return best > 0 ? latest[scores.indexOf(best)] : undefined;
}
