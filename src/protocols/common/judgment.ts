import * as z from 'zod';
import type { Speech, Table } from '../../domain/blocks';
import { optionsOf, type Brief, type Option } from '../../domain/brief';
import { capConfidence } from '../../domain/confidence';
import { BLANK_VERDICT, type Level, type Verdict } from '../../domain/verdict';
import type { Role } from '../../engine/protocol';
import type { Run } from '../../engine/run';
import { each, NONE, oneOf, prose, ReplyKind, several, yesOrNo, type Ids } from '../../engine/steps/reply';
import { bullets, section, sections } from '../../util/markdown';
import { briefText, optionLine } from './brief-text';
import { claimSentence, nonBlank, rating } from './claims';
import { factors, grounded, type SaidFactor } from './factors';
import type { Case, Report } from './report';
import { speechBy } from './speech';

export const JUDGMENT_WORDS = 400;

export interface Judgment {
  readonly options: Record<string, { strongest: string; drawback: string; suits: string; puzzling: boolean }>;
  readonly factors: SaidFactor[];
  readonly option: string;
  readonly summary: string;
  readonly givenUp: string;
  readonly hingesOn: string;
  readonly runnerUp: string;
  readonly revisit: string[];
  readonly confidence: { level: Level; reason: string };
}

interface JudgmentIds {
  /** Each option's claims, by its id, in the order in which the judge reads them. */
  readonly claims: Readonly<Record<string, Ids>>;
  readonly mayAbstain: boolean;
}

// The assessment comes before the choice, so that a model that writes in order has weighed before it picks.
export const JUDGMENT = new ReplyKind<JudgmentIds, Judgment>(
  'judgment',
  "The judge's final decision.",
  ({ claims, mayAbstain }) => {
    const options = claims && Object.keys(claims);
    const assessment = (id = ''): z.ZodType<Judgment['options'][string]> =>
      z.object({
        strongest: oneOf(claims && (claims[id]?.length ? claims[id] : [NONE]), 'The id of the best claim made for it.'),
        drawback: prose(240, 'What counts most against it here, in a sentence that stands alone.'),
        suits: prose(160, 'Whose priorities it would suit.'),
        puzzling: yesOrNo('Whether a newcomer to the project would be surprised to find it chosen.'),
      });
    return z.object({
      options: each(options, assessment, 'Each option, by id.'),
      factors: factors(claims && Object.values(claims).flat()),
      option: oneOf(options && (mayAbstain ? [...options, NONE] : options), 'The id of the option that you choose.'),
      summary: prose(500, 'Why, in two or three sentences about this project.'),
      givenUp: prose(300, 'What this choice gives up.'),
      hingesOn: prose(240, 'The one fact or priority that would settle it, or turn it the other way.'),
      runnerUp: oneOf(options, 'The id of the strongest of the other options.'),
      revisit: several(prose(200, 'Something that one could observe.'), [1, 3], 'When to reopen the decision.'),
      confidence: rating,
    });
  },
);

/** The judge, and the same judge reading in reverse. Neither researches: they weigh what was argued. */
export function judgesOf(brief: Brief): [Role, Role] {
  const judge = {
    id: 'judge',
    title: 'Judge',
    seat: optionsOf(brief).length,
    tier: 'judge',
    sees: 'context',
  } as const;
  return [judge, { ...judge, id: 'second-judge', title: 'Judge, in reverse order', seat: judge.seat + 1 }];
}

/** Judges favour what they read first, so the judgment is asked for twice, the second time with everything reversed. */
export async function judgeTwice(
  run: Run,
  { transcript }: Case,
  task: string,
  mayAbstain: boolean,
): Promise<[Judgment, Judgment]> {
  const steps = judgesOf(run.brief).map((role, reading) => {
    const reversed = reading === 1;
    const options = reversed ? optionsOf(run.brief).toReversed() : optionsOf(run.brief);
    const claims = Object.fromEntries(options.map(({ id }) => [id, transcript.claims(id).map((claim) => claim.id)]));
    return {
      role,
      reply: JUDGMENT.for({ claims, mayAbstain }),
      prompt: sections(
        briefText(run),
        section('## The options', bullets(options.map(optionLine))),
        transcript.text({ judge: true, afresh: true, reversed }),
        '## Your task',
        'You are the judge. Decide on what the evidence shows, not on who spoke first, longest or most surely. An option that fails a must-have is out. Read the lines around each quote to see whether it proves what is claimed, and treat an unsourced claim as a guess.',
        `${task} Your sentences go into a record for people who saw no debate, so use no ids in them. Stay under ${JUDGMENT_WORDS} words.`,
      ),
      read: (judgment: Judgment) => judgment,
      show: (judgment: Judgment) => asSpeech(role, judgment, options),
    };
  });
  return (await run.runSteps(steps)) as [Judgment, Judgment];
}

export function choiceName({ option }: Judgment, options: readonly Option[]): string {
  return options.find(({ id }) => id === option)?.name ?? 'no judgment';
}

export function orderCaveat(run: Run, [first, second]: readonly [Judgment, Judgment]): string {
  const options = optionsOf(run.brief);
  return `The order of the speeches changed the verdict: "${choiceName(first, options)}" as given, and "${choiceName(second, options)}" in reverse.`;
}

/** The parts of a verdict that hold whether or not an option was chosen. */
export function assessment(run: Run, judgment: Judgment, heard: Case, chosen?: string): Verdict {
  const options = optionsOf(run.brief);
  return {
    ...BLANK_VERDICT,
    ...grounded(judgment.factors, heard.transcript.claims()),
    summary: judgment.summary,
    options: options.map(({ id, name, summary }) => ({
      id,
      name,
      summary,
      drawback: judgment.options[id]?.drawback ?? '',
      risk: heard.reports.find(({ advocate }) => advocate.id === id)?.risk ?? '',
      puzzling: judgment.options[id]?.puzzling ?? false,
    })),
    blocks: [comparison(options, judgment, heard, chosen)],
  };
}

export function recommendation(run: Run, judgment: Judgment, heard: Case, orderMattered = false): Verdict {
  const options = optionsOf(run.brief);
  const verdict = assessment(run, judgment, heard, judgment.option);
  const name = choiceName(judgment, options);
  // The dissent is a rival's own words. If the judge named the winner as runner-up, the next rival speaks.
  const rivals = heard.reports.map(({ advocate }) => advocate).filter(({ id }) => id !== judgment.option);
  const rival = rivals.find(({ id }) => id === judgment.runnerUp) ?? rivals[0];
  const point =
    rival && heard.transcript.claims(rival.id).find(({ id }) => id === judgment.options[rival.id]?.strongest);
  return {
    ...verdict,
    headline: name,
    recommendation: { name, option: judgment.option },
    confidence: capConfidence(judgment.confidence, {
      ...run.confidenceInputs,
      factors: verdict.factors,
      orderMattered,
    }),
    orderMattered,
    givenUp: judgment.givenUp,
    dissent: rival && point ? { by: rival.title, text: claimSentence(point) } : null,
    revisit: nonBlank(judgment.revisit),
  };
}

function comparison(
  options: readonly Option[],
  judgment: Judgment,
  { reports, transcript }: Case,
  chosen?: string,
): Table {
  const row = (label: string, cell: (report: Report) => string | undefined): Table['rows'][number] => ({
    label,
    cells: options.map(({ id }) => {
      const report = reports.find(({ advocate }) => advocate.id === id);
      return (report && cell(report)) ?? 'Its advocate was not heard.';
    }),
  });
  const strongest = ({ advocate }: Report): string | undefined =>
    transcript.claims(advocate.id).find(({ id }) => id === judgment.options[advocate.id]?.strongest)?.headline;
  return {
    kind: 'table',
    title: 'Comparison',
    columns: options.map(({ name }) => name),
    favoured: chosen === undefined ? undefined : options.findIndex(({ id }) => id === chosen),
    rows: [
      row('Core idea', ({ speech }) => speech.lead),
      row('Strongest argument', strongest),
      row('Knock-on effects', ({ knockOn }) => knockOn),
      row('Biggest risk', ({ risk }) => risk),
      row('Reversal cost', ({ reversal }) => reversal),
    ],
  };
}

function asSpeech(role: Role, judgment: Judgment, options: readonly Option[]): Speech {
  return speechBy(role, {
    lead: judgment.option === NONE ? 'No judgment.' : `For ${choiceName(judgment, options)}.`,
    remarks: { Why: judgment.summary, 'Hinges on': judgment.hingesOn },
  });
}
