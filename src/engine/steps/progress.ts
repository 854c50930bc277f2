import { parse } from 'partial-json';
import type { Speaker } from '../../domain/blocks';
import type { Live } from '../../domain/events';
import type { EventLog } from '../event-log';

const REDRAW_MS = 80;

/** Ids, ratings and the like: single words that would read as noise between sentences. */
const BARE_WORD = /^[\w.-]*$/;

/** Tells the views how one step is going. */
export class Progress {
  private live: Live;
  private drawnAt = 0;

  constructor(
    private readonly eventLog: EventLog,
    place: { readonly key: string; readonly phase: string; readonly speaker: Speaker },
  ) {
    this.live = { ...place, text: '', research: [], done: false };
  }

  update(change: Partial<Live>): void {
    this.live = { ...this.live, ...change };
    this.eventLog.tell(this.live);
  }

  readonly onReply = (json: string): void => {
    if (Date.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = Date.now();
    try {
      this.update({ text: sentencesIn(parse(json)).join('\n\n'), retry: undefined });
    } catch {
      // Not JSON yet, or never: the finished reply is judged elsewhere.
    }
  };
}

/** Quotes are left out, as none is shown before code has looked it up. */
function sentencesIn(value: unknown): string[] {
  if (typeof value === 'string') return BARE_WORD.test(value) ? [] : [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => (key.startsWith('quote') ? [] : sentencesIn(part)));
}
