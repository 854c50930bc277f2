import { uniq } from 'es-toolkit';
import type { VNode } from 'preact';
import type { Speaker } from '../../src/domain/deliberation/blocks';
import type { CastMember } from '../../src/domain/journal/events';
import { counted } from '../../src/util/text';
import { Remark } from './layout';

const SEAT_COLOURS = 6;

export const seatClass = ({ seat }: Speaker): string => `seat-${seat % SEAT_COLOURS}`;

export function SpeakerName({ speaker }: { speaker: Speaker }): VNode {
  return <span class={`speaker ${seatClass(speaker)}`}>{speaker.title}</span>;
}

/** Such as "4 roles on one-model". */
export function castLine(cast: readonly CastMember[]): string {
  return `${counted(cast.length, 'role')} on ${uniq(cast.map(({ model }) => model)).join(', ')}`;
}

export function Cast({ cast }: { cast: readonly CastMember[] }): VNode {
  return (
    <ul class="cast">
      {cast.map((member) => (
        <li key={member.id}>
          <SpeakerName speaker={member} />
          <p class="muted small">
            {member.model} · {member.problem ? 'not ready' : 'ready'} · {member.isolated ? 'isolated' : 'not isolated'}
          </p>
          <p class="muted small">{member.access}</p>
          {member.problem && <Remark tone="bad">{member.problem}</Remark>}
        </li>
      ))}
    </ul>
  );
}
