import * as z from 'zod';
import type { Speech } from '../../domain/deliberation/blocks';
import { optionsOf, type Brief, type Option } from '../../domain/deliberation/brief';
import { Level } from '../../domain/deliberation/verdict';
import type { PhaseName } from '../../domain/journal/events';
import type { Role, Step } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { prose, ReplyKind, several } from '../../engine/steps/reply';
import { section, sections } from '../../util/markdown';
import { capitalised } from '../../util/text';
import { briefText, bulleted, optionLine } from './brief-text';
import { claim, nonBlank, numbered } from './claims';
import { Transcript } from './transcript';

export const REPORT_WORDS = 450;

/** Its id is its option's, and is the letter of its claims. */
export interface Advocate extends Role {
  readonly option: Option;
}

export function advocatesOf(brief: Brief): Advocate[] {
  return optionsOf(brief).map((option, seat) => ({
    id: option.id,
    title: `Advocate for ${option.name}`,
    seat,
    tier: 'strong',
    sees: 'research',
    option,
  }));
}

export const reversal = z.object({ why: prose(200, 'What undoing it in a year would take.'), cost: Level });

export const reversalText = ({ cost, why }: z.infer<typeof reversal>): string => `${capitalised(cost)}. ${why}`;

const schema = z.object({
  coreIdea: prose(240, 'The case for your option in one sentence.'),
  arguments: several(
    claim,
    [1, 5],
    "Strongest first, each tied to this project's documents or code. Three, if there are three.",
  ),
  knockOn: prose(400, 'Which open questions of this project it settles or complicates. Name them.'),
  biggestRisk: prose(300, 'The likeliest way for it to go wrong here.'),
  reversal,
  weaknesses: several(prose(240, 'A weakness.'), [1, 3], 'Real weaknesses to which you have no answer.'),
});

export const REPORT = new ReplyKind('report', "An advocate's opening case for one option.", () => schema);

/** Opens a case with a phase in which each advocate reports. */
export async function runReports(run: Run, phase: PhaseName): Promise<Transcript> {
  await run.phase(phase);
  const transcript = new Transcript();
  transcript.add(phase.title, await run.runSpeakers(advocatesOf(run.brief).map((advocate) => report(run, advocate))));
  return transcript;
}

/** An advocate's opening. It knows its rivals by name only, and attacks none. */
function report(run: Run, advocate: Advocate): Step<z.infer<typeof schema>, Speech> {
  const rivals = optionsOf(run.brief).filter(({ id }) => id !== advocate.id);
  return {
    role: advocate,
    reusable: true,
    reply: REPORT.for({}),
    prompt: sections(
      briefText(run),
      section('## Your option', optionLine(advocate.option)),
      section('## Also being considered', bulleted(rivals.map(({ name }) => name))),
      '## Your task',
      `You are the advocate for "${advocate.option.name}". Make the strongest honest case for it, and for it alone: the other options have their own advocates, so do not discuss them. Tie each argument to something in this project's files, and say why that fact favours your option. The judge gives little weight to claims without a quote, and trusts an advocate who names their own weaknesses. Stay under ${REPORT_WORDS} words.`,
    ),
    read: (reply, { check, say }) =>
      say({
        lead: reply.coreIdea,
        claims: numbered(reply.arguments, advocate.id, 0, check),
        remarks: {
          'Knock-on effects': reply.knockOn,
          'Biggest risk': reply.biggestRisk,
          'Reversal cost': reversalText(reply.reversal),
          'Admitted weaknesses': nonBlank(reply.weaknesses).join(' '),
        },
      }),
  };
}
