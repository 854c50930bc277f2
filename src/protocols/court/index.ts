import type { Brief } from '../../domain/brief';
import { MOST_ROUNDS } from '../../domain/settings';
import type { ExpectedPhase, Outcome, Protocol } from '../../engine/protocol';
import type { Run } from '../../engine/run';
import { choiceField } from '../common/fields';
import { judgesOf, judgeTwice, JUDGMENT, JUDGMENT_WORDS } from '../common/judgment';
import { advocatesOf, REPORT, REPORT_WORDS, runReports } from '../common/report';
import { answers, ANSWERS, ARGUMENT, lastWord, rebuttal, WORDS } from './advocate';
import { leaning, LEANING, questions, QUESTIONS } from './judge';
import { phasesIn, type Round } from './round';
import { JUDGMENT_TASK, ruling } from './ruling';

const OPENINGS = { key: 'openings', title: 'Openings' };
const RULING = { key: 'judgment', title: 'Judgment' };
const ROUND_CHOICES = Array.from({ length: MOST_ROUNDS }, (_, index) => String(index + 1));

export const court: Protocol = {
  name: 'court',
  version: 1,
  title: 'Court',
  purpose: 'Choose among options, thoroughly.',
  asksQuestions: true,
  options: { least: 2, most: Infinity },
  replies: [REPORT, ARGUMENT, QUESTIONS, ANSWERS, LEANING, JUDGMENT],
  fields: (setup, settings) => [
    choiceField(setup, 'rounds', 'Rounds, at most', ROUND_CHOICES, String(settings.rounds)),
  ],
  outline,

  async run(run: Run): Promise<Outcome> {
    const heard = await runReports(run, OPENINGS);
    const { transcript } = heard;

    let round: Round | undefined = { run, transcript, number: 1, from: 'rebuttals', openPoint: '' };
    while (round) round = await runRound(round);

    await run.phase(RULING);
    const judgments = await judgeTwice(run, heard, JUDGMENT_TASK, true);
    return {
      verdict: ruling(run, judgments, heard),
      record: transcript.text({ judge: true, afresh: true }),
    };
  },
};

/** Runs one round, and gives the next if the judge calls one. */
async function runRound(round: Round): Promise<Round | undefined> {
  const { run, transcript, number } = round;
  const phases = phasesIn(number);
  const advocates = advocatesOf(run.brief);

  if (round.from === 'rebuttals') {
    if (!(await run.optionalPhase(phases.rebuttals))) return undefined;
    transcript.add(
      phases.rebuttals.title,
      await run.runSpeakers(advocates.map((advocate) => rebuttal(round, advocate))),
    );
  }

  if (!(await run.optionalPhase(phases.questions))) return undefined;
  const asked = await run.runStep(
    questions(
      round,
      advocates.filter((advocate) => run.isPresent(advocate)),
    ),
  );
  for (const [index, question] of asked.entries()) await run.show(`question-${index}`, question);
  const replies = await run.runSpeakers(advocates.flatMap((advocate) => answers(round, advocate, asked) ?? []));
  const answered = asked.map((question, index) => ({
    ...question,
    answers: replies.flatMap((reply) => reply.get(index) ?? []),
  }));
  for (const [index, question] of answered.entries()) await run.show(`question-${index}`, question);
  transcript.add(phases.questions.title, answered);

  if (!(await run.optionalPhase(phases.leaning))) return undefined;
  const { speech, next } = await run.runStep(leaning(round, number < Number(run.brief.setup.rounds)));
  transcript.add(phases.leaning.title, [speech], { offRecord: true });

  if (!(await run.optionalPhase(phases.lastWords))) return undefined;
  transcript.add(phases.lastWords.title, await run.runSpeakers(advocates.map((advocate) => lastWord(round, advocate))));
  return next && { ...round, ...next, number: number + 1 };
}

function outline(brief: Brief): ExpectedPhase[] {
  const advocates = advocatesOf(brief);
  const judges = judgesOf(brief);
  const [judge] = judges;
  const rounds = Array.from({ length: Number(brief.setup.rounds) }, (_, index) => {
    const phases = phasesIn(index + 1);
    return [
      { ...phases.rebuttals, roles: advocates, words: WORDS.rebuttal },
      { ...phases.questions, roles: [judge], words: 40 * advocates.length },
      { ...phases.questions, roles: advocates, words: WORDS.answer },
      { ...phases.leaning, roles: [judge], words: 150 },
      { ...phases.lastWords, roles: advocates, words: WORDS.lastWord },
    ].map((phase) => ({ ...phase, optional: index > 0 }));
  });
  return [
    { ...OPENINGS, roles: advocates, words: REPORT_WORDS },
    ...rounds.flat(),
    { ...RULING, roles: judges, words: JUDGMENT_WORDS },
  ];
}
