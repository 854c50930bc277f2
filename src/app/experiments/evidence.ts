import type { Excerpt } from '../../domain/context';
import { InputError } from '../../domain/fault';
import { QUESTION_CHARACTERS } from '../../domain/settings';
import type { State } from '../../domain/state';
import type { Gate } from '../../privacy/gate';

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
