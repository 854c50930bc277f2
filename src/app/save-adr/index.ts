import { sameLines } from '../../adr/document/edit';
import type { AdrFile } from '../../adr/document/file';
import { findAdrs } from '../../adr/reading/find';
import { nameOf } from '../../adr/reading/name';
import { readRecord } from '../../adr/reading/record';
import { checkAndWrite, checkChanges, checkFree, writeChanges } from '../../adr/writing/check-and-write';
import { acceptance, followingChanges, predecessorsOf } from '../../adr/writing/life-cycle';
import { changesOf, type AdrChoices, type AdrPlan } from '../../adr/writing/plan';
import { savedAdr } from '../../domain/decisions/logged';
import type { PlannedAdr, StockStyle } from '../../domain/decisions/planned-adr';
import type { Estimate } from '../../domain/deliberation/plan';
import { InputError, throwIfStopped } from '../../domain/fault';
import type { AdrPreview } from '../../render/messages';
import { isoDate } from '../../util/text';
import type { Deliberation } from '../deliberate/deliberation';
import { adrPlanFor, contentKey } from './plan';
import { wordAdr, type WordedAdr, type WordingPorts } from './wording';

/** What the user may set before saving. */
export interface SaveChoices extends Omit<AdrChoices, 'date' | 'style' | 'text'> {
  /** Keep the result's own words, and make no call to word it. */
  readonly plain?: boolean;
}

export interface SavePorts extends WordingPorts {
  /** For a project with no ADRs yet. */
  readonly style: StockStyle;
}

export interface SavedAdr {
  readonly path: string;
  readonly notices: readonly string[];
  /** The record is saved, but a file that should change with it, such as an index, could not be written. */
  readonly failure?: Error;
}

/** The files are no longer as the preview showed them, so there is a new one to look over. */
export class PreviewChanged extends InputError {
  constructor(
    message: string,
    readonly preview: AdrPreview,
  ) {
    super(message);
  }
}

/** One deliberation's ADR, from its preview to its file. */
export class AdrSaver {
  private shown?: { readonly plan: AdrPlan; readonly choices: SaveChoices };
  private previews = 0;
  /** The model's call. `key` is the content that it words, so that a changed decision gets a new call. */
  private wording?: { readonly key: string; readonly abort: AbortController; readonly result: Promise<WordedAdr> };
  private worded?: WordedAdr;
  private estimate?: Estimate;

  constructor(
    private readonly deliberation: Deliberation,
    private readonly ports: SavePorts,
  ) {}

  /**
   * Writes nothing. Undefined if a later preview has been asked for in the meantime.
   * @param showPending Called first if the model is about to word it, and again once the price is known.
   */
  async preview(choices: SaveChoices, showPending?: (preview: AdrPreview) => void): Promise<AdrPreview | undefined> {
    const turn = ++this.previews;
    await this.word(choices, (plan) => {
      if (turn === this.previews) showPending?.({ ...previewOf(plan), wording: 'pending', estimate: this.estimate });
    });
    const plan = await this.plan(choices);
    return turn === this.previews ? this.show(plan, choices) : undefined;
  }

  /** Cancels the model's call, unless it has finished. */
  stop(): void {
    if (this.worded) return;
    this.wording?.abort.abort();
    this.wording = undefined;
  }

  /** Saves what was previewed, with the path and the text as the user left them. */
  async savePreviewed({ text, ...chosen }: SaveChoices & { readonly text: string }): Promise<SavedAdr> {
    const { shown } = this;
    if (!shown) throw new InputError('Preview the ADR before saving it.');
    if (!/\S/.test(text)) throw new InputError('The ADR has no text. Write some, or close the preview.');
    // A path that the user left alone is ours to change, if its number has been taken since.
    const path = chosen.path === shown.plan.path ? shown.choices.path : chosen.path;
    const choices = { ...chosen, path, plain: shown.choices.plain };
    const isEdited = !sameLines(text, shown.plan.text);

    return this.withLock(shown.plan, async () => {
      const plan = await this.plan(choices);
      const showAgain = (why: string): PreviewChanged =>
        new PreviewChanged(`${why} Look it over, then save.`, this.show(plan, choices));
      if (plan.draft?.text !== shown.plan.draft?.text) throw showAgain('The draft has changed since this preview.');
      if (plan.path === shown.plan.path) return this.write(await this.plan(choices, text));
      if (choices.path === undefined && !isEdited) return this.write(plan);
      const wanted = choices.path === undefined && !plan.draft ? shown.plan.path : plan.path;
      if (wanted !== plan.draft?.path) await checkFree(this.deliberation.folder, wanted);
      throw showAgain(`The number, the links and the index now follow the path ${plan.path}.`);
    });
  }

  /** Saves without a preview. If this decision has its record already, only what was left undone is written. */
  async save(choices: SaveChoices, signal?: AbortSignal): Promise<SavedAdr> {
    const { current } = savedAdr(this.deliberation.state);
    const file = current === undefined ? undefined : await this.deliberation.folder.read(current);
    if (current !== undefined && file && 'text' in file && (choices.path ?? current) === current) {
      return this.finish({ path: current, text: file.text }, choices);
    }
    signal?.addEventListener('abort', () => this.stop());
    await this.word(choices);
    if (signal) throwIfStopped(signal);
    const plan = await this.plan(choices);
    checkNamed(plan, choices);
    return this.withLock(plan, async () => this.write(await this.plan(choices)));
  }

  private async word(choices: SaveChoices, onStart?: (plain: AdrPlan) => void): Promise<void> {
    const key = contentKey(this.deliberation);
    if (this.wording?.key !== key) this.worded = undefined;
    if (choices.plain || this.wording?.key !== key) this.stop();
    if (choices.plain) return;
    if (!this.wording) {
      const abort = new AbortController();
      // Planning first refuses a bad path before anything is paid for.
      const result = this.plan({ ...choices, plain: true }).then((plain) => {
        this.estimate = undefined;
        onStart?.(plain);
        const showPrice = (estimate: Estimate): void => {
          this.estimate = estimate;
          onStart?.(plain);
          this.ports.showPrice?.(estimate);
        };
        return wordAdr(this.deliberation, this.dated(choices), abort.signal, { ...this.ports, showPrice });
      });
      this.wording = { key, abort, result };
    }
    const { wording } = this;
    const worded = await wording.result.catch((error: unknown) => {
      this.stop();
      throw error;
    });
    if (wording === this.wording) this.worded = worded;
  }

  private dated(choices: SaveChoices): AdrChoices {
    return { ...choices, date: isoDate(Date.now()), style: this.ports.style };
  }

  private plan(choices: SaveChoices, text?: string): Promise<AdrPlan> {
    const worded = choices.plain ? undefined : this.worded;
    return adrPlanFor(this.deliberation.folder, this.deliberation, { ...this.dated(choices), text }, worded);
  }

  private show(plan: AdrPlan, choices: SaveChoices): AdrPreview {
    this.shown = { plan, choices };
    const hasFailed = this.worded !== undefined && !this.worded.content;
    const wording = choices.plain ? 'plain' : hasFailed ? undefined : 'model';
    return { ...previewOf(plan), wording, estimate: this.estimate };
  }

  /** Two saves at once take turns, so that each gets a number of its own. */
  private withLock(plan: AdrPlan, save: () => Promise<SavedAdr>): Promise<SavedAdr> {
    return this.deliberation.folder.withLock(nameOf(plan.path).directory, save);
  }

  private async write(plan: AdrPlan): Promise<SavedAdr> {
    const { deliberation } = this;
    const { folder } = deliberation;
    const { path, text, notices } = plan;
    const changes = changesOf(plan);
    await checkChanges(folder, changes);
    if (plan.draft) await deliberation.noteCompletion(path, plan.added);
    let failure: Error | undefined;
    await deliberation.saveAdr(path, text, () =>
      writeChanges(folder, changes).catch(async (error: unknown) => {
        const file = await folder.read(path, { saved: true });
        if ('problem' in file || !sameLines(file.text, text) || !(error instanceof Error)) throw error;
        failure = error;
      }),
    );
    return { path, notices, failure };
  }

  /** For a record that is saved already: accepts it if asked, and updates the files that an earlier save missed. */
  private async finish(file: AdrFile, { status, supersedes }: SaveChoices): Promise<SavedAdr> {
    const { path } = file;
    const { folder } = this.deliberation;
    const [collection, date] = [await findAdrs(folder), isoDate(Date.now())];
    const predecessors = predecessorsOf(file, collection);
    const missing = supersedes?.find((old) => !predecessors.includes(old));
    if (missing) {
      throw new InputError(`${path} is saved already. To supersede ${missing}, add the link to it yourself.`);
    }
    const accepts = status === 'accepted' && readRecord(path, file.text).status === 'proposed';
    const { edits, notices } = await (accepts
      ? acceptance(folder, collection, file, date)
      : followingChanges(folder, collection, file, { date }));
    await checkAndWrite(folder, { subject: path, edits });
    return {
      path,
      notices: [`${path} is saved already.`, ...edits.map((edit) => `Updated ${edit.path}.`), ...notices],
    };
  }
}

/** Refuses a record or a change that the user named by hand, and that the plan does not have. */
export function checkNamed(plan: PlannedAdr, choices: SaveChoices): void {
  const missed = choices.supersedes?.find((path) => !plan.supersedes.some((old) => old.path === path));
  if (missed !== undefined) {
    throw new InputError(`${missed} is not an accepted or proposed ADR, so it cannot be superseded.`);
  }
  const unknown = choices.sections?.find((id) => !plan.sections?.some((section) => section.id === id));
  if (unknown !== undefined) {
    throw new InputError(`There is no change "${unknown}" to a draft. The preview gives their ids.`);
  }
}

/** A plan without what only saving needs. */
const previewOf = ({ draft: _draft, added: _added, ...preview }: AdrPlan): AdrPreview => preview;
