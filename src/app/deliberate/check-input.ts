import { cloneDeepWith, uniqWith } from 'es-toolkit';
import type { Ask } from '../../domain/deliberation/brief';
import { checkLength, InputError } from '../../domain/fault';
import type { State } from '../../domain/journal/state';
import type { Settings } from '../../domain/settings';
import { includedItems, type Context, type Excerpt } from '../../domain/sources/context';
import type { Gate, Passed } from '../../privacy/gate';
import { maskSecrets } from '../../privacy/masking/secrets';
import { protocolNamed } from '../../protocols';
import { sameName } from '../../util/text';
import { tooManyOptions } from './plan';

// What the user types is held to the limits, and passes the gate like any file.

/** Refuses, before anything is paid for, what could never start. */
export function checkAsk(ask: Ask, settings: Settings): void {
  checkLength('The question', ask.question);
  const protocol = protocolNamed(ask.protocol);
  const obstacle = tooManyOptions(protocol, ask.options.length, settings);
  if (obstacle) throw new InputError(obstacle.message);
  for (const option of ask.options) checkLength('An option', option);
  protocol.fields(ask.setup, settings);
}

/** The keys of the setup that the protocol has no field for. */
export function unusedSetup({ protocol, setup }: Pick<Ask, 'protocol' | 'setup'>, settings: Settings): string[] {
  const fields = protocolNamed(protocol).fields(setup, settings);
  return Object.keys(setup).filter((key) => !fields.some(({ id }) => id === key));
}

/** Without blanks and repeats. */
export function distinct(names: readonly string[]): string[] {
  return uniqWith(names.map((name) => name.trim()).filter(Boolean), sameName);
}

/** The same value, with every string in it changed. */
const mapStrings = <Value>(value: Value, change: (text: string) => string): Value =>
  cloneDeepWith(value, (part: unknown) => (typeof part === 'string' ? change(part) : undefined));

/** What the user typed, with every text in it within the limit and masked. `what` names it in a refusal. */
export function admitted<Typed>(what: string, typed: Typed, lifted?: readonly string[]): Typed {
  return mapStrings(typed, (text) => {
    checkLength(what, text);
    return maskSecrets(text, '', lifted);
  });
}

/** The question and options as they are journalled: within the limits, and masked. */
export function admittedAsk(typed: Ask, context: Context, settings: Settings): Ask {
  checkAsk(typed, settings);
  const { question, options, draft } = typed;
  // A draft's decision travels beside the context, and goes only where the draft itself does.
  const unticked = !includedItems(context).some(({ path }) => path === draft?.path);
  const ask = {
    ...typed,
    question: question.trim(),
    options: distinct(options),
    draft: draft && unticked ? { ...draft, decision: '' } : draft,
  };
  return mapStrings(ask, (text) => maskSecrets(text, '', context.lifted));
}

/** Something that the user typed after the context was sent, as a source. `text` has passed the gate. */
export function typedSource({ notes, supplied }: State, text: string): Excerpt {
  return { path: `From the user ${notes.length + supplied.length + 1}`, origin: 'pasted', firstLine: 1, text };
}

/** Reads a file whose text is about to be sent, or refuses it. */
export async function sendable(gate: Gate, path: string, remedy = ''): Promise<Passed> {
  const file = await gate.read(path);
  if ('refused' in file) throw new InputError(`${path} cannot be sent: ${file.refused}. ${remedy}`.trimEnd());
  return file;
}

/** A file that the user adds after the context was sent. */
export async function fileSource(gate: Gate, path: string): Promise<Excerpt> {
  const file = await sendable(gate, path);
  checkLength(path, file.text, 'Every later call would pay for it, so paste the part that matters instead.');
  return { path: file.path, firstLine: 1, text: file.text.trimEnd() };
}
