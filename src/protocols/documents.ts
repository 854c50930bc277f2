import * as z from 'zod';
import type { Agenda, AgendaItem } from '../domain/jobs/agenda';
import type { PhaseName } from '../domain/journal/events';
import type { JobRun } from '../engine/job-run';
import type { Job } from '../engine/protocol';
import type { CheckQuotes, Role } from '../engine/roles';
import { prose, ReplyKind, several, yesOrNo } from '../engine/steps/reply';
import { sections } from '../util/markdown';
import { counted, listed, oneLine } from '../util/text';
import { citation } from './common/claims';
import { isEasy, raised, signals } from './common/signals';

const READER: Role = { id: 'reader', title: 'Reader', seat: 0, tier: 'strong', sees: 'context' };
const MOST_ITEMS = 12;

const item = {
  title: prose(140, 'The item in one line.'),
  quote: citation.meta({ description: 'The whole sentences of the document that are at issue.' }),
  detail: prose(400, 'Why it matters, naming any file that bears on it.'),
  signals,
  options: several(
    z.object({
      name: prose(80, 'A few words.'),
      summary: prose(200, 'What follows from it.'),
      rewrite: prose(500, "The text that would replace the quote, in the document's own voice."),
    }),
    [2, 3],
    'Ways to settle it. The one that you recommend comes first.',
  ),
  why: prose(240, 'Why you recommend the first.'),
  obviousWinner: yesOrNo('Whether the first plainly wins.'),
};

type SaidItem = z.infer<z.ZodObject<typeof item>>;

const items = <Item>(shape: z.ZodType<Item>): z.ZodType<{ items: Item[] }> =>
  z.object({ items: several(shape, [0, MOST_ITEMS], 'The most important first. Empty if there are none.') });

const OPEN_QUESTIONS = new ReplyKind('open_questions', 'The questions that a document leaves open.', () =>
  items(z.object(item)),
);

const FINDINGS = new ReplyKind('review', 'The findings of a review.', () =>
  items(
    z.object({
      ...item,
      priority: z
        .enum(['P0', 'P1', 'P2'])
        .meta({ description: 'P0: it cannot work. P1: it will cause real harm. P2: minor.' }),
      verdict: z.enum(['confirmed', 'needs clarification']),
      design: yesOrNo('Whether the fix is a design choice rather than a correction.'),
    }),
  ),
);

interface Reading<Item> {
  readonly phase: PhaseName;
  readonly noun: string;
  readonly reply: ReplyKind<unknown, { items: Item[] }>;
  readonly task: string;
  tags(item: Item): string[];
  /** Asked only of an item with enough signals, which `names` lists, and no obvious winner. */
  escalation(item: Item, names: string): AgendaItem['escalation'];
}

/** One reading of a document that lists its items. The user then goes through them at their own pace. */
function readDocument<Item extends SaidItem>(path: string, reading: Reading<Item>): Job {
  const { phase, noun, reply, task } = reading;

  const agendaItem = (said: Item, index: number, check: CheckQuotes): AgendaItem => ({
    id: String(index + 1),
    title: said.title,
    detail: said.detail,
    quote: check([{ ...said.quote, path }])[0] ?? { path, from: 1, to: 1, text: '', struck: 'No passage was quoted' },
    tags: reading.tags(said),
    signals: said.signals,
    options: said.options,
    recommended: 0,
    why: said.why,
    escalation: isEasy(said) ? undefined : reading.escalation(said, listed(raised(said.signals))),
  });

  async function run(run: JobRun): Promise<Agenda> {
    await run.phase(phase);
    const found = await run.runStep({
      role: READER,
      reply: reply.for({}),
      prompt: sections(
        '## Your task',
        `Read ${oneLine(path)}. The other files are its background. ${task} If there is nothing to report, report nothing.`,
      ),
      read: (said, { check }) => said.items.map((entry, index) => agendaItem(entry, index, check)),
    });

    if (found.length === MOST_ITEMS) {
      run.caveats.add(`One reading lists at most ${MOST_ITEMS} items. Settle these and run it again for more.`);
    }
    const headline = found.length === 0 ? 'Nothing to report' : counted(found.length, noun);
    const summary = found.length === 0 ? `No ${noun} was found in ${path}.` : '';
    return { kind: 'agenda', title: phase.title, path, items: found, headline, summary, caveats: [...run.caveats] };
  }

  const outline = [{ ...phase, roles: [READER], words: 1000 }];
  return { title: `${phase.title}: ${path}`, replies: [reply], outline, run };
}

export const openQuestions = (path: string): Job =>
  readDocument(path, {
    phase: { key: 'open-questions', title: 'Open questions' },
    noun: 'open question',
    reply: OPEN_QUESTIONS,
    task: 'Find the questions that it leaves open: those it asks, those it marks as to be decided, and choices that it needs but never makes. Leave out what the document or an accepted ADR already settles.',
    tags: () => [],
    escalation: (_, names) => ({
      protocol: 'advocates',
      why: `This question is ${names}, with no obvious winner.`,
      automatic: false,
    }),
  });

export const reviewDocument = (path: string): Job =>
  readDocument(path, {
    phase: { key: 'review', title: 'Review' },
    noun: 'finding',
    reply: FINDINGS,
    task: 'Review it as the engineer who must build from it. Report where it contradicts itself, the code or an accepted ADR, where it could not work, and where two readers would build different things. Leave out matters of style. Call a finding confirmed only if the files prove it.',
    tags: ({ priority, verdict }) => [priority, verdict],
    escalation({ verdict, priority, design }, names) {
      if (verdict !== 'confirmed' || priority === 'P2' || !design) return undefined;
      const why = `This is a confirmed ${priority} design finding that is ${names}, with no obvious fix.`;
      return { protocol: 'advocates', why, automatic: true };
    },
  });
