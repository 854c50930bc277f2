import { parse } from 'partial-json';
import type { Speaker } from '../../domain/blocks';
import type { Live } from '../../domain/events';
import type { EventLog } from '../event-log';
import type { CallOptions, Model } from '../ports/model';

const REDRAW_MS = 80;
const ACTIVITY_MS = 1000;
const SILENCE_NOTICE_MS = 90_000;
/** Rough, and for display only. */
const CHARACTERS_PER_TOKEN = 4;

/** Ids, ratings and the like: single words that would read as noise between sentences. */
const BARE_WORD = /^[\w.-]*$/;

/** Tells the views how one step is going. */
export class Progress {
  private live: Live;
  private drawnAt = 0;
  private activityAt = 0;
  private silence?: ReturnType<typeof setTimeout>;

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

  /** A retry continues the same wait. */
  calling({ id, oneAtATime = false }: Model): void {
    const { call } = this.live;
    if (!call) this.noteSilenceFromNow();
    const begun = { model: id, isLocal: oneAtATime, startedAt: Date.now(), ...call };
    this.update({ text: '', call: { ...begun, doing: 'waiting', tokens: 0 } });
  }

  called(): void {
    clearTimeout(this.silence);
    this.live = { ...this.live, call: undefined };
  }

  readonly onActivity: NonNullable<CallOptions['onActivity']> = ({ doing, characters }) => {
    const { call } = this.live;
    const isNews = doing !== call?.doing || call.silentSince !== undefined;
    if (!call || (!isNews && Date.now() - this.activityAt < ACTIVITY_MS)) return;
    this.activityAt = Date.now();
    this.noteSilenceFromNow();
    this.update({
      call: { ...call, doing, tokens: Math.ceil(characters / CHARACTERS_PER_TOKEN), silentSince: undefined },
    });
  };

  readonly onReply = (json: string): void => {
    if (Date.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = Date.now();
    try {
      this.update({ text: sentencesIn(parse(json)).join('\n\n'), retry: undefined });
    } catch {
      // Not JSON yet, or never: the finished reply is judged elsewhere.
    }
  };

  /** It only tells the user: a healthy model can be silent for minutes. */
  private noteSilenceFromNow(): void {
    const silentSince = Date.now();
    clearTimeout(this.silence);
    this.silence = setTimeout(
      () => this.update({ call: this.live.call && { ...this.live.call, silentSince } }),
      SILENCE_NOTICE_MS,
    );
  }
}

/** Quotes are left out, as none is shown before code has looked it up. */
function sentencesIn(value: unknown): string[] {
  if (typeof value === 'string') return BARE_WORD.test(value) ? [] : [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => (key.startsWith('quote') ? [] : sentencesIn(part)));
}
