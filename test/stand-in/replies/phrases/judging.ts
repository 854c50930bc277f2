import type { Cue, Phrasebook } from '../phrasebook';

/** The first factor rests on the first claim, the second also on one without a quote, and the third on a rival's. */
function claimUnder({ field, places: [support = 0, factor = 0] }: Cue): unknown {
  const wanted = [['A1'], ['A2', 'A4'], ['B1']][factor]?.[support];
  return field.enum?.includes(wanted) ? wanted : field.enum?.map(String).toSorted()[0];
}

/** Two for each option, by the option's place. */
const pointsOf =
  (table: string[][]) =>
  ({ places: [point = 0, option = 0] }: Cue) =>
    table[option % table.length]![point];

/** The judge chooses the scene's own option, in whichever order it reads them. */
export const JUDGING: Phrasebook = {
  'probes.*': [
    'Under {option}, what happens to work in progress when the load triples for an hour?',
    'Under {option}, what keeps the old and the new part in step if the process dies between the two?',
    'Which part of {option} would be hardest to undo, and what in the files shows that it is needed?',
  ],
  further: 0,

  grounds:
    'The files tie the trouble to one mechanism, and {option} fixes it with the least change. The case for {rival} rests on growth that is expected and not yet seen.',
  favourite: ({ own }) => own?.id,
  'doubts.*': [
    'Nobody has measured the fixed design at the expected load.',
    'Nothing shows yet that the extra headroom will be needed.',
  ],
  openPoint: '',
  next: 'judgment',

  problem: 'The present design falls behind at the peak, and the load is expected to triple.',
  'options.*.position': [
    'Keep the present design, and fix the one part that is under strain.',
    'Hand the work to a system built for it, and keep the present one as the record.',
    'Move only the bulk work, and leave the urgent work where it is.',
  ],
  amended: 0,
  'pros[]': pointsOf([
    ['Most of what it needs exists already.', 'The team has nothing new to run.'],
    ['It removes the limit instead of moving it.', 'A failure stays in one place.'],
  ]),
  'cons[]': pointsOf([
    ['Its headroom is argued, and has not been measured.', 'Two kinds of work stay on one resource.'],
    ['It adds a system to run, for a limit that has not been reached.', 'The changeover takes weeks.'],
    ['It takes on part of both costs, and settles neither question.', 'Work is split over two places.'],
  ]),
  'options.*.knockOn': [
    'It settles where retries and history live.',
    'It opens the question of how developers run the service locally.',
  ],
  'options.*.risk': [
    'The load grows faster than foreseen, and the move has to be made in a hurry.',
    'Old and new disagree during the changeover, and some work is done twice.',
  ],
  'options.*.reversal.why': ['Nothing is thrown away.', 'The code and the runbooks would have to be changed back.'],
  'options.*.reversal.cost': ['low', 'medium'],
  'options.*.suits': [
    'A small team that values having little to operate.',
    'A team that expects fast growth and can staff the move.',
  ],
  'options.*.puzzling': [false, true],
  factors: 3,
  'factors[].text': [
    'Most of what is needed exists already, which favours the smaller change.',
    'The trouble so far has one narrow cause, and fixing it should be enough for the expected load.',
    'The present design does have a ceiling, so the choice needs a stated point at which to look again.',
  ],
  restsOn: ({ places: [factor] }) => (factor === 1 ? 2 : 1),
  'restsOn[]': claimUnder,
  'factors[].quotes': 0,
  'factors[].shown': [true, false, true],
  borrowed: 0,
  'judgment.option': ({ own }) => own?.id,
  'judgment.summary':
    'The files trace the trouble to one mechanism, and {option} fixes it without giving the team anything new to run. {rival} has more headroom, but pays now for a limit that nobody has measured.',
  givenUp: 'Room to grow without another decision, and a firm wall between the two kinds of work.',
  hingesOn: 'Whether the fixed design holds at three times the present peak.',
  dissent: ({ options }) => `${options[1]?.id}1`,
  checks: 1,
  'checks[].assumption': 'The fixed design holds at three times the present peak.',
  'checks[].check':
    'Replay the busiest hour at three times its rate against a staging copy. A growing backlog disproves it.',
  steps: 3,
  'steps[].text': [
    'Fix the part that is under strain, behind a switch.',
    'Turn the switch on for a tenth of the traffic, and watch the backlog for a week.',
    'Remove the old path, and write down the new limits.',
  ],
  'steps[].files': ({ evidence, places: [step = 0] }) =>
    [...new Set(evidence.map(({ path }) => path))].filter((path) => /\.\w+$/.test(path)).slice(step, step + 1),
  sideFindings: 0,
  'revisit[]': [
    'The load test fails at three times the present peak.',
    'The promised response time is missed twice in a quarter.',
  ],
  'confidence.reason': 'The cause is shown by quotes, and the headroom is inferred.',
  'confidence.level': 'medium',

  'follow_up.answer':
    'On what was argued, that would not change the choice. It bears on how soon the limit is reached, and the deciding factors do not turn on that.',
  'follow_up.claims': 1,
  'follow_up.claims[].headline': 'The deciding facts stay as they are',
  'follow_up.claims[].text': 'What {file} shows holds either way, and it was the main ground for the verdict.',
  'follow_up.effect': 'The verdict stands.',
};
