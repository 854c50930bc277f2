import { withLogged, type Logged } from '../domain/decisions/logged';
import type { Trial } from '../domain/deliberation/experiment';
import { JOURNAL_VERSION, type EventOf, type JournalEvent, type Live, type NewEvent } from '../domain/journal/events';
import { lastFinished } from '../domain/journal/segments';
import { EMPTY_STATE, fold, type State } from '../domain/journal/state';
import type { Journal } from './ports/journal';

export interface Listener {
  event?(event: JournalEvent): void;
  live?(live: Live): void;
  active?(active: boolean): void;
  logged?(logged: Logged): void;
  /** An experiment has started, printed, ended or been discarded. */
  trial?(trial: Trial | undefined): void;
}

/** The name by which replay asks for an event. */
function subjectOf(event: JournalEvent, segment: number): string {
  switch (event.type) {
    case 'phase':
    case 'shown':
      return `${segment}/${event.key}`;
    case 'verdict':
      return String(segment);
    case 'intent':
    case 'step':
    case 'answered':
    case 'writing':
    case 'written':
      return event.key;
    case 'prefix':
      return event.id;
    case 'sent':
    case 'called':
    case 'looked':
      return event.conversation;
    default:
      return '';
  }
}

/** A journal in memory: its events, their fold, and an index for replay. */
export class EventLog {
  state: State = EMPTY_STATE;
  readonly events: JournalEvent[] = [];
  readonly listeners = new Set<Listener>();
  readonly live = new Map<string, Live>();
  /** The attempts that have ended, oldest first. */
  readonly calls: EventOf<'called'>[] = [];
  /** The attempts that have begun and not ended, by conversation. */
  readonly openCalls = new Map<string, EventOf<'calling'>>();
  private readonly index = new Map<string, JournalEvent[]>();
  private readonly unsaved: JournalEvent[] = [];
  private saving: Promise<void> = Promise.resolve();

  constructor(
    private readonly journal: Journal,
    earlier: readonly JournalEvent[],
  ) {
    for (const event of earlier) this.take(event);
  }

  /** A new journal, with its first two lines. */
  static async begin(
    journal: Journal,
    id: string,
    { name, uri }: State['folder'],
    opening: NewEvent,
  ): Promise<EventLog> {
    const eventLog = new EventLog(journal, []);
    await eventLog.append({ type: 'journal', version: JOURNAL_VERSION, id, folder: { name, uri } });
    await eventLog.append(opening);
    return eventLog;
  }

  /** An event that cannot be stored is kept and stored with the next one, so a full disk loses nothing paid for. */
  async append(newEvent: NewEvent): Promise<void> {
    const event = { ...newEvent, at: Date.now() };
    this.take(event);
    this.unsaved.push(event);
    for (const listener of this.listeners) listener.event?.(event);
    const save = (): Promise<void> => this.save();
    await (this.saving = this.saving.then(save, save));
  }

  /** The events of a type, oldest first. For the types that `subjectOf` names, only those about one subject. */
  all<Type extends JournalEvent['type']>(type: Type, subject = ''): readonly EventOf<Type>[] {
    return (this.index.get(`${type} ${subject}`) ?? []) as EventOf<Type>[];
  }

  last<Type extends JournalEvent['type']>(type: Type, subject = ''): EventOf<Type> | undefined {
    return this.all(type, subject).at(-1);
  }

  /** The event that gave the present result. A segment under way leaves it standing. */
  get presentResult(): EventOf<'verdict'> | undefined {
    return this.last('verdict', String(lastFinished(this.state)?.number));
  }

  /** Adds what the decision log says to the state. It is not journalled. */
  setLogged(logged: Logged): void {
    if (JSON.stringify(logged) === JSON.stringify(this.state.logged)) return;
    this.state = withLogged(this.state, logged);
    for (const listener of this.listeners) listener.logged?.(logged);
  }

  tell(live: Live): void {
    if (live.done) this.live.delete(live.key);
    else this.live.set(live.key, live);
    for (const listener of this.listeners) listener.live?.(live);
  }

  private take(event: JournalEvent): void {
    this.events.push(event);
    this.state = fold(this.state, event);
    this.trackCalls(event);
    const name = `${event.type} ${subjectOf(event, this.state.segmentsBegun)}`;
    const known = this.index.get(name);
    if (known) known.push(event);
    else this.index.set(name, [event]);
  }

  private trackCalls(event: JournalEvent): void {
    if (event.type === 'calling') this.openCalls.set(event.conversation, event);
    // A pause waits for every call, so one that is open then could not be journalled, and was never sent.
    if (event.type === 'paused') this.openCalls.clear();
    if (event.type !== 'called') return;
    this.calls.push(event);
    this.openCalls.delete(event.conversation);
  }

  private async save(): Promise<void> {
    for (let next = this.unsaved[0]; next; next = this.unsaved[0]) {
      await this.journal.append(next);
      this.unsaved.shift();
    }
  }
}
