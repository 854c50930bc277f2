import type { Speech } from '../../domain/blocks';
import type { Run } from '../../engine/run';
import { section, sections } from '../../util/markdown';
import { speechText } from '../common/transcript';
import type { ChallengeState } from './state';
import { stateText } from './state-text';

export interface Pass {
  readonly run: Run;
  readonly number: number;
  readonly state: ChallengeState;
  /** The earlier turns, which a role sees only under simulated isolation. */
  readonly conversation: readonly Speech[];
  readonly mayMeasure: boolean;
}

/** What a role said, and the state once the coordinator has entered it. */
export interface Move {
  readonly speech: Speech;
  readonly state: ChallengeState;
}

export function promptFor({ run, state, conversation }: Pass, task: string): string {
  return sections(
    stateText(run, state),
    section(
      '## This conversation so far, in which you play both roles',
      sections(...conversation.map((speech) => speechText(speech))),
    ),
    section('## Your task', task),
  );
}
