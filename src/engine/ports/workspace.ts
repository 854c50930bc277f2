import type { Tool } from '../../domain/model-call';
import type { Lookup } from '../../domain/sources/context';

/** A folder as seen through the gate: read-only, without what must stay private, and with secrets masked. */
export interface Workspace {
  readonly name: string;
  /** Masks the secrets in typed or pasted text. */
  mask(text: string): Promise<string>;
  /** The whole file, masked, with LF line ends and no BOM; or why it is not to be had. */
  read(path: string): Promise<{ readonly text: string } | { readonly refused: string }>;
  readonly researchTools: readonly Tool[];
  /** Never throws: a bad call gets an error result. */
  research(tool: string, input: unknown): Promise<Lookup>;
}
