import { citationsIn, labelOf, type AdrCitation } from '../../adr/citations';
import type { AdrRecord } from '../../adr/reading/record';
import type { Folder } from '../../engine/ports/folder';
import { DecisionIndex } from '../../evidence/decisions/decision-index';

type CitedRecord = AdrRecord & { readonly label: string };

/** A citation with what it leads to. It has no record if it cites one that does not exist. */
export interface ResolvedCitation extends AdrCitation {
  readonly records: readonly (CitedRecord & { readonly successors: readonly CitedRecord[] })[];
}

export type CitationReader = (path: string, text: string) => ResolvedCitation[];

const cited = (record: AdrRecord): CitedRecord => ({ ...record, label: labelOf(record) });

/** Reads the citations in any text against the folder's records as they are now. */
export async function citationReader(folder: Folder): Promise<CitationReader> {
  const { citations } = await DecisionIndex.of(folder);
  return (path, text) =>
    citationsIn(text).flatMap((citation): ResolvedCitation | [] => {
      const found = citations.resolve(citation, path);
      const citesItself = found.some((record) => record.path === path);
      if (citesItself || (found.length === 0 && !citations.isMissing(citation))) return [];
      const records = found.map((record) => ({
        ...cited(record),
        successors: citations.successorsOf(record).map(cited),
      }));
      return { ...citation, records };
    });
}
