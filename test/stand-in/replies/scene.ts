import type { Question } from './answer';
import { evidenceFor, passagesIn, type Passage } from './passages';
import { favoursRival } from './phrases/experiments';

export interface Option {
  readonly id: string;
  readonly name: string;
}

/** What the stand-in can tell from a request, to make its phrases fit the case. */
export interface Scene extends Question {
  /** In the order of their ids, so that reversing the speeches changes nothing. */
  readonly options: readonly Option[];
  /** The option that the speaker stands for. A judge favours the first, unless a changed constraint names another. */
  readonly own?: Option;
  /** Differs between the speakers of a phase, so that they do not all say the same. */
  readonly voice: number;
  readonly passages: readonly Passage[];
  readonly evidence: readonly Passage[];
}

function seedOf(text: string): number {
  let seed = 7;
  for (let at = 0; at < text.length; at++) seed = (Math.imul(seed, 31) + text.charCodeAt(at)) >>> 0;
  return seed >>> 4;
}

/** The text under a heading of the prompt. */
export const under = (heading: string, prompt: string): string =>
  new RegExp(`^## ${heading}\\n+([^]*?)(?=\\n\\n## |$(?!\\n))`, 'm').exec(prompt)?.[1] ?? '';

/** The option whose last word, such as "SQS", is in the latest changed constraint. */
function namedByConstraint(options: readonly Option[], prompt: string): Option | undefined {
  const words = under('Changed constraints.*', prompt).split('\n').at(-1)!.toLowerCase().split(/\W+/);
  return options.find(({ name }) => words.includes(name.toLowerCase().split(' ').at(-1)!));
}

export function sceneOf(question: Question): Scene {
  const { prompt, system } = question;
  const listed = ['The options', "The user's options", 'Your option']
    .map((heading) => under(heading, prompt))
    .join('\n');
  const options = [...listed.matchAll(/^(?:- )?([A-Z]+): (.+?)(?:\. |$)/gm)]
    .map(([, id = '', name = '']) => ({ id, name }))
    .toSorted((a, b) => a.id.localeCompare(b.id));
  const advocated = /the advocate for "(.+?)"\./.exec(under('Your task', prompt))?.[1];
  const own =
    options.find(({ name }) => advocated?.startsWith(name)) ??
    namedByConstraint(options, prompt) ??
    options[favoursRival(question) ? 1 : 0];
  const angle = /^Your angle is "(.+?)"/m.exec(prompt)?.[1];
  const angleVoice = under('The project, in one line', prompt) ? 2 : seedOf(angle ?? '') % 3;
  const passages = passagesIn(system);
  return {
    ...question,
    options,
    own,
    voice: angle ? angleVoice : (own?.id.charCodeAt(0) ?? 65) - 65,
    passages,
    evidence: evidenceFor(`${under('The decision', prompt)} ${own?.name}`, passages),
  };
}

const capitalised = (text: string): string => text.replace(/^./, (letter) => letter.toUpperCase());

/** The two sides of a question of the form "Should we do this, or that?". */
export function sidesOf(question: string): string[] {
  const bare = question.trim().replace(/^(.*: |(should|do|does|is|are|shall|can) (we |I )?(use )?)|\?$/gi, '');
  const sides = bare.replace(/^the [\w ]+? (?=stay|move)/i, '').split(/,? or /);
  return sides.length === 2 && bare.length < 160 ? sides.map(capitalised) : [];
}
