import type { Ledger, List, Tone } from '../../domain/deliberation/blocks';
import type { Brief } from '../../domain/deliberation/brief';
import { BLANK_VERDICT, type Verdict } from '../../domain/deliberation/verdict';
import type { Settings } from '../../domain/settings';
import type { Run } from '../../engine/run';
import { blockMarkdown, caveatsMarkdown, confidenceMarkdown } from '../../render/result';
import { inline, section, sections } from '../../util/markdown';
import { pathSegment, slug } from '../../util/slug';
import { capitalised, counted } from '../../util/text';
import { measuredAndActions } from '../common/experiments';
import { listOf, plainItems } from '../common/result-fields';
import type { ChallengeEnding } from './ending';
import { resourcesOf } from './resources';
import { claimOf, unresolved, type ChallengeState } from './state';

const TONES: Readonly<Record<string, Tone>> = {
  rechecked: 'good',
  resolved: 'good',
  reopened: 'warning',
  open: 'warning',
  'for the user': 'warning',
  blocked: 'bad',
};

export function ledgerOf({ topics, issues }: ChallengeState): Ledger {
  const entries = [
    ...topics.map(({ id, title, status }) => ({ id, title, kind: 'topic', status, detail: '' })),
    ...issues.map(({ id, title, kind, material, topics: on, status, remark, response, wanted }) => ({
      id,
      title,
      kind: `${material ? 'material' : 'minor'} ${kind}, on ${on.join(', ')}`,
      status,
      detail: remark || response || wanted,
    })),
  ];
  return {
    kind: 'ledger',
    title: 'Topics and issues',
    entries: entries.map((entry) => ({ ...entry, tone: TONES[entry.status] ?? 'neutral' })),
  };
}

export function verdictOf(run: Run, state: ChallengeState, ending: ChallengeEnding): Verdict {
  const approved = ending.kind === 'sufficient';
  const factors = state.topics.map((topic) => ({ text: topic.answer, shown: topic.shown, claims: [claimOf(topic)] }));
  const resolved = state.issues.length - unresolved(state).length;
  const approval = `The challenger found it sufficient, with ${resolved} of ${counted(state.issues.length, 'issue')} resolved.`;
  const rating = approved && state.rating && { ...state.rating, reason: `${approval} ${state.rating.reason}` };
  const name = state.headline.trim() || 'The answer';
  const [objection] = [...unresolved(state).filter(({ material }) => material), ...unresolved(state)];
  const { summary, problem, hingesOn, verify, steps, sideFindings } = state;
  return {
    ...BLANK_VERDICT,
    headline: approved ? name : `${capitalised(ending.kind)}: ${name}`,
    summary,
    problem,
    recommendation: approved ? { name } : null,
    confidence: rating ? run.confidence(rating, { factors, simulated: state.simulated }) : null,
    caveats: approved ? [] : [`The challenger has not approved this answer. ${ending.why}`],
    factors,
    hingesOn,
    verify,
    steps,
    sideFindings,
    dissent: objection ? { by: 'Challenger', text: `${objection.title}: ${objection.impact}` } : null,
    blocks: [...listsOf(state), ledgerOf(state)],
  };
}

function listsOf(state: ChallengeState): List[] {
  const open = [
    ...state.leftOpen.map(({ text }) => ({ text, by: 'left open by you', detail: '' })),
    ...unresolved(state).map(({ id, title, status, impact }) => ({
      text: `${id}: ${title}`,
      by: status,
      detail: impact,
    })),
  ];
  const resource = (path: string): string => (state.changed.includes(path) ? `${path} (changed during the run)` : path);
  return [
    ...listOf('Open items', 'unresolved', open),
    ...listOf('Your decisions', 'neutral', plainItems(state.decisions)),
    ...listOf('Assumptions and defaults', 'neutral', plainItems(state.assumptions)),
    ...listOf('Limits', 'neutral', plainItems(state.limits)),
    ...listOf('Resources', 'neutral', plainItems(resourcesOf(state).map(resource))),
  ];
}

/** Until there is a task id, a placeholder stands for it. */
export function resultPath(brief: Brief, settings: Settings, date: string, task = brief.setup.task?.trim()): string {
  const parts: Record<string, string> = {
    task: task ? pathSegment(task) : 'TASK-ID',
    date,
    topic: slug(brief.question),
  };
  return settings.challengePath.replace(/\{(task|date|topic)\}/g, (_, name: string) => parts[name] ?? '');
}

/** Saves the answer, its limits, its resources and the open items, without the exchanges. */
export function saveResult(run: Run, task: string, state: ChallengeState, ending: ChallengeEnding): Promise<void> {
  const verdict = verdictOf(run, state, ending);
  const topics = state.topics.map(({ title, answer, quotes }) => ({ text: title, detail: answer, quotes }));
  const headline = state.headline.trim() && `**${inline(state.headline)}**`;
  const text = sections(
    `# ${inline(run.brief.question)}`,
    caveatsMarkdown([...run.caveats, ...verdict.caveats]),
    `- Date: ${run.today}\n- Ending: ${ending.kind}`,
    section('## Answer', sections(headline, inline(state.summary), confidenceMarkdown(verdict))),
    ...[...listOf('Topics', 'neutral', topics), ...listsOf(state)].map((block) => blockMarkdown(block, 2)),
    measuredAndActions(verdict, run.experiments),
  );
  return run.write(resultPath(run.brief, run.settings, run.today, task), `${text}\n`);
}
