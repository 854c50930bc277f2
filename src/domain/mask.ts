import type { Source } from './source';

/** A value that the gate takes for a secret. It is shown to the user, and never journalled or sent. */
export interface Mask extends Source {
  readonly line: number;
  /** The end of what stands before it on its line, itself masked. */
  readonly before: string;
  readonly value: string;
  /** The user says that it is no secret, so it is sent as it is. */
  readonly lifted: boolean;
}
