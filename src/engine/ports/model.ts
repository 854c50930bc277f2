import * as z from 'zod';
import type { Price, Tool, Turn, Usage } from '../../domain/model-call';

export const Tier = z.enum(['strong', 'middle', 'fast']);
export type Tier = z.infer<typeof Tier>;
export type JsonSchema = Record<string, unknown>;

/** What many calls share, byte for byte, so that a provider can cache it. */
export interface Prefix {
  readonly rules: string;
  /** Empty for a role that is kept from the workspace. */
  readonly context: string;
  readonly researchTools: readonly Tool[];
  readonly replyTools: readonly Tool[];
  /** False when only one call will use this prefix, so that a cache write would be money lost. */
  readonly reused: boolean;
  /** Its calls follow each other within minutes, so a cheaper, short-lived cache entry will do. */
  readonly briefly?: boolean;
  /** How many web searches a call may make, on a model that `searchesWeb`. */
  readonly webSearches?: number;
}

/** An earlier turn of the same step, and what the engine answered. */
export interface Exchange {
  readonly turn: Turn;
  /** One for each of the turn's calls. */
  readonly results: readonly { readonly id: string; readonly text: string; readonly isError: boolean }[];
  readonly reminder?: string;
}

export interface ModelRequest {
  readonly prefix: Prefix;
  readonly prompt: string;
  /** The tool to finish with. Its schema is this step's exact one, where the prefix has the general one. */
  readonly reply: Tool;
  /** Whether a research call would be served now. If not, an adapter that can force the reply should. */
  readonly mayResearch: boolean;
  readonly exchanges: readonly Exchange[];
  /** The most output tokens, thinking included. */
  readonly outputLimit: number;
}

export interface CallOptions {
  readonly signal: AbortSignal;
  /** Gets the reply's JSON so far, whole each time. */
  readonly onReply: (json: string) => void;
  /** Gets each sign of life, with the characters that the model has produced so far. */
  readonly onActivity?: (activity: {
    readonly doing: 'queued' | 'thinking' | 'writing';
    readonly characters: number;
  }) => void;
  /** How long earlier attempts waited in silence. It counts against this one's deadline. */
  readonly silentMs?: number;
}

export interface ModelLimits {
  /** Tokens of prompt and output together, where the provider says. */
  readonly window?: number;
  readonly output?: number;
}

export interface Model {
  readonly id: string;
  readonly provider: string;
  /** Of the server that gets its requests, where that is known. */
  readonly origin?: string;
  /** Whether it spends output tokens on thinking before it replies. */
  readonly thinks: boolean;
  readonly searchesWeb: boolean;
  /** Whether its server answers calls in turn, as local ones do. */
  readonly oneAtATime?: boolean;
  /** Its size, where the server tells it. A small model gets help with quoting. */
  readonly parameters?: number;
  /** For English and code, where it is known to differ from the usual rate. */
  readonly charactersPerToken?: number;
  /** USD by the provider's own billing rules, at `price` or else the list price. Undefined if it knows neither. */
  cost(usage: Usage, price?: Price): number | undefined;
  /** All the text that `call` would send, from an adapter that does not send the prefix's tools as they are. */
  promptOf?(request: ModelRequest): string;
  /** Checks that the model can be used, sending no workspace text. Throws a `Fault`. Success is remembered. */
  ready(signal: AbortSignal): Promise<ModelLimits>;
  /** Asks for one reply, and never retries a fault. Throws a `Fault`, of kind `stopped` when the signal aborts. */
  call(request: ModelRequest, options: CallOptions): Promise<{ turn: Turn; usage: Usage }>;
}

/** `judge` takes the roles that judge, so that the judge need not be the advocates' model. */
export type Models = Readonly<Record<Tier, Model> & { judge?: Model }>;
