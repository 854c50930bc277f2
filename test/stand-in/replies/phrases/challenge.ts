import { rows, type Cue, type Phrasebook } from '../phrasebook';
import { under } from '../scene';

const TOPICS = [
  [
    'What changes first',
    'Mend the mechanism that {file} shows, and change nothing else in the same release. It is the one part that every option needs, and it can be checked on its own.',
  ],
  [
    'How it is rolled out',
    'Put the new path behind a switch and move a tenth of the traffic to it for a week. What {file} describes stays as it is, so both paths can run side by side.',
  ],
  [
    'How we know that it worked',
    'Watch the slowest one per cent against the promise that the project has made. Alert at half of that limit, so that there is time to act.',
  ],
];

const MENDED = [
  ' Work that is claimed and never finished is released after five minutes.',
  ' Turning the switch off is rehearsed once before the rollout, with work in progress.',
  '',
];

const ISSUES = [
  [
    'A crash leaves claimed work stranded',
    'gap',
    'The answer says how work is taken up, and not what frees it if the process dies. Today {file} relies on a rollback for that.',
    'Some work would never be finished, and nothing would report it.',
    'A time limit on each claim.',
  ],
  [
    'The way back has not been tried',
    'counterpoint',
    'The rollout counts on a switch, and nothing in {file} shows that the old path can take over half-done work.',
    'The fallback could fail at the moment when it is needed.',
    'A rehearsal of the rollback.',
  ],
];

const hasIssues = ({ prompt }: Cue) => under('Issues', prompt) !== '';

/** The first pass raises two issues. The synthesizer accepts them, and the challenger is then satisfied. */
export const CHALLENGE: Phrasebook = {
  goal: 'A plan that the team can start this week and undo if it goes wrong.',
  'constraints[]': ['Nothing that was accepted may be lost.', 'The present team has to run it.'],
  nonGoals: 1,
  'nonGoals[]': 'Redesigning the public interface.',
  'answer.topics': 3,
  ...rows('answer.topics[]', ['title', 'answer'], TOPICS),
  headline: 'Mend the known fault behind a switch, then measure',
  summary:
    'Change the one mechanism that has failed, and release it to a tenth of the traffic first. Keep the old path until a week of figures shows that the promise is kept.',
  'assumptions[]': [
    'The staging copy can take a replay of the busiest hour.',
    'A week is long enough to see one peak.',
  ],
  limits: 1,
  'limits[]': 'The files give no figure for the mended design under load.',

  'challenge.issues': (cue) => (hasIssues(cue) ? 0 : 2),
  ...rows('issues[]', ['title', 'kind', 'evidence', 'impact', 'wanted'], ISSUES),
  'issues[].id': 'new',
  'issues[].topics': 1,
  'issues[].topics[]': ({ places: [, issue = 0] }) => `T${issue + 1}`,
  material: [true, false],
  whyOnlyNow: '',

  'revision.issues.*.why': ['Each claim now has a time limit.', 'The plan now includes a rehearsal.'],
  response: 'accept',
  'revision.topics.*.answer': TOPICS.map(([, answer], place) => answer! + MENDED[place]!),
  newTopics: 0,

  'recheck.issues.*.why': 'The answer now covers this.',
  status: 'resolved',
  'rechecked.*': true,
  'shown.*': true,
  ending: 'sufficient',
  'recheck.why': 'Every issue is resolved in the answer itself, and each topic has been read again.',
  nextIssue: 'none',
  plannedChange: '',
  'recheck.questions': 0,
};
