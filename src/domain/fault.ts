import * as z from 'zod';
import { counted } from '../util/text';
import type { Usage } from './model-call';
import { QUESTION_CHARACTERS } from './settings';

export type Host = 'editor' | 'terminal';

/**
 * The user's next step after a fault. Where it names a command, a setting or a flag, it has a wording for each host:
 * a run that paused in one may be opened in the other.
 */
export const Remedy = z.union([z.string(), z.object({ editor: z.string(), terminal: z.string() })]);
export type Remedy = z.infer<typeof Remedy>;

export const remedyIn = (host: Host, remedy: Remedy): string => (typeof remedy === 'string' ? remedy : remedy[host]);

/** A template tag for a remedy that has other remedies in it. */
export function advice(texts: TemplateStringsArray, ...parts: readonly Remedy[]): Remedy {
  const wording = (host: Host): string => String.raw({ raw: texts }, ...parts.map((part) => remedyIn(host, part)));
  return { editor: wording('editor'), terminal: wording('terminal') };
}

/** The cause and the next step, as one text. */
export const explained = (host: Host, { message, remedy }: { message: string; remedy: Remedy }): string =>
  `${message} ${remedyIn(host, remedy)}`;

// Steps that many remedies share. Each continues a sentence.

export const ANOTHER_MODEL: Remedy = {
  editor: 'choose another model with "Deliberate: Choose Model"',
  terminal: 'name another model with --model',
};

export const CORRECT_ADDRESS: Remedy = {
  editor: 'correct the address with "Deliberate: Choose Model"',
  terminal: 'correct --base-url',
};

export const LESS_CONTEXT: Remedy = {
  editor: 'start again with a lower deliberate.contextTokens setting',
  terminal: 'start again with a lower --context-tokens',
};

const RETRYABLE = ['rate-limit', 'overloaded', 'connection', 'stalled', 'cut'] as const;
const PERMANENT = [
  'key',
  'workspace',
  'address',
  'hung',
  'billing',
  'model',
  'window',
  'consent',
  'quota',
  'refusal',
  'request',
  'reply',
  'storage',
] as const;

export const FaultKind = z.enum([...RETRYABLE, ...PERMANENT, 'stopped']);
export type FaultKind = z.infer<typeof FaultKind>;

/** Whether entering a key is the way to fix it. */
export const needsKey = (kind: FaultKind | undefined): boolean => kind === 'key' || kind === 'workspace';

interface FaultDetails {
  readonly retryAfterMs?: number;
  /** What the failed attempt cost all the same. */
  readonly usage?: Usage;
}

/** Something outside the product went wrong. The message names the cause; the remedy is the user's next step. */
export class Fault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly remedy: Remedy,
    readonly details: FaultDetails = {},
  ) {
    super(message);
  }

  /** Whether the same call may well succeed in a moment. */
  get retryable(): boolean {
    return RETRYABLE.some((kind) => kind === this.kind);
  }
}

/** Input that cannot be used. The message names the cause and the way round it. */
export class InputError extends Error {}

/** For `catch`: an error of this class gives undefined, and any other is thrown on. `kind` narrows it to one fault. */
export function ignoring(expected: typeof Fault | typeof InputError, kind?: FaultKind): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof expected) || (error instanceof Fault && kind && error.kind !== kind)) throw error;
  };
}

export const stopped = (): Fault =>
  new Fault('stopped', 'Stopped.', 'Resume to continue. Finished calls are not repeated.');

export function throwIfStopped(signal: AbortSignal): void {
  if (signal.aborted) throw stopped();
}

/** For a write that finds its file other than it was read. */
export const changedError = (path: string): InputError =>
  new InputError(`${path} has changed in the meantime, and was left as it is. Try again.`);

/** Refuses a text that is past the limit on what the user types. `what` names it in the refusal. */
export function checkLength(
  what: string,
  text: string,
  remedy = 'Shorten it, and add the background as a file or a pasted source.',
): void {
  if (text.length <= QUESTION_CHARACTERS) return;
  const limit = QUESTION_CHARACTERS.toLocaleString('en');
  throw new InputError(`${what} has ${counted(text.length, 'character')}, and the limit is ${limit}. ${remedy}`);
}

export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));
