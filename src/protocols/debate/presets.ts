/** A name, and a line on what the angle cares about or how to spot the trap. */
type Entry = readonly [name: string, line: string];

interface Preset {
  /** The last is the lone wolf, unless the user picks another. */
  readonly angles: readonly [Entry, Entry, Entry];
  readonly traps: readonly Entry[];
}

const SURVIVORSHIP: Entry = ['Survivorship bias', 'the examples are all of those who succeeded'];

export const PRESETS = {
  default: {
    angles: [
      ['Advocate', 'What is gained by doing it in full, and what is lost by holding back.'],
      ['Critic', 'What could go wrong, and whether it should be done at all.'],
      ['Pragmatist', 'The least effort that gets most of the result soon.'],
    ],
    traps: [
      ['Confirmation bias', 'only the evidence that agrees was looked for'],
      SURVIVORSHIP,
      ['False dichotomy', 'two choices are offered where there are more'],
      ['Scope creep', 'the answer solves more than was asked'],
      ['Status quo bias', 'the present way is spared the scrutiny that the new one gets'],
    ],
  },
  architecture: {
    angles: [
      ['Purist', 'Clear boundaries and a design that stays right as the system grows.'],
      ['Pragmatist', 'Shipping soon, with what the team already runs and knows.'],
      ['End user', 'Whether it is fast, reliable and useful to me, however it is built.'],
    ],
    traps: [
      ['Over-engineering', 'the design has more parts than the problem'],
      ['Early abstraction', 'an interface is drawn from a single case'],
      ['Choosing for the CV', 'the technology is more exciting than needed'],
      ['Unrequested flexibility', 'nobody has asked for the variation that it allows'],
      ['Imagined scale', 'no measurement backs the load that is planned for'],
      ['Forced consistency', 'unlike things are made alike for neatness'],
    ],
  },
  strategy: {
    angles: [
      ['Optimist', 'The size of the opportunity, and the cost of being late.'],
      ['Sceptic', 'The assumptions that must all hold, and the cost if one fails.'],
      ["Competitor's view", 'How I would answer this move, and what I hope you will do.'],
    ],
    traps: [
      SURVIVORSHIP,
      ['Sunk cost', 'what was spent is given as the reason to spend more'],
      ['Market timing', 'the plan works only if the moment is guessed right'],
      ['Ignoring rivals', 'everyone else is assumed to stand still'],
      ['First-mover fallacy', 'being first is taken for being hard to follow'],
      ['Story in place of evidence', 'it convinces without a single figure'],
    ],
  },
  data: {
    angles: [
      ['Statistician', 'Whether the conclusion follows from the data, and how surely.'],
      ['Engineer', 'Whether it can be built, run and repaired in production.'],
      ['Business', 'Which decision it changes, and whether that pays for it.'],
    ],
    traps: [
      ['Leakage', 'an input holds something that is known only afterwards'],
      ['Sampling bias', 'the data is not drawn from where the result will be used'],
      ['Features without signal', 'inputs are added with no test that they help'],
      ['Gaming the metric', 'the number can rise while the goal does not'],
      ['Cost against value', 'a small gain is bought with a large running cost'],
      ['Reproducibility', 'nobody else could get the same result'],
    ],
  },
  academic: {
    angles: [
      ['Formalist', 'Exact definitions, and whether each step follows.'],
      ['Empiricist', 'What was observed, and which experiment could refute it.'],
      ['Reviewer', 'Whether it is new, matters, and would convince a reader from outside.'],
    ],
    traps: [
      ['Circularity', 'the conclusion is among the premises'],
      ['Proving too much', 'the same argument would prove something false'],
      ['Answering an easier question', 'the result is about a neighbour of the problem'],
      ['Hand-waving at the crux', 'the hardest step gets the fewest words'],
      ['Cherry-picking', 'the runs or cases that failed are missing'],
      ['Inflated novelty', 'a known idea has a new name'],
    ],
  },
  security: {
    angles: [
      ['Defender', 'Less to attack, and noticing and containing a breach.'],
      ['Compliance', 'Meeting obligations, and being able to prove it.'],
      ['Attacker', 'The cheapest way in, and which of your assumptions I would use.'],
    ],
    traps: [
      ['Theatre', 'the measure is visible but stops nobody'],
      ['False safety', 'one control is treated as if it could not fail'],
      ['Wrong threat model', 'it defends against an attacker who is not the likely one'],
      ['Unusable rules', 'people must break the rule to do their work'],
      ['Box-ticking', 'passing the audit has become the goal'],
      ['Cost asymmetry', 'the defence costs far more than the way round it'],
    ],
  },
} as const satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as [PresetName, ...PresetName[]];
