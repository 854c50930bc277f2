import * as z from 'zod';
import type { Brief } from '../../domain/brief';
import type { ExpectedPhase, Outcome, Protocol } from '../../engine/protocol';
import type { Run } from '../../engine/run';
import { Transcript } from '../common/transcript';
import { givesAway, pitchOf } from './pitch';
import { recordOf, recordPath, withDecision } from './record';
import { fields, preparation, stagingOf } from './setup';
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
  type Position,
  type Stage,
} from './speakers';
import { synthesis, SYNTHESIS, SYNTHESIS_WORDS, SYNTHESIZER } from './synthesis';

const UNTOLD = 'A design decision in a software project. Its details are kept from you.';

export const debate: Protocol = {
  name: 'debate',
  version: 1,
  title: 'Debate',
  purpose: 'Examine a subject that has no clear options yet.',
  asksQuestions: true,
  replies: [POSITION, CRITIQUE, AGREEMENT, SYNTHESIS],
  preparation,
  fields,
  outline,
  recordPath,
  withDecision,

  async run(run: Run): Promise<Outcome> {
    const { workspace, folder, settings } = run;
    const staging = stagingOf(run.brief.setup);
    const pitch = await run.once('pitch', z.string(), async () => pitchOf(workspace, await folder.list()));
    const subject = givesAway(run.brief.question, run.context) ? UNTOLD : run.brief.question;
    const stage: Stage = { ...staging, subject: staging.subject || subject, input: run, pitch };
    const transcript = new Transcript();
    const enter = (title: string, said: Position[]): Position[] => {
      transcript.add(
        title,
        said.map(({ speech }) => speech),
      );
      return said;
    };

    await run.phase('Positions');
    const positions = enter('Positions', await run.runSpeakers(stage.angles.map((angle) => position(stage, angle))));

    const crossCritique = async (title: string, held: readonly Position[]): Promise<Position[]> =>
      (await run.optionalPhase(title))
        ? enter(title, await run.runSpeakers(held.map((own) => critique(stage, own, held))))
        : [];
    const critiques = await crossCritique('Cross-critique', positions);

    if (
      stage.deep &&
      (await run.optionalPhase('Agreement')) &&
      !(await run.runStep(agreement(stage, critiques))).agree
    ) {
      const thesisOf = ({ angle }: Position): string[] =>
        critiques.flatMap((said) => (said.angle === angle ? said.speech.lead : []));
      await crossCritique(
        'Second cross-critique',
        positions.flatMap((own) => thesisOf(own).map((thesis) => updated(own, thesis))),
      );
    }

    await run.phase('Synthesis');
    const verdict = await run.runStep(synthesis(run, positions, transcript));
    await run.write(recordPath(run.brief, settings), recordOf(run, stage, verdict));
    return { verdict, record: transcript.text({ judge: true }) };
  },
};

function outline({ setup }: Brief): ExpectedPhase[] {
  const { angles, deep } = stagingOf(setup);
  const deeper = [
    { title: 'Agreement', roles: [MODERATOR], words: 40 },
    { title: 'Second cross-critique', roles: angles, words: WORDS.critique, optional: true },
  ];
  return [
    { title: 'Positions', roles: angles, words: WORDS.position },
    { title: 'Cross-critique', roles: angles, words: WORDS.critique },
    ...(deep ? deeper : []),
    { title: 'Synthesis', roles: [SYNTHESIZER], words: SYNTHESIS_WORDS },
  ];
}
