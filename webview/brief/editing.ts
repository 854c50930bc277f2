import type { Brief } from '../../src/domain/deliberation/brief';

/** The brief as the user has it, and the way to change a part of it. */
export interface Editing {
  readonly brief: Brief;
  readonly change: (part: Partial<Brief>) => void;
}
