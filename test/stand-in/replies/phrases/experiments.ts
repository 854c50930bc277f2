import type { Cue, Phrasebook } from '../phrasebook';

/** It really runs on the sample: what it prints follows from the dispatcher's own constants. */
const SIMULATION = `node <<'EOF'
const code = require('fs').readFileSync('src/dispatcher.js', 'utf8');
const constant = (name) => Number(code.match(name + ' = (\\\\d+)')[1]);
const perSecond = (constant('BATCH_SIZE') * 1000) / constant('POLL_INTERVAL_MS');

// Ten minutes at each rate, with every shop answering at once.
for (const scans of [25, 180, 540]) {
  const backlog = Math.max(0, scans - perSecond) * 600;
  console.log(scans + ' scans a second: longest wait ' + Math.ceil(1 + backlog / perSecond) + ' s');
}
EOF`;

/** The last line of an experiment's result, if the request has one. */
export function measured({ prompt }: Pick<Cue, 'prompt'>): { path: string; line: number; text: string } | undefined {
  const [, path, output] = /^### (Experiment E\d+) \(lines.*\n`{3,}\n([^]*?)\n`{3,}$/m.exec(prompt) ?? [];
  const lines = output?.split('\n');
  return lines && { path: path!, line: lines.length, text: lines.at(-1)! };
}

/** Whether the simulation's longest wait breaks the sample's promise of 60 seconds. */
export const favoursRival = (scene: Pick<Cue, 'prompt'>): boolean =>
  Number(/longest wait (\d+) s/.exec(measured(scene)?.text ?? '')?.[1]) > 60;

/** On the sample's queue, the verdict proposes an experiment. Nothing else does. */
export const EXPERIMENTS: Phrasebook = {
  experiments: 0,
  'judgment.experiments': (cue) => {
    const [first, second] = cue.options;
    const isQueue = /postgres/i.test(first?.name ?? '') && cue.system.includes('POLL_INTERVAL_MS');
    if (!isQueue || !second || measured(cue)) return [];
    const outcomes = [
      { result: 'At most 60 seconds, as the contracts promise', favours: first!.name },
      { result: 'More than 60 seconds', favours: second.name },
    ];
    return [
      {
        question: "How long does a webhook wait at March's peak of 540 scans a second?",
        outcomes,
        command: SIMULATION,
        seconds: 1,
      },
    ];
  },
};

/** What the judge says in place of its usual words, once the simulation has gone against the first option. */
export const AFTER_SIMULATION: Phrasebook = {
  'judgment.summary':
    'The simulation shows that the dispatcher cannot keep the 60-second promise at the expected peak, even when every shop answers at once. {option} removes that ceiling, at the price of a second system.',
  factors: 1,
  'factors[].text': 'At the expected peak a webhook waits far longer than the contracts allow.',
  restsOn: 0,
  'factors[].quotes': (cue) => [measured(cue)],
  'factors[].shown': true,
  givenUp: 'One transaction for a scan and its delivery, and having a single system to run.',
  hingesOn: 'Whether larger batches would close the gap.',
  dissent: 'A1',
  checks: 0,
  'steps[].text': [
    'Publish each due delivery to the new queue, behind a switch.',
    'Turn the switch on for a tenth of the shops, and watch the wait for a week.',
    'Remove the polling loop.',
  ],
  'revisit[]': ['The peak stays under 50 scans a second for a year.', 'The new queue costs more than the database.'],
  'confidence.reason': 'The wait was simulated from the constants in the code.',
  'confidence.level': 'high',
};
