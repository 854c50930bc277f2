import { isEqual } from 'es-toolkit';
import { withChanges, type BriefChanges } from '../../app/deliberate/change-brief';
import type { Deliberation } from '../../app/deliberate/deliberation';
import type { Brief } from '../../domain/deliberation/brief';
import { findingId } from '../../domain/deliberation/investigation';
import type { Answers, Question } from '../../domain/deliberation/pause';
import type { State } from '../../domain/journal/state';
import { oneLine } from '../../util/text';
import { isYes, say, type Keyboard } from '../terminal';
import { offerExperiments, settleExperiments } from './experiments';
import { briefLines, showPlan } from './progress';

/** Carries a deliberation as far as it can go. Without a keyboard it takes the defaults, and consents to nothing. */
export async function runToResult(
  deliberation: Deliberation,
  keyboard: Keyboard | undefined,
  changes: BriefChanges = {},
  quick?: boolean,
): Promise<void> {
  for (;;) {
    const { stage, brief, pause } = deliberation.state;
    if (stage === 'brief' && brief) {
      await offerExperiments(deliberation, keyboard);
      const changed = { ...withChanges(brief, changes, deliberation.events), quick };
      const lines = briefLines(changed);
      if (!isEqual(lines, briefLines(brief))) say('', 'With your changes:', ...lines);
      if (!(await leaveBrief(deliberation, changed, keyboard))) return;
    } else if (pause?.cause === 'experiment') {
      if (!(await settleExperiments(deliberation, keyboard))) return;
      await deliberation.resume();
    } else {
      const answers =
        stage === 'paused' && pause?.inquiry && (await answersTo(pause.message, pause.inquiry.questions, keyboard));
      if (!answers) return;
      await deliberation.resume(answers);
    }
  }
}

/** Starts the run, or frames again. False if it can do neither. */
async function leaveBrief(
  deliberation: Deliberation,
  proposed: Brief,
  keyboard: Keyboard | undefined,
): Promise<boolean> {
  let brief = keyboard && !proposed.quick ? await withAnswers(proposed, keyboard) : proposed;
  const learned = brief.questions.some(({ answer }, index) => answer !== proposed.questions[index]?.answer);
  if (learned && (await keyboard?.confirm('Frame it again with these answers?'))) {
    await deliberation.frameAgain(brief);
    return true;
  }

  let plan = await deliberation.plan(brief);
  while (plan.obstacle) {
    say(plan.obstacle.message);
    const added = await keyboard?.ask('Another option (blank to leave):');
    if (!added) break;
    brief = withChanges(brief, { options: [added] }, deliberation.events);
    plan = await deliberation.plan(brief);
  }
  if (!plan.obstacle && !brief.quick) showPlan(plan);
  let start = !plan.obstacle;
  if (start && keyboard && !brief.quick) ({ brief, start } = await confirmed(brief, deliberation.state, keyboard));
  await (start ? deliberation.start(brief) : deliberation.revise(brief));
  return start;
}

/** Asks whether to start, and asks again after each answer that changes the brief. */
async function confirmed(
  proposed: Brief,
  { investigation }: State,
  keyboard: Keyboard,
): Promise<{ brief: Brief; start: boolean }> {
  say('Here "quick" takes the quick answer, "-2" strikes finding 2, and "+TEXT" adds a fact.');
  for (let brief = proposed; ;) {
    const typed = await keyboard.ask('Start? [Y/n]');
    if (typed?.toLowerCase() === 'quick') return { brief: { ...brief, quick: true }, start: true };
    if (typed?.startsWith('+')) brief = { ...brief, facts: [...(brief.facts ?? []), typed.slice(1).trim()] };
    else if (typed?.startsWith('-')) {
      const finding = investigation?.findings.find(({ id }) => id === findingId(Number(typed.slice(1))));
      say(finding ? `Struck: ${oneLine(finding.headline)}` : 'There is no finding with that number.');
      if (finding) brief = { ...brief, struck: [...(brief.struck ?? []), finding.id] };
    } else return { brief, start: isYes(typed, true) };
  }
}

async function withAnswers(brief: Brief, keyboard: Keyboard): Promise<Brief> {
  const questions: Brief['questions'] = [];
  for (const { text, answer } of brief.questions) {
    questions.push({ text, answer: answer || ((await keyboard.ask(`${text} (blank to skip)`)) ?? '') });
  }
  return { ...brief, questions };
}

async function answersTo(
  message: string,
  questions: readonly Question[],
  keyboard: Keyboard | undefined,
): Promise<Answers | undefined> {
  const answers: Answers = {};
  if (keyboard) say('', message);
  for (const question of questions) {
    const answer = keyboard ? await answerTo(question, keyboard) : question.unattended;
    if (!answer) return undefined;
    answers[question.id] = answer;
  }
  return answers;
}

async function answerTo({ text, choices, free, suggested }: Question, keyboard: Keyboard): Promise<string | undefined> {
  say(
    text,
    ...choices.map(
      ({ label, value, effect }, index) =>
        `  ${index + 1}. ${label}${value === suggested ? ' (recommended)' : ''}. ${effect}`,
    ),
  );
  if (choices.length === 0) {
    const typed = await keyboard.ask(`[${suggested ?? ''}]`);
    return typed === '' ? suggested : typed;
  }
  const typed = await keyboard.ask(`A number${free ? ' or your own answer' : ''} (blank to pause):`);
  return choices[Number(typed) - 1]?.value ?? (free ? typed : undefined);
}
