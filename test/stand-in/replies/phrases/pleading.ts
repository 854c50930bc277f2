import { byVoice, rows, type Cue, type Phrasebook } from '../phrasebook';

const OPENINGS = [
  [
    'It builds on what the project already has',
    'The passage in {file} shows that most of the groundwork exists. Taking this option changes one part and leaves the rest alone, so the first release can be small and easy to check.',
  ],
  [
    'The trouble has a narrow cause',
    'What {file} records points to one mechanism, not to the design as a whole. Fixing that mechanism is a matter of days, and it would have to be fixed under any other option too.',
  ],
  [
    'The team can run it as it stands',
    'As {file} makes plain, whoever builds this also gets woken by it. This option adds nothing new to watch, back up or explain to the next person who joins.',
  ],
  [
    'It should hold at the expected load',
    'The growth that is foreseen is well within what designs of this kind usually take. Nothing in the files measures it for this project, so this is a judgment and not a finding.',
  ],
  [
    'It removes the limit instead of moving it',
    'The passage in {file} shows where the present design gives way. Tuning would buy some months; this option takes the work off the part that is strained, so the same failure cannot return.',
  ],
  [
    'A failure stays in one place',
    'By {file}, trouble in one part now spreads to others. With a firm boundary between them, a bad hour delays some work and leaves the rest of the service running.',
  ],
  [
    'Less of our own code to get wrong',
    'What {file} does by hand would become configuration. Each line that goes is one that nobody has to test, review or debug during an incident.',
  ],
  [
    'The project already expects this step',
    'The documents foresee the move, so making it now follows the plan. Waiting only means doing the same work later, under more load and with less time.',
  ],
];

const REBUTTALS = [
  [
    'The best point against it is real, and can be met',
    'The case for {rival} is strongest on the worst day, and I accept that. But {file} shows that the weak spot is known and small, and it can be closed before the load arrives.',
  ],
  [
    'The rival leaves out the cost of the change',
    'Its quotes are accurate, and they show a problem, not that {rival} is the cure. Nothing in {file} says who would do the extra work, or what would wait in the meantime.',
  ],
  [
    'A small fix is still an untested one',
    'I grant that {rival} is the cheaper first step. Yet {file} gives no figure for how it behaves afterwards, and the date by which it must hold is fixed.',
  ],
  [
    'Familiar is not the same as safe',
    'The case for {rival} rests on what the team knows. What {file} shows is that the known design has already been pushed to its edge once.',
  ],
];

const LAST_WORDS = [
  [
    'The open doubt can be settled in a day',
    'One load test answers it before anything is committed. What {file} describes makes that test cheap, and if it fails, no work is lost.',
  ],
  [
    'The margin matters more than the average',
    'Ordinary days decide nothing here. The promise in {file} has to be kept on the worst one, and only this option has room to spare.',
  ],
];

const ANSWERS = [
  [
    'It slows down, and loses nothing',
    'By {file}, work that cannot be done at once stays stored and is taken up again. The files do not say how long the backlog would take to clear.',
  ],
  [
    'There is a gap, and it needs one more step',
    'Two systems cannot change in one transaction, so a small relay has to bridge them. What {file} shows would stay as the source of truth.',
  ],
];

/** The second speaker's last argument misquotes, and the first one's has no quote. */
const isLastArgument = ({ tool, places: [place] }: Cue) => tool === 'submit_report' && place === 3;

function quotes(cue: Cue): unknown[] {
  if (!cue.passage || (isLastArgument(cue) && cue.voice === 0)) return [];
  const misquotes = isLastArgument(cue) && cue.voice === 1;
  return [
    misquotes ? { ...cue.passage, text: 'We will replace this part as soon as the load requires it.' } : cue.passage,
  ];
}

const isLastWord = ({ prompt }: Cue) => prompt.includes('This is your last word');
const rebuttalOrLastWord = (column: number) => (cue: Cue) =>
  (isLastWord(cue)
    ? byVoice(LAST_WORDS.map((row) => row[column]!))
    : byVoice(
        REBUTTALS.map((row) => row[column]!),
        2,
      ))(cue);

/** Advocates' speeches, and the quotes of every speaker. */
export const PLEADING: Phrasebook = {
  passage: ({ evidence, voice, prompt, places: [place = 0] }) => {
    const said = prompt.match(/^Found at /gm)?.length ?? 0;
    return evidence[(said + voice * 4 + place) % evidence.length];
  },
  quotes,

  coreIdea: byVoice([
    '{option} solves the problem that the project has today, at the lowest cost and with nothing new to operate.',
    '{option} takes the strain off for good, and does so before the next peak instead of after it.',
  ]),
  'report.arguments': 4,
  ...rows('arguments[]', ['headline', 'text'], OPENINGS, (column) => byVoice(column, 4)),
  knockOn: byVoice([
    'It settles where retries and history live, and leaves the question of separating urgent work from bulk work open for later.',
    'It settles how to scale, and opens two questions: where the history is kept, and how developers run the service locally.',
  ]),
  biggestRisk: byVoice([
    'The load grows faster than foreseen, and the move has to be made after all, in a hurry.',
    'Old and new disagree during the changeover, and some work is done twice or not at all.',
  ]),
  'reversal.why': byVoice([
    'Nothing is thrown away, and the other road stays open.',
    'The code and the runbooks would both have to be changed back.',
  ]),
  'reversal.cost': byVoice(['low', 'medium']),
  'weaknesses[]': byVoice(
    [
      'Nobody has measured it at the load that is expected.',
      'It keeps two kinds of work on one resource.',
      'It adds a dependency that the team has not run before.',
      'The changeover takes weeks that were planned for other work.',
    ],
    2,
  ),

  'argument.claims': (cue) => (isLastWord(cue) ? 1 : 2),
  'argument.claims[].headline': rebuttalOrLastWord(0),
  'argument.claims[].text': rebuttalOrLastWord(1),
  concession: (cue) =>
    isLastWord(cue)
      ? ''
      : byVoice(['{rival} has more headroom in the long run.', '{rival} would be live sooner.'])(cue),
  withdraws: 0,
  amendments: 0,
  'argument.stance': 'argue',
  'answers.stance': 'argue',
  position: byVoice([
    '{option} is still the smallest step that meets every must-have.',
    '{option} costs more now, and is the only choice that needs no second decision.',
  ]),
  ...rows('answers.*', ['headline', 'text'], ANSWERS, byVoice),

  'findings.findings[]': [
    'A scripted finding about limits, from no real source.',
    'A scripted finding about prices, from no real source.',
  ],
  ready: true,
};
