import type { Brief } from '../../domain/deliberation/brief';
import type { PhaseName } from '../../domain/journal/events';
import { MOST_ROUNDS } from '../../domain/settings';
import type { Outcome, Protocol } from '../../engine/protocol';
import type { ExpectedPhase } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { choiceField } from '../common/fields';
import { JUDGE, judgesOf, judgeTwice, JUDGMENT, judgmentWords } from '../common/judgment';
import { advocatesOf, REPORT, REPORT_WORDS, runReports, type Advocate } from '../common/report';
import { argued, type Transcript } from '../common/transcript';
import { answers, ANSWERS, ARGUMENT, lastWord, rebuttal, WORDS, type Answered, type Statement } from './advocate';
import { JUDGMENT_TASK, leaning, LEANING, questions, QUESTIONS, ruling } from './judge';
import { phasesIn, type Round } from './round';

const OPENINGS = { key: 'openings', title: 'Openings' };
const RULING = { key: 'judgment', title: 'Judgment' };
const ROUND_CHOICES = Array.from({ length: MOST_ROUNDS }, (_, index) => String(index + 1));

export const court: Protocol = {
  name: 'court',
  version: 2,
  title: 'Court',
  purpose: 'Choose among options, thoroughly.',
  asksQuestions: true,
  rulesAgain: true,
  options: { least: 2, most: Infinity },
  replies: [REPORT, ARGUMENT, QUESTIONS, ANSWERS, LEANING, JUDGMENT],
  fields: (setup, settings) => [
    choiceField(setup, 'rounds', 'Rounds, at most', ROUND_CHOICES, String(settings.rounds)),
  ],
  outline,

  async run(run: Run): Promise<Outcome> {
    const { transcript, memory } = await argued(run, () => argue(run));

    await run.phase(RULING);
    const verdict = ruling(run, await judgeTwice(run, transcript, JUDGMENT_TASK, true), transcript);
    return { verdict, record: transcript.text({ judge: true, afresh: true }), memory };
  },
};

async function argue(run: Run): Promise<Transcript> {
  const transcript = await runReports(run, OPENINGS);
  let round: Round | undefined = { run, transcript, number: 1, from: 'rebuttals', openPoint: '' };
  while (round) round = await runRound(round);
  return transcript;
}

/** Runs one round, and gives the next if the judge calls one. It ends early once nobody is left to argue with. */
async function runRound(round: Round): Promise<Round | undefined> {
  const { run, transcript, number } = round;
  const phases = phasesIn(number);
  const arguing = (): Advocate[] =>
    advocatesOf(run.brief).filter((advocate) => run.isPresent(advocate) && !transcript.conceded.has(advocate.id));
  const isSettled = (): boolean => transcript.conceded.size > 0 && arguing().length < 2;
  const begin = async (phase: PhaseName): Promise<boolean> => !isSettled() && run.optionalPhase(phase);

  if (round.from === 'rebuttals') {
    if (!(await begin(phases.rebuttals))) return undefined;
    const rebuttals = await run.runSpeakers(arguing().map((advocate) => rebuttal(round, advocate)));
    enter(transcript, phases.rebuttals.title, rebuttals);
  }

  if (!(await begin(phases.questions))) return undefined;
  await examine(round, arguing(), phases.questions.title);

  if (!(await begin(phases.leaning))) return undefined;
  const { speech, doubts, next } = await run.runStep(leaning(round, arguing()));
  transcript.add(phases.leaning.title, [speech], { offRecord: true });

  if (doubts.length > 0) {
    if (!(await begin(phases.lastWords))) return undefined;
    const lastWords = await run.runSpeakers(doubts.map(({ advocate, doubt }) => lastWord(round, advocate, doubt)));
    enter(transcript, phases.lastWords.title, lastWords);
  }
  return next && { ...round, ...next, number: number + 1 };
}

/** The judge's questions, each shown at once and again with each answer as it comes. */
async function examine(round: Round, advocates: readonly Advocate[], title: string): Promise<void> {
  const { run, transcript } = round;
  const { asked, experiments } = await run.runStep(questions(round, advocates));
  for (const [index, question] of asked.entries()) await run.show(`question-${index}`, question);
  await run.measure(JUDGE, experiments);

  const answered = [...asked];
  const showAnswers = async (reply: Answered): Promise<void> => {
    for (const [index, answer] of reply.answers) {
      const question = answered[index];
      if (!question) continue;
      const all = [...question.answers, answer].sort((a, b) => a.speaker.seat - b.speaker.seat);
      await run.show(`question-${index}`, (answered[index] = { ...question, answers: all }));
    }
  };
  const steps = advocates.flatMap((advocate) => answers(round, advocate, asked) ?? []);
  const replies = await run.runSpeakers(steps.map((step) => ({ ...step, after: showAnswers })));
  transcript.add(title, answered);

  const statements = replies.flatMap(({ statement }) => statement ?? []);
  for (const { speech } of statements) await run.show(speech.speaker.id, speech);
  enter(transcript, 'Changed under questioning', statements);
}

/** Adds speeches to the transcript, with the claims and cases that they give up. */
function enter(transcript: Transcript, title: string, statements: readonly Statement[]): void {
  const speeches = statements.map(({ speech }) => speech);
  transcript.add(title, speeches);
  for (const { speech, withdraws, stance } of statements) {
    for (const id of withdraws) transcript.withdrawn.add(id);
    if (stance === 'concede') transcript.conceded.add(speech.speaker.id);
  }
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
    { ...RULING, roles: judges, words: judgmentWords(brief) },
  ];
}
