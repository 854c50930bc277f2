import type { Folder } from '../../engine/ports/folder';
import { isWithin, parentOf } from '../../util/paths';
import { formatOf } from '../document/markup';
import { bodySections, outlineOf, type Outline } from '../document/outline';
import { syntaxOf } from '../document/syntax';
import { writesNoStatus, type AdrCollection } from '../reading/find';
import { nameOf } from '../reading/name';
import { adrFolderIn } from '../reading/recognise';
import type { Series } from './naming';

export type StockStyle = 'nygard' | 'madr';

export interface Sample {
  readonly path: string;
  readonly outline: Outline;
}

/** What a new record is modelled on. */
export interface Style {
  /** Gives the metadata and the sections: the folder's template, or else one of the latest records. */
  readonly model: Sample;
  /** The folder's own templates, which a draft may have been copied from. */
  readonly templates: readonly Outline[];
  /** False for a team whose records have none. */
  readonly hasStatus: boolean;
  /** The latest records, newest first. They show how a title, a date and a status are really written. */
  readonly latest: readonly Sample[];
}

const LATEST = 4;
const MOST_TEMPLATES = 6;

const STOCK: Readonly<
  Record<StockStyle, { head: string[]; title: string; lines: string[]; sections: [number, string][] }>
> = {
  nygard: {
    head: [],
    title: 'NUMBER. TITLE',
    lines: ['Date: DATE', ''],
    sections: [
      [2, 'Status'],
      [2, 'Context'],
      [2, 'Decision'],
      [2, 'Consequences'],
    ],
  },
  madr: {
    head: ['---', 'status: proposed', 'date: DATE', '---', ''],
    title: 'TITLE',
    lines: [],
    sections: [
      [2, 'Context and Problem Statement'],
      [2, 'Decision Drivers'],
      [2, 'Considered Options'],
      [2, 'Decision Outcome'],
      [3, 'Consequences'],
      [3, 'Confirmation'],
      [2, 'Pros and Cons of the Options'],
      [2, 'More Information'],
    ],
  },
};

function stockTemplate(style: StockStyle, path: string): Sample {
  const { head, title, lines, sections } = STOCK[style];
  const syntax = syntaxOf(outlineOf(path, ''));
  const body = sections.flatMap(([level, text]) => [...syntax.heading(level, text), '']);
  const text = [
    ...(formatOf(path) === 'markdown' ? head : []),
    ...syntax.heading(1, title),
    '',
    ...lines,
    ...body,
  ].join('\n');
  return { path: 'template', outline: outlineOf(path, text) };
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
  const samples = async (paths: readonly string[]): Promise<Sample[]> => {
    const read = paths.map(async (other) => {
      const file = await folder.read(other, { saved: true });
      return 'text' in file ? [{ path: other, outline: outlineOf(other, file.text) }] : [];
    });
    return (await Promise.all(read)).flat();
  };
  const { prefix, id } = nameOf(path);
  const others = series.records.filter((record) => record.path !== path && record.path !== draft);
  const hasStatus = !writesNoStatus(others);
  const records = others
    .filter((record) => formatOf(record.path) === format && (hasStatus || record.status === 'unknown'))
    .map((record) => record.path);
  const alike = records.filter((other) => nameOf(other).prefix === prefix && !nameOf(other).id === !id);
  const latest = await samples((alike.length > 0 ? alike : records).slice(-LATEST).reverse());

  const adrFolder = adrFolderIn(path) ?? series.directory;
  const distance = (template: string): number => (parentOf(template) === series.directory ? 0 : 1000) + template.length;
  const templates = collection.templates.filter(
    (other) => formatOf(other) === format && (isWithin(other, adrFolder) || latest.length === 0),
  );
  const own = await samples(templates.sort((a, b) => distance(a) - distance(b)).slice(0, MOST_TEMPLATES));
  const model = own[0] ?? mostTypical(latest) ?? stockTemplate(stock, path);
  return { model, templates: own.map(({ outline }) => outline), hasStatus, latest };
}

/** The newest record whose sections and headings the others share most. One odd record does not set the style. */
function mostTypical(latest: readonly Sample[]): Sample | undefined {
  const parts = latest.map(({ outline }) => {
    const sections = bodySections(outline).filter(({ topic }) => topic);
    return new Set(sections.flatMap(({ topic, heading }) => [topic, `headed ${heading}`]));
  });
  const isUsual = (part: string | undefined): boolean =>
    parts.filter((other) => other.has(part)).length >= latest.length / 2;
  const scores = parts.map((own) => [...own].filter(isUsual).length);
  const best = Math.max(...scores);
  return best > 0 ? latest[scores.indexOf(best)] : undefined;
}
