import { isEqual, omit } from 'es-toolkit';
import type { Ask } from '../../domain/deliberation/brief';
import { Fault, ignoring, InputError } from '../../domain/fault';
import type { JobRequest } from '../../domain/jobs/job';
import { QUESTION_CHARACTERS, type Settings } from '../../domain/settings';
import { includedItems, isChosen, RELATED_FILES, type Context } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import type { Models } from '../../engine/ports/model';
import type { ContextRequest } from '../../evidence/request';
import { DEFAULT_PROTOCOL, jobFor, protocolNamed } from '../../protocols';
import type { Asking, Form } from '../../render/messages';
import { checkReviewable, gatherReview } from '../review-changes/gather';
import { checkAsk, distinct } from './check-input';
import { ContextPreview } from './context-preview';
import { contextBudget, contextRequest, firstCall, type ContextChoices } from './first-call';

/** What a command, a flag or a chat message begins with. */
export interface StartRequest {
  readonly ask: Partial<Ask>;
  /** Set for a job, which asks no question. */
  readonly job?: JobRequest;
  readonly wanted?: ContextChoices;
  /** Where it came from, such as "From the draft docs/adr/0004-x.md". */
  readonly origin?: string;
}

/** The question, the context and the price, before anything is sent or journalled. Both hosts start here. */
export class Preparation {
  private models?: Models;

  private constructor(
    private readonly initial: StartRequest,
    readonly preview: ContextPreview,
    private ask: Ask,
    private settings: Settings,
    private readonly onChange: () => void,
  ) {}

  /** Resolves with only what the user chose in the context, which takes no search. */
  static async open(
    folder: Folder,
    start: StartRequest,
    settings: Settings,
    onChange = (): void => {},
  ): Promise<Preparation> {
    const ask: Ask = { question: '', options: [], protocol: DEFAULT_PROTOCOL, setup: {}, ...start.ask };
    // Too long a question is refused when it is submitted. Refusing it here would lose it.
    const question = ask.question.slice(0, QUESTION_CHARACTERS);
    const wanted = contextRequest({ ...ask, question }, start.wanted, settings);
    const { job } = start;
    const gatherOwn =
      job?.job === 'review-changes' ? (request: ContextRequest) => gatherReview(folder, job.scope, request) : undefined;
    const preview = await ContextPreview.open(folder, wanted, onChange, gatherOwn);
    if (job && 'document' in job) checkDocument(job.document, preview.context, wanted.tokens, { ticked: false });
    return new Preparation(start, preview, ask, settings, onChange);
  }

  /** With the user's changes so far, so that it can be opened again. */
  get start(): StartRequest {
    return { ...this.initial, ask: this.ask, wanted: omit(this.preview.choices, ['draft', 'settings', 'tokens']) };
  }

  get view(): Asking {
    const { models, preview, settings } = this;
    const { question, options, protocol } = this.ask;
    const { job, origin } = this.initial;
    const { context, gathering } = preview;
    const isChange = job?.job === 'review-changes';
    return {
      form: { question, options, protocol },
      origin,
      job: job && {
        title: jobFor(job, context).title,
        ...('document' in job ? { action: 'Read the document', path: job.document } : { action: 'Review' }),
      },
      isChange,
      context,
      masks: preview.masks,
      gathering,
      progress: preview.progress,
      related: preview.choices.ticks?.[RELATED_FILES] !== false,
      tokenBudget: preview.choices.tokens,
      research: settings.research && (!job || isChange),
      firstCall: models && firstCall(job ?? this.ask, context, { models, settings }),
    };
  }

  /** Takes what the user has typed. The context follows once the typing pauses. */
  fill(form: Form, onRefused: (error: unknown) => void): void {
    if (this.initial.job) return;
    protocolNamed(form.protocol);
    this.ask = { ...this.ask, ...form, options: form.options.filter((option) => /\S/.test(option)) };
    checkAsk(this.ask, this.settings);
    this.preview.reword({ question: this.ask.question, options: distinct(this.ask.options) }, onRefused);
  }

  /**
   * Prices the first call, and gathers as much as the models' windows have room for. A model that cannot be opened is
   * no error yet: the run will pause on it, once the question is safe in the journal.
   */
  async fitTo(openModels: () => Promise<Models>, settings: Settings, stillOpen = (): boolean => true): Promise<void> {
    this.settings = settings;
    this.models = await openModels().catch(ignoring(Fault));
    this.onChange();
    const tokens = await contextBudget(this.models, settings);
    const { choices, started } = this.preview;
    const same = started && tokens === choices.tokens && isEqual(settings, choices.settings);
    if (!same && stillOpen()) await this.preview.change(() => ({ tokens, settings }));
  }

  /** What is to be journalled and sent. `setUp` may take long, as the user may be choosing their first model in it. */
  async approve(setUp?: () => Promise<Models>): Promise<{ request: Ask | JobRequest; context: Context }> {
    const { preview } = this;
    const context = await preview.approve(async () =>
      setUp ? contextBudget(await setUp(), this.settings) : preview.choices.tokens,
    );
    const { job } = this.initial;
    if (job?.job === 'review-changes') checkReviewable(context);
    else if (job) checkDocument(job.document, context, preview.choices.tokens, { ticked: true });
    else if (!this.ask.question.trim() && preview.choices.files?.length && !includedItems(context).some(isChosen)) {
      throw new InputError('None of the files that you named can be sent, so nothing raises a question. Give one.');
    }
    return { request: job ?? this.ask, context };
  }
}

/** A list of a document's items is worth nothing if part of it went unread, so it is sent whole or not at all. */
function checkDocument(path: string, context: Context, budget: number, { ticked }: { ticked: boolean }): void {
  const item = context.items.find((candidate) => candidate.kind === 'added' && candidate.path === path);
  const refusal = context.leftOut.find((candidate) => candidate.path === path);
  if (item?.partial) {
    throw new InputError(
      `${path} does not fit whole in a context of ${budget.toLocaleString('en')} tokens. ` +
        'Raise deliberate.contextTokens, choose a model with a larger window, or split the document.',
    );
  }
  if (!item) throw new InputError(`${path} cannot be sent: ${refusal?.reason ?? 'it is empty'}.`);
  if (ticked && !item.included) {
    throw new InputError(`${path} is not ticked. Tick it in the context to continue, or in a terminal --include it.`);
  }
}
