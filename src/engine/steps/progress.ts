import { parse } from 'partial-json';
import type { Live } from '../../domain/journal/events';
import { withoutDirectionControls } from '../../util/text';
import type { EventLog } from '../event-log';
import type { CallOptions, Model } from '../ports/model';

const REDRAW_MS = 80;
const ACTIVITY_MS = 1000;
const SILENCE_NOTICE_MS = 90_000;
/** Rough, and for display only. */
const CHARACTERS_PER_TOKEN = 4;

/** Ids, ratings and the like: single words that would read as noise between sentences. */
const BARE_WORD = /^[\w.-]*$/;

/** Before or after, so that a clock that is set back does not freeze the view. */
const isRecent = (ms: number, time: number): boolean => Math.abs(Date.now() - time) < ms;

/** Tells the views how one step is going. */
export class StepProgress {
  private live: Live;
  private drawnAt = 0;
  private activityAt = 0;
  private silence?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly eventLog: EventLog,
    place: Pick<Live, 'key' | 'phase' | 'speaker'>,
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

  retrying(reason: string, attempt: number, of: number, waitMs = 0): void {
    this.update({ text: '', retry: { reason, attempt, of, at: Date.now() + waitMs } });
  }

  called(): void {
    clearTimeout(this.silence);
    this.live = { ...this.live, call: undefined };
  }

  readonly onActivity: NonNullable<CallOptions['onActivity']> = ({ doing, characters }) => {
    const { call } = this.live;
    const isNews = doing !== call?.doing || call.isSilent;
    if (!call || (!isNews && isRecent(ACTIVITY_MS, this.activityAt))) return;
    this.activityAt = Date.now();
    this.noteSilenceFromNow();
    this.update({ call: { ...call, doing, tokens: Math.ceil(characters / CHARACTERS_PER_TOKEN), isSilent: false } });
  };

  readonly onReply = (json: string): void => {
    if (isRecent(REDRAW_MS, this.drawnAt)) return;
    this.drawnAt = Date.now();
    try {
      this.update({ text: sentencesIn(parse(json)).join('\n\n'), retry: undefined });
    } catch {
      // Not JSON yet, or never: the finished reply is judged elsewhere.
    }
  };

  /** It only tells the user: a healthy model can be silent for minutes. */
  private noteSilenceFromNow(): void {
    clearTimeout(this.silence);
    this.silence = setTimeout(
      () => this.update({ call: this.live.call && { ...this.live.call, isSilent: true } }),
      SILENCE_NOTICE_MS,
    );
  }
}

/** Quotes are left out, as none is shown before code has looked it up. */
function sentencesIn(value: unknown): string[] {
  if (typeof value === 'string') return BARE_WORD.test(value) ? [] : [withoutDirectionControls(value)];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => (key.startsWith('quote') ? [] : sentencesIn(part)));
}
