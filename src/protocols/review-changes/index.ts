import { isFound, type Block } from '../../domain/blocks';
import { describeScope } from '../../domain/change';
import { includedItems, type Context, type ContextItem } from '../../domain/context';
import { CONFLICT_ID, type Assessment, type Conflict, type Review, type ReviewRequest } from '../../domain/review';
import type { JobRun } from '../../engine/job-run';
import type { Job } from '../../engine/protocol';
import type { Role, StepContext } from '../../engine/roles';
import { reviewHeadline } from '../../render/review';
import { hash } from '../../util/hash';
import { counted } from '../../util/wording';
import { changedLine } from './changed-line';
import {
  ASSESSMENTS,
  DEFENCE,
  defencePrompt,
  recordId,
  reviewPrompt,
  type ChangePart,
  type SaidAssessment,
  type SaidDefence,
} from './prompts';

const READING = { key: 'reading', title: 'Review' };
const DEFENDING = { key: 'defence', title: 'Defence' };
const WORDS_A_RECORD = 50;

const FINDINGS: Readonly<Record<SaidAssessment['finding'], Assessment['finding']>> = {
  'goes against it': 'against',
  'cannot be told from code': 'cannot-tell',
  'carries it out': 'carries-out',
  'does not bear': 'unrelated',
};
/** Where the parts of a change stand differently to a record, the first of these is reported. */
const GRAVEST_FIRST: readonly Assessment['finding'][] = [
  'against',
  'unproven',
  'cannot-tell',
  'carries-out',
  'unrelated',
];

/** The parts that have both a change and a record left, after the user's ticks. */
export function partsOf(context: Context): ChangePart[] {
  const items = includedItems(context);
  return [...new Set(items.flatMap(({ parts = [] }) => parts))]
    .sort((a, b) => a - b)
    .map((number) => {
      const own = items.filter(({ parts }) => parts?.includes(number));
      return {
        number,
        diffs: own.filter(({ kind }) => kind === 'diff'),
        records: own.filter(({ kind }) => kind === 'adr'),
      };
    })
    .filter(({ diffs, records }) => diffs.length > 0 && records.length > 0);
}

/**
 * A reviewer reads each part of the change beside its records. A conflict needs two quotes that code has found, and must
 * then survive a defence by a call that has not seen the review.
 */
export function reviewChanges(request: ReviewRequest, context: Context): Job {
  const parts = partsOf(context);
  const role = (id: string, title: string, seat: number): Role => ({
    id,
    title,
    seat,
    tier: 'strong',
    sees: 'research',
  });
  const reviewer = (seat: number): Role =>
    role(`reviewer-${seat + 1}`, parts.length > 1 ? `Reviewer of part ${seat + 1}` : 'Reviewer', seat);
  const defender = (id: string): Role => role(`defender-${id}`, 'Defender', parts.length);

  async function run(run: JobRun): Promise<Review> {
    await run.phase(READING);
    const readings = await run.runSteps(
      parts.map((part, seat) => ({
        role: reviewer(seat),
        prompt: reviewPrompt(part, parts.length),
        reply: ASSESSMENTS.for({ records: part.records.map((_, index) => recordId(index)) }),
        read: ({ decisions }: { decisions: Record<string, SaidAssessment> }, step: StepContext) =>
          part.records.flatMap((record, index) => {
            const said = decisions[recordId(index)];
            return said ? { part, ...assess(said, record, part, step) } : [];
          }),
        show: (found: Reading[]) => summary(reviewer(seat), found),
      })),
    );

    const claims = readings.flat().flatMap(({ part, conflicts }) => conflicts.map((conflict) => ({ part, conflict })));
    const distinct = claims.filter(
      ({ conflict }, at) => claims.findIndex((other) => other.conflict.id === conflict.id) === at,
    );
    const contested = distinct.filter(({ conflict }) => request.dismissed[conflict.id] === undefined);
    if (contested.length > 0) await run.phase(DEFENDING);
    const defences = await run.runSteps(
      contested.map(({ part, conflict }) => ({
        role: defender(conflict.id),
        prompt: defencePrompt(part, parts.length, conflict),
        reply: DEFENCE.for({}),
        read: ({ why, quotes, outcome }: SaidDefence, { check }: StepContext) =>
          [conflict.id, { why, quotes: check(quotes), succeeded: outcome !== 'the conflict stands' }] as const,
      })),
    );

    const defenceOf = new Map(defences);
    const conflicts = distinct.map(({ conflict }) => ({ ...conflict, defence: defenceOf.get(conflict.id) }));
    const assessments = readings
      .flat()
      .map(({ assessment }) => assessment)
      .sort((a, b) => GRAVEST_FIRST.indexOf(a.finding) - GRAVEST_FIRST.indexOf(b.finding))
      .filter(({ path }, at, all) => all.findIndex((other) => other.path === path) === at);
    const open = conflicts.filter(({ defence }) => defence && !defence.succeeded);
    return { kind: 'review', headline: reviewHeadline({ open, assessments }, context), conflicts, assessments };
  }

  const mean = (measure: (part: ChangePart) => number): number =>
    parts.reduce((sum, part) => sum + measure(part), 0) / Math.max(parts.length, 1);
  const promptTokens = mean(({ diffs, records }) =>
    [...diffs, ...records].reduce((sum, { tokens }) => sum + tokens, 0),
  );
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

function assess(
  said: SaidAssessment,
  record: ContextItem,
  part: ChangePart,
  { check }: StepContext,
): Omit<Reading, 'part'> {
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
  return { conflicts, assessment: { path, title, why: said.why, finding: isUnproven ? 'unproven' : finding } };
}

function summary({ id, title, seat }: Role, found: readonly Reading[]): Block {
  const claimed = found.flatMap(({ conflicts }) => conflicts);
  return {
    kind: 'speech',
    speaker: { id, title, seat },
    lead: `Read the change beside ${counted(found.length, 'decision')}, and sees ${counted(claimed.length, 'possible conflict')}.`,
    claims: [],
    remarks: claimed.map((conflict) => ({ label: conflict.title, text: conflict.message })),
    research: [],
  };
}
