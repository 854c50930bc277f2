import type { Speech } from '../../domain/deliberation/blocks';
import type { Role } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { section, sections } from '../../util/markdown';
import { oneLine } from '../../util/text';
import { briefText, bulleted, proposalText } from '../common/brief-text';
import { nonBlank } from '../common/claims';
import { quoteTexts, speechText } from '../common/transcript';
import { resourcesOf } from './resources';
import type { ChallengeState, Issue, Topic } from './state';

/** What a role is given when it is its turn. */
export interface MoveInput {
  readonly run: Run;
  readonly role: Role;
  readonly pass: number;
  readonly state: ChallengeState;
  /** The earlier moves, which a role sees only under simulated isolation. */
  readonly conversation: readonly Speech[];
}

/** What a role said, and the state with that entered. */
export interface Move {
  readonly speech: Speech;
  readonly state: ChallengeState;
}

export function promptFor({ run, state, conversation }: MoveInput, task: string): string {
  const earlier = sections(...conversation.map((speech) => speechText(speech)));
  return sections(
    stateText(run, state),
    section('## This conversation so far, in which you play both roles', earlier),
    section('## Your task', task),
  );
}

/** The state in full, the same for both roles. */
export function stateText(run: Run, state: ChallengeState): string {
  const resource = (path: string): string =>
    state.changed.includes(path)
      ? `${path}: changed or gone since the text above was taken, so read it again before relying on it`
      : path;
  return sections(
    briefText(run),
    proposalText(run),
    section('## Goal', oneLine(state.goal)),
    section('## Constraints', bulleted(state.constraints)),
    section('## Non-goals', bulleted(state.nonGoals)),
    section('## Decisions of the user', bulleted(state.decisions)),
    section(
      '## Left open by the user: assume no answer, and do not ask again',
      bulleted(state.leftOpen.map(({ text }) => text)),
    ),
    section(
      '## The current answer',
      sections(oneLine(nonBlank([state.headline, state.summary]).join(': ')), ...state.topics.map(topicText)),
    ),
    section('## Its steps, in order', bulleted(state.steps.map(stepText))),
    section('## Found on the way', bulleted(state.sideFindings.map(({ text }) => text))),
    section('## Assumptions and defaults', bulleted(state.assumptions)),
    section('## Limits', bulleted(state.limits)),
    section('## Resources', bulleted(resourcesOf(state).map(resource))),
    section('## Issues', sections(...state.issues.map(issueText))),
    section('## The change planned for this pass', oneLine(state.plannedChange)),
  );
}

const stepText = ({ text, files }: ChallengeState['steps'][number]): string =>
  files.length > 0 ? `${text} (${files.map(({ path }) => path).join(', ')})` : text;

function topicText({ id, title, answer, quotes, status }: Topic): string {
  const found = quoteTexts(quotes, { judge: true });
  const labels = nonBlank([
    id,
    found.length > 0 ? 'sourced' : 'unsourced',
    status === 'reopened' ? 'reopened because a resource changed' : '',
  ]);
  return [oneLine(`[${labels.join(', ')}] ${title}: ${answer}`), ...found].join('\n');
}

function issueText(issue: Issue): string {
  const { id, status, kind, material, topics, title, quotes } = issue;
  const line = (label: string, text: string): string => (text.trim() ? oneLine(`${label}: ${text}`) : '');
  return nonBlank([
    oneLine(`[${id}, ${status}, ${material ? 'material' : 'minor'} ${kind}, on ${topics.join(' ')}] ${title}`),
    line('Evidence', issue.evidence),
    ...quoteTexts(quotes),
    line('Impact', issue.impact),
    line('Wanted', issue.wanted),
    line('Why only now', issue.whyOnlyNow),
    line('Synthesizer', issue.response),
    line('Challenger', issue.remark),
  ]).join('\n');
}
