import type { ListedDecision } from '../domain/decisions/decision';
import { ownReason } from '../domain/decisions/logged';
import type { Amendment } from '../domain/deliberation/brief';
import { changeBetween, type Verdict } from '../domain/deliberation/verdict';
import { isFollowUp } from '../domain/journal/segments';
import type { Segment, State } from '../domain/journal/state';
import { timelineOf, type RunStep, type TimelineStep } from '../domain/journal/timeline';
import { bullets, inline, section, sections } from '../util/markdown';
import { oneLine } from '../util/text';
import { verdictMarkdown } from './result';

export const AMENDMENT_LABELS: Record<Amendment['kind'], string> = {
  'follow-up': 'Follow-up',
  'what-if': 'What-if',
  option: 'Added option',
  constraint: 'Changed constraint',
  evidence: 'New evidence',
};

const RUN_STATUSES: Record<RunStep['status'], string> = {
  current: 'current verdict',
  earlier: '',
  unfinished: 'unfinished',
  'given-up': 'given up',
  open: 'not kept yet',
  dropped: 'dropped',
  'set-aside': 'set aside',
};

export const BEFORE_THE_CHANGE = 'made before the verdict changed';

/** A step in words, the same for the panel, the terminal and the export. Parts that do not apply are blank. */
interface StepWords {
  readonly label: string;
  readonly text: string;
  readonly detail: string;
  readonly status: string;
}

export function stepWords(step: TimelineStep, state: State): StepWords {
  if (step.kind === 'adr') {
    const { adr, removed } = step;
    return { label: 'ADR saved', text: adr.path, detail: '', status: removed ? 'no longer there' : '' };
  }
  if (step.kind === 'decision') {
    const { entry, followed, current } = step;
    const reason = ownReason(entry, state);
    const details = [followed && `Made on the verdict "${followed.headline}".`, reason && `Reason: ${reason}`];
    const status = current ? 'current decision' : 'replaced';
    return { label: 'Decision', text: entry.choice, detail: details.filter(Boolean).join(' '), status };
  }
  const { segment, followed } = step;
  const { amendment, verdict, keptAs } = segment;
  const status = RUN_STATUSES[step.status];
  if (!amendment || !followed) return { label: 'Verdict', text: verdict?.headline ?? '', detail: '', status };
  const kept = keptAs === amendment.text ? ' Kept.' : ` Kept as: ${keptAs}`;
  const detail = outcomeOf(segment, followed) + (keptAs === undefined ? '' : kept);
  return { label: AMENDMENT_LABELS[amendment.kind], text: amendment.text, detail, status };
}

function outcomeOf(segment: Segment, earlier: Verdict): string {
  const { verdict, amendment, keptAs } = segment;
  if (!verdict || isFollowUp(segment)) return `Asked after the verdict "${earlier.headline}".`;
  const onTrial = amendment?.kind === 'what-if' && keptAs === undefined;
  return changeBetween(earlier, verdict) === 'stands'
    ? `The verdict ${onTrial ? 'would stay' : 'stayed'} "${earlier.headline}".`
    : `The verdict ${onTrial ? 'would go' : 'went'} from "${earlier.headline}" to "${verdict.headline}".`;
}

/** A run's number is what the terminal's --back-to takes. */
export function timelineLines(state: State): string[] {
  return timelineOf(state).map((step) => {
    const { label, text, detail, status } = stepWords(step, state);
    const number = step.kind === 'run' ? `${step.segment.number}.` : '';
    return `${number.padStart(3)} ${oneLine(`${label}: ${text}${status && ` (${status})`}`)}${detail && `\n      ${oneLine(detail)}`}`;
  });
}

export function timelineMarkdown(state: State): string {
  const lines = timelineOf(state).map((step) => {
    const { label, text, detail, status } = stepWords(step, state);
    const line = [`**${label}:**`, inline(text), status && `_(${status})_`].filter(Boolean).join(' ');
    return detail ? `${line}\\\n  ${inline(detail)}` : line;
  });
  return lines.length > 1 ? section('## Timeline', bullets(lines)) : '';
}

export function whatIfMarkdown({ amendment, verdict }: Segment): string {
  const title = `## ${AMENDMENT_LABELS['what-if']}: ${inline(amendment?.text ?? '')}`;
  return `${sections(title, verdict && verdictMarkdown(verdict, 3, 'lists'))}\n`;
}

/** What a reader of the log must know beside an entry. */
export function logNotes({ predatesVerdict, undonePath, earlierPath, deliberationDeleted }: ListedDecision): string[] {
  return [
    predatesVerdict && BEFORE_THE_CHANGE,
    undonePath && `no longer in ${undonePath}`,
    earlierPath && `${earlierPath} records an earlier choice`,
    deliberationDeleted && 'its deliberation was deleted',
  ].flatMap((note) => note || []);
}
