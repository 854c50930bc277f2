import * as z from 'zod';
import { Deliberation } from '../../src/app/deliberate/deliberation';
import type { Ports } from '../../src/app/deliberate/ports';
import { countQuotes, type Quote, type QuoteCounts } from '../../src/domain/deliberation/blocks';
import type { Ask } from '../../src/domain/deliberation/brief';
import type { Pause } from '../../src/domain/deliberation/pause';
import type { Level } from '../../src/domain/deliberation/verdict';
import { explained } from '../../src/domain/fault';
import type { JournalEvent } from '../../src/domain/journal/events';
import { quoteCounts } from '../../src/domain/journal/segments';
import type { Meter } from '../../src/domain/journal/state';
import { includedItems, type Context } from '../../src/domain/sources/context';
import { checkQuote } from '../../src/domain/sources/quotes';
import { Budget } from '../../src/engine/cost/budget';
import { EventLog } from '../../src/engine/event-log';
import { pauseFor } from '../../src/engine/pause-signal';
import type { Role } from '../../src/engine/roles';
import { sleep } from '../../src/engine/run-context';
import { NONE, oneOf, prose, ReplyKind, type Ids } from '../../src/engine/steps/reply';
import { StepRunner } from '../../src/engine/steps/runner';
import { gatedWorkspace } from '../../src/evidence/workspace';
import { citations, rating } from '../../src/protocols/common/claims';
import { briefOf } from '../../src/protocols/framing';
import { LOOKUPS } from '../../src/protocols/framing/investigation';
import { bullets, section, sections } from '../../src/util/markdown';

/** What one method made of one case. */
export interface Attempt {
  /** The model could not bring it to an end. That counts as a wrong answer. */
  readonly failed: boolean;
  readonly option?: string;
  readonly confidence?: Level;
  /** The quotes that the answer itself rests on. */
  readonly evidence: readonly Quote[];
  readonly quotes: QuoteCounts;
  readonly flipped: boolean;
  readonly meter: Meter;
}

/** The time ran out, or something is wrong that is no fault of the method. The journals keep what was done. */
export class Interrupted extends Error {
  constructor(readonly pause: Pause) {
    super(explained('terminal', pause));
  }
}

export interface Trial {
  readonly ask: Ask;
  readonly context: Context;
  readonly signal: AbortSignal;
  /** Lends the ports and the events of this trial's journal of that name, begun if need be. */
  readonly withJournal: (
    name: string,
    use: (ports: Ports, events: JournalEvent[]) => Promise<Attempt>,
  ) => Promise<Attempt>;
}

export const isModelsFailure = (pause?: Pause): boolean => ['reply', 'refusal', 'window'].includes(pause?.fault ?? '');

const failure = (meter: Meter): Attempt => ({
  failed: true,
  evidence: [],
  quotes: { found: 0, struck: 0 },
  flipped: false,
  meter,
});

/** Takes a step of a deliberation, and stops it when the signal aborts. */
export async function untilAborted(
  deliberation: Deliberation,
  signal: AbortSignal,
  step: () => Promise<void>,
): Promise<void> {
  const stop = () => void deliberation.stop();
  signal.addEventListener('abort', stop);
  try {
    if (!signal.aborted) await step();
  } finally {
    signal.removeEventListener('abort', stop);
  }
}

/** The product as it runs with every default accepted: framing, then the protocol. */
export function deliberate({ ask, signal, withJournal }: Trial): Promise<Attempt> {
  return withJournal(ask.protocol, async (ports, events) => {
    const deliberation = await Deliberation.reopen(ports, events);
    if (!isModelsFailure(deliberation.state.pause)) {
      await untilAborted(deliberation, signal, () => deliberation.resume());
    }
    const { stage, brief } = deliberation.state;
    if (stage === 'brief' && brief) await untilAborted(deliberation, signal, () => deliberation.start(brief));
    // Nobody is there to approve an experiment.
    while (deliberation.state.pause?.cause === 'experiment' && !signal.aborted) {
      for (const { id } of deliberation.state.experiments) await deliberation.experiments.skip(id);
      await untilAborted(deliberation, signal, () => deliberation.resume());
    }

    const { verdict, pause, meter } = deliberation.state;
    if (!verdict && isModelsFailure(pause)) return failure(meter);
    if (!verdict) throw new Interrupted(signal.aborted || !pause ? OUT_OF_TIME : pause);
    return {
      failed: false,
      option: verdict.recommendation?.name,
      confidence: verdict.confidence?.level,
      evidence: verdict.factors.flatMap(({ claims }) => claims.flatMap(({ quotes }) => quotes)),
      quotes: quoteCounts(deliberation.state),
      flipped: verdict.orderMattered ?? false,
      meter,
    };
  });
}

export const OUT_OF_TIME: Pause = {
  cause: 'stopped',
  message: 'Stopped.',
  remedy: 'The same command continues from here.',
};

// Like the judge, it gives its evidence and reasons before its choice, and may abstain.
const ADVICE = new ReplyKind('advice', 'Your advice.', ({ options }: { options?: Ids }) =>
  z.object({
    quotes: citations(3),
    summary: prose(500, 'Why, in two or three sentences about this project.'),
    option: oneOf(options && [...options, NONE], 'The id of the option that you choose.'),
    confidence: rating,
  }),
);

/** What a user could do instead: one call over the same context, or one agent that also has the research tools, with as many lookups as the investigation. */
export const BASELINES = { plain: 'context', agent: 'research' } as const;
export type Baseline = keyof typeof BASELINES;

/** One step with the same rules, context and model. A second, in reverse order, only tells whether it flips. */
export async function runBaseline(trial: Trial, baseline: Baseline): Promise<Attempt> {
  const first = await advise(trial, baseline, false);
  if (first.failed) return first;
  const second = await advise(trial, baseline, true);
  return { ...first, flipped: !second.failed && second.option !== first.option };
}

function advise({ ask, context, signal, withJournal }: Trial, baseline: Baseline, reversed: boolean): Promise<Attempt> {
  const role: Role = {
    id: 'adviser',
    title: 'Adviser',
    seat: 0,
    tier: 'strong',
    sees: BASELINES[baseline],
    lookups: LOOKUPS,
  };
  const given = briefOf(ask).options;
  const options = reversed ? given.toReversed() : given;
  const task = {
    role,
    reply: ADVICE.for({ options: options.map(({ id }) => id) }),
    prompt: sections(
      section('## The decision', ask.question),
      section('## The options', bullets(options.map(({ id, name }) => `${id}: ${name}`))),
      '## Your task',
      `Choose the option that suits this project best, and quote the lines that decide it. If the options are level, a key fact is missing or it turns on the user's values, choose "${NONE}".`,
    ),
  };

  return withJournal(reversed ? `${baseline}-reversed` : baseline, async (ports, events) => {
    const eventLog = new EventLog(ports.journal, events);
    if (isModelsFailure(eventLog.state.pause)) return failure(eventLog.state.meter);
    if (!events.some(({ type }) => type === 'step')) await eventLog.append({ type: 'running' });

    const { folder } = ports;
    const settings = ports.settings();
    const runContext = {
      eventLog,
      folder,
      settings,
      signal,
      sleep,
      models: await ports.models(),
      workspace: gatedWorkspace(folder),
      budget: new Budget(eventLog, () => settings),
    };
    try {
      const steps = new StepRunner(runContext, { segment: 0, replyTools: [ADVICE.tool], speakers: [role] });
      const [outcome] = await steps.take('', [task], async (_, step) => ({
        ...step,
        advice: task.reply.schema.parse(step.value),
      }));
      if (outcome.status === 'rejected') throw outcome.reason;
      const { advice, picked, excerpts = [] } = outcome.value;
      const evidence = advice.quotes
        .filter(({ text }) => text.trim())
        .map((quote) => ({ ...checkQuote(quote, [...includedItems(context), ...excerpts]), picked }));
      const option = options.find(({ id }) => id === advice.option)?.name;
      return {
        failed: false,
        option,
        confidence: option === undefined ? undefined : advice.confidence.level,
        evidence,
        quotes: countQuotes(evidence),
        flipped: false,
        meter: eventLog.state.meter,
      };
    } catch (error) {
      const pause = pauseFor(error);
      await eventLog.append({ type: 'paused', pause });
      if (isModelsFailure(pause)) return failure(eventLog.state.meter);
      throw new Interrupted(signal.aborted ? OUT_OF_TIME : pause);
    }
  });
}
