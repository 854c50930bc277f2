import * as z from 'zod';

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
