import { findAdrs, type AdrCollection } from '../adr/reading/find';
import { nextPath, seriesFor, type NewRecord } from '../adr/writing/naming';
import type { Folder } from '../engine/ports/folder';

export interface AdrListing extends Pick<AdrCollection, 'records' | 'unreadable'> {
  /** The path that the next record would get. */
  readonly next: string | null;
}

export async function listAdrs(folder: Folder, next?: NewRecord): Promise<AdrListing> {
  const collection = await findAdrs(folder);
  const { records, unreadable } = collection;
  return { records, unreadable, next: next ? nextPath(collection, seriesFor(collection), next) : null };
}
