import type { Speaker, Speech } from '../../domain/blocks';
import { speakerOf } from '../../engine/roles';

interface Said extends Partial<Pick<Speech, 'claims' | 'research'>> {
  readonly lead: string;
  /** By label. Those left blank are dropped. */
  readonly remarks?: Readonly<Record<string, string>>;
}

export function speechBy(speaker: Speaker, { lead, claims = [], remarks = {}, research = [] }: Said): Speech {
  return {
    kind: 'speech',
    speaker: speakerOf(speaker),
    lead,
    claims,
    remarks: Object.entries(remarks).flatMap(([label, text]) => (text.trim() ? { label, text } : [])),
    research,
  };
}
