import type { Deliberation } from '../../app/deliberate/deliberation';
import type { Trial } from '../../domain/deliberation/experiment';
import type { JournalEvent, Live } from '../../domain/journal/events';
import { isVisible } from '../../domain/journal/state';
import type { HostMessage } from '../../render/messages';

const BATCH_MS = 50;

/** An event without the parts that only a replay reads, which are most of its size. */
function forPage(event: JournalEvent): JournalEvent {
  if (event.type === 'called') return { ...event, turn: undefined };
  return event.type === 'verdict' ? { ...event, record: '', memory: undefined } : event;
}

/** Sends a deliberation's changes to its page in batches. Of a streaming step or experiment, only the latest text is sent. */
export class Feed {
  private events: JournalEvent[] = [];
  private readonly live = new Map<string, Live>();
  private trial?: Trial | null;
  private timer?: NodeJS.Timeout;
  private readonly stopListening: () => void;

  constructor(
    deliberation: Pick<Deliberation, 'listen'>,
    private readonly post: (message: HostMessage) => void,
  ) {
    this.stopListening = deliberation.listen({
      event: (event) => {
        if (!isVisible(event)) return;
        this.events.push(forPage(event));
        this.schedule();
      },
      logged: (logged) => {
        // It refers to saves and verdicts by number, so the page must have their events first.
        this.flush();
        post({ type: 'logged', logged });
      },
      live: (live) => {
        this.live.set(live.key, live);
        this.schedule();
      },
      trial: (trial) => {
        this.trial = trial ?? null;
        this.schedule();
      },
    });
  }

  flush(): void {
    if (this.timer) this.post({ type: 'delta', events: this.events, live: [...this.live.values()] });
    if (this.trial !== undefined) this.post({ type: 'trial', trial: this.trial });
    this.discard();
  }

  /** For when a snapshot is sent: it already holds all that is waiting. */
  discard(): void {
    clearTimeout(this.timer);
    this.timer = this.trial = undefined;
    this.events = [];
    this.live.clear();
  }

  dispose(): void {
    this.stopListening();
    this.discard();
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => this.flush(), BATCH_MS);
  }
}
