import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { Deliberation } from '../../src/app/deliberate/deliberation';
import { contextBudget } from '../../src/app/deliberate/first-call';
import { gatherReview } from '../../src/app/review-changes/gather';
import type { Pause } from '../../src/domain/deliberation/pause';
import { reviewOf, type CurrentReview } from '../../src/domain/jobs/review';
import { EMPTY_STATE, type Meter } from '../../src/domain/journal/state';
import { diffLines, type ChangedFile } from '../../src/domain/sources/change';
import { counted } from '../../src/util/text';
import { memoryFolder } from '../support/memory-folder';
import { withJournal, type Setup } from './journals';
import { Interrupted, isModelsFailure, OUT_OF_TIME, untilAborted } from './methods';
import { costRows, markdownTable, share } from './scores';

const SLOT = '{line}';

const Source = z.strictObject({
  name: z.string(),
  title: z.string(),
  decision: z.string(),
  path: z.string(),
  text: z.string().includes(SLOT),
  /** The line that is replaced. Without it, the change only adds a line. */
  was: z.string().optional(),
  breaks: z.string(),
  harmless: z.string(),
});

/** A one-line change to a workspace that has one accepted ADR. */
export interface Change {
  readonly name: string;
  readonly breaks: boolean;
  /** After the change. */
  readonly files: Readonly<Record<string, string>>;
  readonly file: ChangedFile;
}

export interface Twins {
  readonly name: string;
  readonly changes: readonly Change[];
}

export function loadChanges(): Twins[] {
  const sources = z.array(Source).parse(parse(readFileSync(join(__dirname, 'changes.yml'), 'utf8')));
  return sources.map((source) => ({ name: source.name, changes: [twin(source, 'breaks'), twin(source, 'harmless')] }));
}

function twin(source: z.infer<typeof Source>, side: 'breaks' | 'harmless'): Change {
  const { name, title, decision, path, text, was } = source;
  const changed = [...(was === undefined ? [] : [`-${was}`]), `+${source[side]}`];
  const signed = text
    .trimEnd()
    .split('\n')
    .flatMap((line) => (line === SLOT ? changed : ` ${line}`));
  return {
    name: `${name}-${side}`,
    breaks: side === 'breaks',
    files: {
      [`docs/adr/0001-${name}.md`]: `# 1. ${title}\n\n## Status\n\nAccepted\n\n## Decision\n\n${decision}\n`,
      [path]: text.replace(SLOT, () => source[side]),
    },
    file: { path, status: 'modified', lines: diffLines(signed) },
  };
}

/** How far an alarm got. Only `conflict` reaches the user as one. */
type Outcome = 'no decision matched' | 'no conflict seen' | 'unproven' | 'defended' | 'conflict' | 'failed';

export interface Reviewed {
  readonly change: Change;
  readonly outcome: Outcome;
  readonly meter: Meter;
}

/** Only whole pairs count as finished. */
export async function reviewAll(
  setup: Setup,
  all: readonly Twins[],
  onReviewed?: (reviewed: Reviewed) => void,
): Promise<{ finished: Reviewed[][]; interrupted?: Pause }> {
  const finished: Reviewed[][] = [];
  try {
    for (const { changes } of all) {
      const pair: Reviewed[] = [];
      for (const change of changes) {
        const reviewed = await review(setup, change);
        pair.push(reviewed);
        onReviewed?.(reviewed);
      }
      finished.push(pair);
    }
    return { finished };
  } catch (error) {
    if (error instanceof Interrupted) return { finished, interrupted: error.pause };
    throw error;
  }
}

/** The whole use case, so that a decision which the search misses counts as a miss. */
async function review(setup: Setup, change: Change): Promise<Reviewed> {
  const folder = { ...memoryFolder(change.files), change: async () => [change.file] };
  const scope = { kind: 'uncommitted' } as const;
  const context = await gatherReview(folder, scope, { tokens: await contextBudget(setup.models, setup.settings) });
  if (context.items.length === 0) return { change, outcome: 'no decision matched', meter: EMPTY_STATE.meter };

  const request = { job: 'review-changes', scope, dismissed: {} } as const;
  return withJournal(setup, { name: change.name, folder, request, context }, async (ports, events) => {
    const deliberation = await Deliberation.reopen(ports, events);
    if (!isModelsFailure(deliberation.state.pause)) {
      await untilAborted(deliberation, setup.signal, () => deliberation.resume());
    }
    const { pause, meter } = deliberation.state;
    const result = reviewOf(deliberation.state);
    if (result) return { change, outcome: outcomeOf(result), meter };
    if (isModelsFailure(pause)) return { change, outcome: 'failed', meter };
    throw new Interrupted(setup.signal.aborted || !pause ? OUT_OF_TIME : pause);
  });
}

function outcomeOf({ open, defended, assessments }: CurrentReview): Outcome {
  if (open.length > 0) return 'conflict';
  if (defended.length > 0) return 'defended';
  return assessments.some(({ finding }) => finding === 'unproven') ? 'unproven' : 'no conflict seen';
}

const isRight = ({ change, outcome }: Reviewed): boolean =>
  outcome !== 'failed' && change.breaks === (outcome === 'conflict');

const ROWS: Readonly<Record<string, Outcome>> = {
  'Reported as a conflict': 'conflict',
  'Dropped after the defence': 'defended',
  'Dropped for want of the two quotes': 'unproven',
  'No conflict seen': 'no conflict seen',
  'No decision matched, so no call': 'no decision matched',
  Failed: 'failed',
};

export function reviewTable(pairs: readonly (readonly Reviewed[])[]): string {
  const column = (breaks: boolean): Record<string, string> => {
    const side = pairs.flat().filter(({ change }) => change.breaks === breaks);
    const rows = Object.entries(ROWS).map(([row, outcome]) => [row, share(side, (each) => each.outcome === outcome)]);
    return { ...Object.fromEntries(rows), ...costRows(side.map(({ meter }) => meter)) };
  };
  const right = pairs.filter((pair) => pair.every(isRight)).length;
  const table = markdownTable({ 'Breaks the decision': column(true), 'Only looks so': column(false) });
  return `${counted(pairs.length, 'pair')} of changes, model-labelled. Both twins right: ${right}.\n\n${table}`;
}
