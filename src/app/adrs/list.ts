import { outlineOf } from '../../adr/document/outline';
import { isDraft } from '../../adr/reading/draft';
import { findAdrs, type AdrCollection } from '../../adr/reading/find';
import { kindOf } from '../../adr/reading/recognise';
import { recordOf, type AdrRecord } from '../../adr/reading/record';
import { nextPath, seriesFor, type NewRecord } from '../../adr/writing/naming';
import { FILE_BYTES } from '../../domain/settings';
import type { Folder } from '../../engine/ports/folder';

export interface AdrListing extends Pick<AdrCollection, 'records' | 'unreadable'> {
  /** The path that the next record would get. */
  readonly next: string | null;
}

export async function listAdrs(folder: Folder, next?: NewRecord): Promise<AdrListing> {
  const collection = await findAdrs(folder);
  const { records, unreadable } = collection;
  return { records, unreadable, next: next ? nextPath(collection, seriesFor(collection), next) : null };
}

/** Reads one document as an ADR, without looking at any other. Undefined if it is none. */
export function readAdr(path: string, text: string): (AdrRecord & { readonly isDraft: boolean }) | undefined {
  if (text.length > FILE_BYTES) return undefined;
  const outline = outlineOf(path, text);
  const record = recordOf(outline);
  return kindOf(record, outline) === 'record' ? { ...record, isDraft: isDraft(record, outline) } : undefined;
}
