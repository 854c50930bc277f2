import { shared, wordsOf } from '../passages';
import { rows, type Cue, type Phrasebook } from '../phrasebook';
import { sidesOf, under } from '../scene';

/** The part of the context around a list of options, such as a draft ADR has. */
const draftIn = ({ system }: Cue) => /([^\n.?]*\?)?\s*\n#+ Options\n+((?:- .+\n)+)/.exec(system);

const asked = ({ prompt }: Cue): string => under("The user's question", prompt).replace(/^None was given.*/, '');

/** Enough to make two, taken from the question if it names them, or else from a draft. */
function furtherOptions(cue: Cue): string[] {
  const drafted =
    draftIn(cue)?.[2]
      ?.trim()
      .split('\n')
      .map((line) => line.slice(2).replace(/^\*\*(.*?)\*\*.*/, '$1')) ?? [];
  const candidates = [
    ...sidesOf(asked(cue)),
    ...drafted,
    'Keep the present design',
    'Replace it with a managed service',
  ];
  const fresh = candidates.filter((name) => !cue.options.some((option) => option.name === name));
  return fresh.slice(0, Math.max(0, 2 - cue.options.length));
}

/** An option goes against an ADR whose name is echoed by a rival and not by itself. */
function contradicted(cue: Cue): unknown {
  const further = furtherOptions(cue);
  const names = [...cue.options.map(({ name }) => name), ...further];
  const own = cue.options.find(({ id }) => id === cue.key)?.name ?? further[cue.places[0] ?? 0] ?? '';
  const echoes = (name: string, adr: unknown) => shared(wordsOf(name), wordsOf(String(adr))) >= 2;
  const adr = cue.field.properties?.adr?.enum?.find(
    (path) => !echoes(own, path) && names.some((name) => echoes(name, path)),
  );
  return adr ? { adr, why: 'It would add a second place where state is kept.' } : { adr: 'none', why: '' };
}

const SUMMARIES = [
  'Stay with what the team already runs, and fix the part that is under strain.',
  'Hand the job to something built for it, and accept one more moving part.',
  'Take a middle road that changes less at once and leaves more to decide later.',
];

const FINDINGS = [
  [
    'today',
    'One loop does all of the work',
    'What {file} shows is a single path that every item takes, in turn. Nothing sets urgent work apart from bulk work.',
  ],
  [
    'today',
    'Work is stored before it is done',
    'By {file}, an item that cannot be handled at once stays stored, and is taken up again by a later pass.',
  ],
  [
    'constraint',
    'The limits are fixed by hand',
    'The figures in {file} are constants. They do not adapt to the load, and changing one takes a release.',
  ],
  [
    'constraint',
    'The team that builds it also runs it',
    'As {file} has it, there is nobody else to look after a new system, by day or by night.',
  ],
  [
    'history',
    'The present design was chosen on purpose',
    'The reasons in {file} date from a time of less traffic. No later record takes them back.',
  ],
  ['absent', 'No load test was found', 'A search for benchmarks and load tests found none, so the ceiling is unknown.'],
];

/** The first lines of each file that a lookup named. */
const lookedUp = ({ results }: Cue): unknown[] =>
  [...new Set(results.join('\n').match(/[\w./-]+\/[\w.-]+\.\w+/g))].map((path) => ({ path, from: 1, to: 60 }));

export const FRAMING: Phrasebook = {
  'framing.findings': ({ prompt }) => (prompt.includes('The findings above stand') ? 0 : FINDINGS.length),
  ...rows('framing.findings[]', ['kind', 'headline', 'text'], FINDINGS),
  'framing.findings[].passage': ({ evidence, places: [place = 0] }) =>
    FINDINGS[place]?.[0] === 'absent' ? undefined : evidence[place],
  'framing.central': lookedUp,
  'framing.question': (cue) =>
    asked(cue).split('\n')[0] || draftIn(cue)?.[1]?.trim() || 'Should this design stay as it is?',
  stakes:
    'The choice sets how much load the service can take and how much the team has to operate. Other work will be built on it, so it gets dearer to change with every month.',
  'given.*.summary': SUMMARIES,
  others: (cue) => furtherOptions(cue).length,
  'others[].name': (cue) => furtherOptions(cue)[cue.places[0] ?? 0],
  'others[].summary': ({ options, places: [place = 0] }) => SUMMARIES[(options.length + place) % SUMMARIES.length],
  contradicts: contradicted,
  'drafted.name': 'The approach of the draft',
  'drafted.summary': SUMMARIES[0]!,
  'drafted.contradicts': () => ({ adr: 'none', why: '' }),
  'drafted.sameAs': ({ options }) => options[0]?.id ?? 'none',
  'mustHaves[]': ['Loses nothing that was already accepted', 'Can be run by the present team'],
  'niceToHaves[]': ['Leaves room for three times the load', 'Is easy to run on a laptop'],
  'framing.questions[]': [
    'Is there a date by which this must be live?',
    'Has anything been tried and ruled out already?',
  ],
  'quickAnswer.text':
    'Fix what is there first. It is the cheaper step, and the measurements that it yields will show whether more is needed.',
  'quickAnswer.option': (cue) => cue.options[0]?.name ?? furtherOptions(cue)[0],
  'cascading.why': 'Retries, monitoring and deployment all follow from it.',
  'hardToReverse.why': 'Going back means migrating live data a second time.',
  'uncertain.why': 'The records favour one way, and the load another.',
  'central.why': 'The core concepts stay the same either way.',
  'signals.cascading.yes': true,
  'signals.hardToReverse.yes': true,
  'signals.uncertain.yes': true,
  fit: 'good',
  'suggestion.why': 'There are distinct options, and each has a weak point worth questioning.',
  'suggestion.protocol': 'court',
  subject: 'Whether to fix a simple design that is under strain, or replace it with a specialised one',
  preset: ({ prompt }) => /Presets: (\w+) \([^;\n]*$/m.exec(prompt)?.[1] ?? 'architecture',
  'angles[]': '',
};
