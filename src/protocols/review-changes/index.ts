import { sumBy, uniq, uniqBy } from 'es-toolkit';
import { isFound } from '../../domain/deliberation/blocks';
import { Assessment, CONFLICT_ID, type Conflict, type Review, type ReviewRequest } from '../../domain/jobs/review';
import { describeScope } from '../../domain/sources/change';
import { includedItems, type Context, type ContextItem } from '../../domain/sources/context';
import type { JobRun } from '../../engine/job-run';
import type { Job } from '../../engine/protocol';
import type { CheckQuotes, Role, Step } from '../../engine/roles';
import type { ReplyOf } from '../../engine/steps/reply';
import { reviewHeadline } from '../../render/review';
import { hash } from '../../util/hash';
import { counted } from '../../util/text';
import { changedLine } from './changed-line';
import {
  ASSESSMENTS,
  DEFENCE,
  defencePrompt,
  recordId,
  reviewPrompt,
  type ChangePart,
  type SaidAssessment,
} from './prompts';

const READING = { key: 'reading', title: 'Review' };
const DEFENDING = { key: 'defence', title: 'Defence' };
const WORDS_A_RECORD = 50;
const READER = { tier: 'strong', sees: 'research' } as const;

const FINDINGS: Readonly<Record<SaidAssessment['finding'], Assessment['finding']>> = {
  'goes against it': 'against',
  'cannot be told from code': 'cannot-tell',
  'carries it out': 'carries-out',
  'does not bear': 'unrelated',
};
/** Where the parts of a change stand differently to a record, the gravest is reported. */
const GRAVEST_FIRST = Assessment.shape.finding.options;

/** The parts that have both a change and a record left, after the user's ticks. */
export function partsOf(context: Context): ChangePart[] {
  const items = includedItems(context);
  const numbers = uniq(items.flatMap(({ parts = [] }) => parts)).sort((a, b) => a - b);
  const all = numbers.flatMap((number) => {
    const own = items.filter(({ parts }) => parts?.includes(number));
    const diffs = own.filter(({ kind }) => kind === 'diff');
    const records = own.filter(({ kind }) => kind === 'adr');
    return diffs.length > 0 && records.length > 0 ? { diffs, records } : [];
  });
  return all.map((part) => ({ ...part, isOneOfSeveral: all.length > 1 }));
}

/**
 * A reviewer reads each part of the change beside its records. A conflict needs two quotes that code has found, and must
 * then survive a defence by a call that has not seen the review.
 */
export function reviewChanges(request: ReviewRequest, context: Context): Job {
  const parts = partsOf(context);
  const reviewer = (seat: number): Role => {
    const title = parts.length > 1 ? `Reviewer of part ${seat + 1}` : 'Reviewer';
    return { ...READER, id: `reviewer-${seat + 1}`, title, seat };
  };
  const defender = (id: string): Role => ({ ...READER, id: `defender-${id}`, title: 'Defender', seat: parts.length });

  async function run(run: JobRun): Promise<Review> {
    await run.phase(READING);
    const readings = (await run.runSteps(parts.map((part, seat) => review(reviewer(seat), part)))).flat();
    const claims = uniqBy(
      readings.flatMap(({ part, conflicts }) => conflicts.map((conflict) => ({ part, conflict }))),
      ({ conflict }) => conflict.id,
    );

    const contested = claims.filter(({ conflict }) => request.dismissed[conflict.id] === undefined);
    if (contested.length > 0) await run.phase(DEFENDING);
    const defended = await run.runSteps(
      contested.map(({ part, conflict }) => defence(defender(conflict.id), part, conflict)),
    );

    const conflicts = claims.map(({ conflict }) => defended.find(({ id }) => id === conflict.id) ?? conflict);
    const open = defended.filter((conflict) => !conflict.defence?.succeeded);
    const gravestFirst = readings
      .map(({ assessment }) => assessment)
      .sort((a, b) => GRAVEST_FIRST.indexOf(a.finding) - GRAVEST_FIRST.indexOf(b.finding));
    const assessments = uniqBy(gravestFirst, ({ path }) => path);
    return { kind: 'review', headline: reviewHeadline({ open, assessments }, context), conflicts, assessments };
  }

  const mean = (measure: (part: ChangePart) => number): number => sumBy(parts, measure) / Math.max(parts.length, 1);
  const promptTokens = mean(({ diffs, records }) => sumBy([...diffs, ...records], ({ tokens }) => tokens));
  const words = 100 + mean(({ records }) => records.length * WORDS_A_RECORD);
  return {
    title: `Review of ${describeScope(request.scope)}`,
    replies: [ASSESSMENTS, DEFENCE],
    outline: [
      { ...READING, roles: parts.map((_, seat) => reviewer(seat)), words, promptTokens },
      // How many conflicts there will be is unknown. This allows for one in each part.
      { ...DEFENDING, roles: parts.map(() => defender('any')), words: 100, promptTokens, optional: true },
    ],
    run,
  };
}

interface Reading {
  readonly part: ChangePart;
  readonly assessment: Assessment;
  readonly conflicts: readonly Conflict[];
}

function review(role: Role, part: ChangePart): Step<ReplyOf<typeof ASSESSMENTS>, Reading[]> {
  return {
    role,
    prompt: reviewPrompt(part),
    reply: ASSESSMENTS.for({ records: part.records.map((_, index) => recordId(index)) }),
    read({ decisions }, { check, say }) {
      const readings = part.records.flatMap((record, index) => {
        const said = decisions[recordId(index)];
        return said ? assess(said, record, part, check) : [];
      });
      const claimed = readings.flatMap(({ conflicts }) => conflicts);
      say({
        lead: `Read the change beside ${counted(readings.length, 'decision')}, and sees ${counted(claimed.length, 'possible conflict')}.`,
        remarks: claimed.map(({ title, message }) => ({ label: title, text: message })),
        research: [],
      });
      return readings;
    },
  };
}

function defence(role: Role, part: ChangePart, conflict: Conflict): Step<ReplyOf<typeof DEFENCE>, Conflict> {
  return {
    role,
    prompt: defencePrompt(part, conflict),
    reply: DEFENCE.for({}),
    read: ({ why, quotes, outcome }, { check }) => ({
      ...conflict,
      defence: { why, quotes: check(quotes), succeeded: outcome !== 'the conflict stands' },
    }),
  };
}

function assess(said: SaidAssessment, record: ContextItem, part: ChangePart, check: CheckQuotes): Reading {
  const { path, title = path } = record;
  const finding = FINDINGS[said.finding];
  const conflicts = (finding === 'against' ? said.conflicts : []).flatMap((claimed): Conflict | [] => {
    const [rule] = check([{ ...claimed.rule, path }]);
    const changed = changedLine(claimed.change, part.diffs);
    if (!rule || !isFound(rule) || !changed) return [];
    return {
      id: CONFLICT_ID + hash([path, changed.path, changed.sign, changed.text.replace(/\s+/g, '')].join('\n')),
      title,
      rule,
      path: changed.path,
      line: changed.line,
      text: changed.text.trim(),
      removed: changed.sign === '-',
      message: claimed.message.trim() || said.why,
      alternative: claimed.alternative.trim(),
    };
  });
  const isUnproven = finding === 'against' && conflicts.length === 0;
  return { part, conflicts, assessment: { path, title, why: said.why, finding: isUnproven ? 'unproven' : finding } };
}
