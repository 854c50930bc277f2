import { mapValues, uniqWith } from 'es-toolkit';
import type { Ask } from '../../domain/deliberation/brief';
import { InputError } from '../../domain/fault';
import type { State } from '../../domain/journal/state';
import { QUESTION_CHARACTERS, type Settings } from '../../domain/settings';
import { includedItems, type Context, type Excerpt } from '../../domain/sources/context';
import type { Gate } from '../../privacy/gate';
import { maskSecrets } from '../../privacy/masking/secrets';
import { protocolNamed } from '../../protocols';
import { counted, sameName } from '../../util/text';
import { tooManyOptions } from './plan';

// What the user types is held to the limits, and passes the gate like any file.

export function checkLength(what: string, text: string): void {
  if (text.length <= QUESTION_CHARACTERS) return;
  throw new InputError(
    `${what} has ${counted(text.length, 'character')}, and the limit is ${QUESTION_CHARACTERS.toLocaleString('en')}. Shorten it, and add the background as a file or a pasted source.`,
  );
}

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
export function unusedSetup({ protocol, setup }: Ask, settings: Settings): string[] {
  const fields = protocolNamed(protocol).fields(setup, settings);
  return Object.keys(setup).filter((key) => !fields.some(({ id }) => id === key));
}

/** Without blanks and repeats. */
export function distinct(names: readonly string[]): string[] {
  return uniqWith(names.map((name) => name.trim()).filter(Boolean), sameName);
}

/** The same value, with every string in it changed. */
function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((part: unknown) => mapStrings(part, change)) as Value;
  return mapValues(value, (part) => mapStrings(part, change)) as Value;
}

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

/** A file that the user adds after the context was sent. */
export async function fileSource(gate: Gate, path: string): Promise<Excerpt> {
  const file = await gate.read(path);
  if ('refused' in file) throw new InputError(`${path} cannot be sent: ${file.refused}.`);
  if (file.text.length > QUESTION_CHARACTERS) {
    throw new InputError(
      `${path} has more than ${QUESTION_CHARACTERS.toLocaleString('en')} characters, and every later call would pay for it. Paste the part that matters instead.`,
    );
  }
  return { path: file.path, firstLine: 1, text: file.text.trimEnd() };
}
