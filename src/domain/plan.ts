import type { Field } from './brief';
import type { CastMember } from './events';

export interface Range {
  readonly low: number;
  readonly high: number;
}

export interface Estimate {
  /** Undefined where a model has no known price. */
  readonly usd?: Range;
  readonly calls: Range;
  readonly tokens: Range;
  readonly minutes: Range;
}

/** What starting a brief would mean. It is worked out again whenever the brief changes. */
export interface Plan {
  readonly cast: readonly CastMember[];
  readonly estimate: Estimate;
  /** The protocol's own choices, with their present values. */
  readonly fields: readonly Field[];
  /** Said beside Start, such as that the estimate reaches the cap. */
  readonly warnings: readonly string[];
  /** Why it cannot start, with a protocol that could take it as it is. */
  readonly obstacle?: { readonly message: string; readonly protocol?: string };
  /** The file that the run would write into the workspace, if any. */
  readonly writes?: string;
  readonly canSearchWeb: boolean;
}

/** A protocol as the user chooses it. */
export interface ProtocolChoice {
  readonly name: string;
  readonly title: string;
  /** When to use it, in a line. */
  readonly purpose: string;
  readonly comparesOptions: boolean;
  /** Whether framing's questions are put to the user. */
  readonly asksQuestions: boolean;
}
