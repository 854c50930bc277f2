import { checkLength, InputError } from '../domain/fault';
import { FILE_BYTES, SELECTION_BYTES } from '../domain/settings';
import type { RecordPlaces } from '../domain/sources/file-kinds';

/** The ticks that the user changed, by item id or `RELATED_FILES`. */
export type Ticks = Readonly<Record<string, boolean>>;

/** What the user asked about and pointed to. Lines count from 1, and `to` is included. */
export interface ContextRequest {
  readonly question: string;
  readonly options?: readonly string[];
  /** `text` is the whole document, where that is not a file of the folder. */
  readonly selection?: { readonly path: string; readonly from: number; readonly to: number; readonly text?: string };
  readonly files?: readonly { readonly path: string; readonly from?: number; readonly to?: number }[];
  readonly pasted?: readonly string[];
  /** Rules in the format of `.gitignore`. What they match is closed to the context and to lookups. */
  readonly exclude?: readonly string[];
  /** Values that would be masked, and that the user says are no secrets. */
  readonly lifted?: readonly string[];
  readonly ticks?: Ticks;
  /** The ADR draft under deliberation. */
  readonly draft?: string;
  readonly settings?: RecordPlaces;
  readonly tokens: number;
}

const FILE_LIMIT = `${FILE_BYTES / 2 ** 20} MB`;
const SELECTION_LIMIT = `${SELECTION_BYTES / 1024} KB`;

/** Throws an `InputError` for whatever can be seen to pass a limit without reading a file. */
export function checkLimits({ question, selection, files = [], pasted = [] }: ContextRequest): void {
  checkLength('The question', question);
  if (selection?.text !== undefined && exceeds(selection.text, FILE_BYTES)) throw documentTooLarge(selection.path);
  if (pasted.some((source) => exceeds(source, FILE_BYTES))) {
    throw new InputError(`A pasted source is larger than ${FILE_LIMIT}. Paste only the part that matters.`);
  }
  for (const { path, from = 1, to = from } of [...files, ...(selection ? [selection] : [])]) {
    if (from < 1 || to < from) {
      throw new InputError(
        `Lines ${from} to ${to} of ${path} are not a range. Count from 1, and give the first line first.`,
      );
    }
  }
}

export function checkSelected(text: string): void {
  if (!exceeds(text, SELECTION_BYTES)) return;
  throw new InputError(`The selection is larger than ${SELECTION_LIMIT}. Select less, or add the file to the context.`);
}

/** The question is about the selection, so one that is too large is refused rather than left out. */
export const documentTooLarge = (path: string): InputError =>
  new InputError(
    `${path} is too large: a selection can be ${SELECTION_LIMIT}, in a file of up to ${FILE_LIMIT}. Ask a question instead, and paste the part that matters as a source.`,
  );

const exceeds = (text: string, bytes: number): boolean =>
  text.length > bytes || new TextEncoder().encode(text).length > bytes;
