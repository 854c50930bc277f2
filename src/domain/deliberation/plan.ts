import type { CastMember } from '../journal/events';
import type { Amendment, Field } from './brief';

/** What a run would take if it went one way. */
export interface Forecast {
  /** For the calls to models that have a price. Undefined if none has. */
  readonly usd?: number;
  readonly calls: number;
  /** The part that `usd` leaves out. */
  readonly unpriced: { readonly steps: number; readonly calls: number; readonly tokens: number };
  /** Undefined while a model's speed is unknown. */
  readonly seconds?: number;
}

export interface Estimate {
  readonly likely: Forecast;
  /** With every optional phase, every lookup and long replies, but no failed call. */
  readonly most: Forecast;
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

export type AmendmentPrices = Readonly<Partial<Record<Amendment['kind'], Estimate>>>;
