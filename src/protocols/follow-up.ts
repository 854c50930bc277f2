import * as z from 'zod';
import type { Outcome, Protocol } from '../engine/protocol';
import type { Run } from '../engine/run';
import { prose, ReplyKind, several } from '../engine/steps/reply';
import { bullets, section, sections } from '../util/markdown';
import { oneLine } from '../util/text';
import { briefText } from './common/brief-text';
import { claim, numbered } from './common/claims';
import { JUDGE } from './common/judgment';
import { speechText } from './common/transcript';

const PHASE = { key: 'follow-up', title: 'Follow-up' };
const WORDS = 200;

export const FOLLOW_UP = new ReplyKind('follow_up', "The judge's answer to a question after the verdict.", () =>
  z.object({
    answer: prose(500, 'The direct answer.'),
    claims: several(claim, [0, 3], 'What it rests on.'),
    effect: prose(240, 'Whether the verdict still stands, and if not, what should be argued again.'),
  }),
);

/** A question to the judge after a result. It keeps the protocol's replies, and so its cached prefix. */
export function followUpTo(protocol: Protocol): Protocol {
  return {
    ...protocol,
    recast: undefined,
    outline: () => [{ ...PHASE, roles: [JUDGE], words: WORDS }],
    run: answer,
  };
}

async function answer(run: Run): Promise<Outcome> {
  const { earlier } = run;
  if (!earlier) throw new Error('there is no verdict to follow up');
  const { headline, summary, factors } = earlier.verdict;
  const question = run.segment.amendment?.text ?? '';

  await run.phase(PHASE);
  const speech = await run.runStep({
    role: JUDGE,
    reply: FOLLOW_UP.for({}),
    prompt: sections(
      briefText(run),
      earlier.record,
      section(
        '## Your verdict',
        sections(oneLine(`${headline}. ${summary}`), bullets(factors.map(({ text }) => oneLine(text)))),
      ),
      section('## The user now asks', question),
      '## Your task',
      `You are the judge. Answer the user from the files and from what was argued. If neither tells, say so. If the question shows your verdict to be wrong, say that plainly. Stay under ${WORDS} words.`,
    ),
    read: (reply, { check, say }) =>
      say({
        lead: reply.answer,
        claims: numbered(reply.claims, 'Follow-up ', 0, check),
        remarks: { 'The verdict': reply.effect },
      }),
  });
  return {
    ...earlier,
    record: sections(earlier.record, `## The user asked: ${oneLine(question)}`, speechText(speech)),
  };
}
