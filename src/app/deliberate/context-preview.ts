import { isEqual } from 'es-toolkit';
import pLimit from 'p-limit';
import { InputError } from '../../domain/fault';
import { isChosen, type Context, type ContextItem, type Mask, type SearchProgress } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import { gather, gatherChosen, type ContextRequest } from '../../evidence/gather';
import { masksOf } from './masks';

const TYPING_PAUSE_MS = 250;
const USER_CHOICES = ['ticks', 'lifted', 'files', 'pasted'] as const;

type TypedQuestion = Pick<ContextRequest, 'question' | 'options'>;
type Choices = Omit<ContextRequest, keyof TypedQuestion>;

/** For a job whose context is not found by a search. */
type Gatherer = (request: ContextRequest) => Promise<Context>;

/** The context on the first screen. It follows the user's changes, and gives for sending only what was on show. */
export class ContextPreview {
  private readonly inTurn = pLimit(1);
  private typing?: NodeJS.Timeout;
  /** Gatherings under way, and those of them that carry a change of choices. */
  private busy = 0;
  private changing = 0;
  private whole: boolean;
  private search?: { readonly stop: AbortController; progress?: SearchProgress };

  private constructor(
    private readonly folder: Folder,
    private wording: TypedQuestion,
    public choices: Choices,
    public context: Context,
    public masks: readonly Mask[],
    private readonly onChange: () => void,
    private readonly gatherOwn?: Gatherer,
  ) {
    this.whole = gatherOwn !== undefined;
  }

  /** Begins with only what the user chose, and `change` searches for the rest. `gatherOwn` gives all of it at once. */
  static async open(
    folder: Folder,
    request: ContextRequest,
    onChange: () => void,
    gatherOwn?: Gatherer,
  ): Promise<ContextPreview> {
    const { question, options, ...choices } = request;
    const context = await (gatherOwn?.(request) ?? gatherChosen(folder, request));
    const masks = gatherOwn ? [] : await masksOf(folder, request, context);
    return new ContextPreview(folder, { question, options }, choices, context, masks, onChange, gatherOwn);
  }

  /** Whether the whole context has been gathered, or is on its way. */
  get started(): boolean {
    return this.whole || this.busy > 0;
  }

  get gathering(): boolean {
    return this.typing !== undefined || this.busy > 0;
  }

  /** Set while a search is slow. */
  get progress(): SearchProgress | undefined {
    return this.search?.progress;
  }

  /** The context is then made of what the search has found so far, and says so. */
  stopSearch(): void {
    this.search?.stop.abort();
  }

  /** Gathers with changed choices. If they are refused, the choices and the context stay as they were. */
  async change(change: (choices: Choices) => Partial<Choices> = () => ({})): Promise<void> {
    this.changing++;
    try {
      await this.gather(change);
    } finally {
      this.changing--;
    }
  }

  /** Sends a masked value as it is, or masks it again. */
  lift(value: string, isLifted: boolean): Promise<void> {
    return this.change(({ lifted = [] }) => ({
      lifted: [...lifted.filter((other) => other !== value), ...(isLifted ? [value] : [])],
    }));
  }

  /** Gathers for the new wording once the typing pauses. */
  reword(wording: TypedQuestion, onRefused: (error: unknown) => void): void {
    if (isEqual(wording, this.wording)) return;
    const idle = !this.gathering;
    this.wording = wording;
    clearTimeout(this.typing);
    this.typing = setTimeout(() => {
      this.typing = undefined;
      // A gathering that is still waiting its turn will take the latest wording.
      if (this.inTurn.pendingCount === 0) this.gather(() => ({})).catch(onRefused);
    }, TYPING_PAUSE_MS);
    if (idle) this.onChange();
  }

  /**
   * The context to send: what is on show at this moment. `budget` may take long, as a first run sets up a model in it.
   * A smaller budget or a change still under way can take items out, but adds only what the user picked.
   */
  async approve(budget: () => Promise<number>): Promise<Context> {
    const { context: seen, whole, choices: chosen } = this;
    const tokens = await budget();
    const untouched = this.changing === 0 && USER_CHOICES.every((key) => this.choices[key] === chosen[key]);
    if (untouched && whole && tokens >= chosen.tokens) return seen;

    await this.change(() => ({ tokens }));
    const unseen = (item: ContextItem): boolean =>
      item.included && !this.isPicked(item) && !seen.items.some(({ id, included }) => included && id === item.id);
    if (!whole && this.context.items.some(unseen)) {
      throw new InputError('The rest of the context has only now been gathered. Look it over, then continue.');
    }
    return { ...this.context, items: this.context.items.filter((item) => !unseen(item)) };
  }

  dispose(): void {
    this.stopSearch();
    clearTimeout(this.typing);
  }

  private isPicked(item: ContextItem): boolean {
    return isChosen(item) || this.choices.ticks?.[item.id] === true;
  }

  private async gather(change: (choices: Choices) => Partial<Choices>): Promise<void> {
    this.busy++;
    try {
      await this.inTurn(async () => {
        const choices = { ...this.choices, ...change(this.choices) };
        const request = { ...choices, ...this.wording };
        const context = await this.searchFor(request);
        this.masks = this.gatherOwn ? [] : await masksOf(this.folder, request, context);
        this.context = context;
        this.choices = choices;
        this.whole = true;
      });
    } finally {
      this.busy--;
      this.onChange();
    }
  }

  private async searchFor(request: ContextRequest): Promise<Context> {
    if (this.gatherOwn) return this.gatherOwn(request);
    const stop = new AbortController();
    const onProgress = (progress: SearchProgress): void => {
      this.search = { stop, progress };
      this.onChange();
    };
    this.search = { stop };
    try {
      return await gather(this.folder, request, { signal: stop.signal, onProgress });
    } finally {
      this.search = undefined;
    }
  }
}
