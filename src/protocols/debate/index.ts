import * as z from 'zod';
import type { Brief } from '../../domain/deliberation/brief';
import type { PhaseName } from '../../domain/journal/events';
import type { Outcome, Protocol } from '../../engine/protocol';
import type { ExpectedPhase, Step } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { argued, Transcript } from '../common/transcript';
import { givesAway, pitchOf } from './pitch';
import { debateRecord, fillDecision, recordPath } from './record';
import { fields, preparation, readSetup } from './setup';
import {
  agreement,
  AGREEMENT,
  critique,
  CRITIQUE,
  MODERATOR,
  position,
  POSITION,
  updated,
  WORDS,
  type DebateInput,
  type Position,
} from './speaker-steps';
import { SYNTHESIS, SYNTHESIS_WORDS, synthesize, SYNTHESIZER } from './synthesis';

const PHASES = {
  positions: { key: 'positions', title: 'Positions' },
  critique: { key: 'cross-critique', title: 'Cross-critique' },
  agreement: { key: 'agreement', title: 'Agreement' },
  secondCritique: { key: 'second-cross-critique', title: 'Second cross-critique' },
  synthesis: { key: 'synthesis', title: 'Synthesis' },
};

const HIDDEN_SUBJECT = 'A design decision in a software project. Its details are kept from you.';

export const debate: Protocol = {
  name: 'debate',
  version: 2,
  title: 'Debate',
  purpose: 'Examine a subject that has no clear options yet.',
  asksQuestions: true,
  rulesAgain: true,
  replies: [POSITION, CRITIQUE, AGREEMENT, SYNTHESIS],
  preparation,
  fields,
  outline,
  recordPath,
  fillDecision,

  async run(run: Run): Promise<Outcome> {
    const { workspace, folder, settings } = run;
    const setup = readSetup(run.brief.setup);
    const pitch = await run.observe('pitch', z.string(), async () => pitchOf(workspace, await folder.list()));
    const subject = givesAway(run.brief.question, run.sources) ? HIDDEN_SUBJECT : run.brief.question;
    const input: DebateInput = { ...setup, subject: setup.subject || subject, run, pitch };
    const { transcript, memory } = await argued(run, () => argue(input));

    await run.phase(PHASES.synthesis);
    const verdict = await synthesize(run, positionsIn(transcript, input), transcript);
    await run.write(recordPath(run.brief, settings), debateRecord(run, input, verdict));
    return { verdict, record: transcript.text({ judge: true }), memory };
  },
};

async function argue(input: DebateInput): Promise<Transcript> {
  const { run } = input;
  const transcript = new Transcript();
  const speak = async <Value>({ title }: PhaseName, steps: Step<Value, Position>[]): Promise<Position[]> => {
    const said = await run.runSpeakers(steps);
    const speeches = said.map(({ speech }) => speech);
    transcript.add(title, speeches);
    return said;
  };
  const critiquesOf = (all: readonly Position[]) => all.map((own) => critique(input, own, all));

  await run.phase(PHASES.positions);
  const openings = input.angles.map((angle) => position(input, angle));
  const positions = await speak(PHASES.positions, openings);

  if (!(await run.optionalPhase(PHASES.critique))) return transcript;
  const critiques = await speak(PHASES.critique, critiquesOf(positions));

  if (!input.deep || !(await run.optionalPhase(PHASES.agreement))) return transcript;
  const agree = await run.runStep(agreement(input, critiques));

  if (agree || !(await run.optionalPhase(PHASES.secondCritique))) return transcript;
  await speak(PHASES.secondCritique, critiquesOf(updated(positions, critiques)));
  return transcript;
}

/** Read from the transcript, which is all that a ruling on new evidence has. */
function positionsIn(transcript: Transcript, { angles }: DebateInput): Position[] {
  const speeches = transcript.entries[0]?.blocks.filter((block) => block.kind === 'speech') ?? [];
  return angles.flatMap((angle) =>
    speeches.filter(({ speaker }) => speaker.id === angle.id).map((speech) => ({ angle, speech })),
  );
}

function outline({ setup }: Brief): ExpectedPhase[] {
  const { angles, deep } = readSetup(setup);
  const deeper = [
    { ...PHASES.agreement, roles: [MODERATOR], words: 40 },
    { ...PHASES.secondCritique, roles: angles, words: WORDS.critique, optional: true },
  ];
  return [
    { ...PHASES.positions, roles: angles, words: WORDS.position },
    { ...PHASES.critique, roles: angles, words: WORDS.critique },
    ...(deep ? deeper : []),
    { ...PHASES.synthesis, roles: [SYNTHESIZER], words: SYNTHESIS_WORDS },
  ];
}
