import { outlineOf } from '../adr/document/outline';
import { isDraft } from '../adr/reading/draft';
import { kindOf } from '../adr/reading/recognise';
import { recordOf, type AdrRecord } from '../adr/reading/record';
import { FILE_BYTES } from '../domain/settings';

/** Reads one document as an ADR, without looking at any other. Undefined if it is none. */
export function readAdr(path: string, text: string): (AdrRecord & { readonly isDraft: boolean }) | undefined {
  if (text.length > FILE_BYTES) return undefined;
  const outline = outlineOf(path, text);
  const record = recordOf(path, outline);
  return kindOf(record, outline) === 'record' ? { ...record, isDraft: isDraft(record, outline) } : undefined;
}
