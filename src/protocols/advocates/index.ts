import type { Outcome, Protocol } from '../../engine/protocol';
import type { Run } from '../../engine/run';
import { judgesOf, judgeTwice, JUDGMENT, judgmentWords } from '../common/judgment';
import { advocatesOf, REPORT, REPORT_WORDS, runReports } from '../common/report';
import { argued } from '../common/transcript';
import { recommendation } from '../common/verdict';

const REPORTS = { key: 'reports', title: 'Reports' };
const SYNTHESIS = { key: 'synthesis', title: 'Synthesis' };

const TASK =
  'The advocates did not hear each other, so set their claims against one another yourself. You must recommend one option; if it is close, say so in your confidence.';

export const advocates: Protocol = {
  name: 'advocates',
  version: 2,
  title: 'Advocates',
  purpose: 'Choose among two or three options, quickly.',
  asksQuestions: true,
  rulesAgain: true,
  options: { least: 2, most: 3 },
  replies: [REPORT, JUDGMENT],
  fields: () => [],
  outline: (brief) => [
    { ...REPORTS, roles: advocatesOf(brief), words: REPORT_WORDS },
    { ...SYNTHESIS, roles: judgesOf(brief), words: judgmentWords(brief) },
  ],

  async run(run: Run): Promise<Outcome> {
    const { transcript, memory } = await argued(run, () => runReports(run, REPORTS));

    await run.phase(SYNTHESIS);
    const [first, second] = await judgeTwice(run, transcript, TASK, false);
    const verdict = recommendation(run, first, transcript, first.option !== second.option);
    return { verdict, record: transcript.text({ judge: true }), memory };
  },
};
