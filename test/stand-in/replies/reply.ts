import type { Question } from './answer';
import type { Cue, Phrasebook } from './phrasebook';
import { ADR } from './phrases/adr';
import { CHALLENGE } from './phrases/challenge';
import { DEBATE } from './phrases/debate';
import { DOCUMENTS } from './phrases/documents';
import { AFTER_SIMULATION, EXPERIMENTS, favoursRival } from './phrases/experiments';
import { FRAMING } from './phrases/framing';
import { JUDGING } from './phrases/judging';
import { PLEADING } from './phrases/pleading';
import { REVIEW } from './phrases/review';
import { sceneOf } from './scene';
import { variantsOf } from './schema';

const USUAL: Phrasebook = {
  ...ADR,
  ...FRAMING,
  ...PLEADING,
  ...JUDGING,
  ...DEBATE,
  ...CHALLENGE,
  ...DOCUMENTS,
  ...REVIEW,
  ...EXPERIMENTS,
};

const longestFirst = (phrases: Phrasebook) => Object.entries(phrases).toSorted(([a], [b]) => b.length - a.length);
const PHRASES = longestFirst(USUAL);
const PHRASES_AFTER_SIMULATION = longestFirst({ ...USUAL, ...AFTER_SIMULATION });

const ANY_TEXT = 'This is a scripted reply, and no model wrote it.';

/** A reply that fits the question's schema, whatever that is. The phrasebooks only make it readable. */
export function replyTo(question: Question): unknown {
  return valueAt(`.${question.tool.replace('submit_', '')}`, {
    ...sceneOf(question),
    field: question.schema,
    places: [],
    key: '',
  });
}

function valueAt(path: string, outer: Cue): unknown {
  const [field = {}] = variantsOf(outer.field);
  const cue = { ...outer, field };
  const phrase = phraseFor(path, cue);

  if (field.items) {
    if (Array.isArray(phrase)) return phrase.slice(0, field.maxItems);
    const wanted = typeof phrase === 'number' ? phrase : 2;
    const length = Math.min(Math.max(wanted, field.minItems ?? 0), field.maxItems ?? Infinity);
    return Array.from({ length }, (_, place) =>
      valueAt(`${path}[]`, { ...cue, field: field.items!, places: [place, ...cue.places] }),
    );
  }
  if (field.type === 'object') return typeof phrase === 'object' ? phrase : objectAt(path, cue);
  if (field.enum) return field.enum.includes(phrase) ? phrase : field.enum.map(String).toSorted()[0];
  if (field.const !== undefined) return field.const;
  if (field.type === 'boolean') return phrase === true;
  if (field.type === 'number' || field.type === 'integer') return Math.max(field.minimum ?? 0, 0);
  return fitted(filled(typeof phrase === 'string' ? phrase : ANY_TEXT, cue), field.maxLength);
}

function phraseFor(path: string, cue: Cue): unknown {
  const phrases = path.startsWith('.judgment') && favoursRival(cue) ? PHRASES_AFTER_SIMULATION : PHRASES;
  const phrase = phrases.find(([ending]) => path.endsWith(`.${ending}`))?.[1];
  if (typeof phrase === 'function') return phrase(cue);
  return Array.isArray(phrase) ? phrase[(cue.places[0] ?? 0) % phrase.length] : phrase;
}

function objectAt(path: string, cue: Cue): object {
  const { properties = {} } = cue.field;
  const quoting = ['quotes', 'quote'].find((name) => name in properties);
  const passage = quoting ? (phraseFor(`${path}.passage`, cue) as Cue['passage']) : cue.passage;
  // Fields are named in lower case, and ids in capitals.
  const ids = Object.keys(properties)
    .filter((name) => /^[A-Z]/.test(name))
    .toSorted();
  return Object.fromEntries(
    Object.entries(properties).map(([name, field]) => [
      name,
      ids.includes(name)
        ? valueAt(`${path}.*`, { ...cue, field, key: name, places: [ids.indexOf(name), ...cue.places] })
        : valueAt(`${path}.${name}`, { ...cue, field, passage }),
    ]),
  );
}

function filled(text: string, { options, own, key, passage }: Cue): string {
  const option = options.find(({ id }) => id === key) ?? own;
  const rival = options.find((other) => other !== option);
  return text
    .replaceAll('{option}', () => (option ? `“${option.name}”` : 'this option'))
    .replaceAll('{rival}', () => (rival ? `“${rival.name}”` : 'the alternative'))
    .replaceAll('{file}', () => passage?.path.split('/').at(-1) ?? 'the project');
}

/** Cut at a sentence's end where there is one. */
function fitted(text: string, most = Infinity): string {
  return text.length <= most ? text : text.slice(0, text.lastIndexOf('. ', most - 1) + 1 || most);
}
