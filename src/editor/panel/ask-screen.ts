import { setImmediate as nextTurn } from 'node:timers/promises';
import * as vscode from 'vscode';
import { Preparation } from '../../app/deliberate/preparation';
import { reportToParent } from '../../app/document/deliberate-item';
import { PROTOCOL_CHOICES } from '../../app/list-protocols';
import { InputError } from '../../domain/fault';
import { DEFAULT_SETTINGS } from '../../domain/settings';
import type { Asking, PageMessage } from '../../render/messages';
import { explain } from '../errors';
import { notify } from '../notifications';
import { readSettings, validSettings } from '../settings';
import type { Start } from '../start';
import { tickStep } from '../walkthrough';
import { EditorFolder } from '../workspace/folder';
import { openAt, outsideError, pickFiles } from './open-file';
import { BANNER, requireModels, type Panel, type PanelServices, type Screen } from './panel';
import { savedStateOf } from './saved-state';

/** The first screen: the question and the context that would be sent. It has no journal and sends nothing. */
export class AskScreen implements Screen {
  private stage: 'open' | 'leaving' | 'left' = 'open';
  private readonly watching: vscode.Disposable;
  /** Resolves when the whole context and the price of the first call are on show. */
  readonly prepared: Promise<unknown>;

  private constructor(
    private readonly panel: Panel,
    private readonly services: PanelServices,
    private readonly folder: EditorFolder,
    private readonly preparation: Preparation,
    public vacant: boolean,
    /** Set for a coding agent's question, which is in the history already. */
    readonly id?: string,
  ) {
    const refit = (): Promise<void> => this.fitToModel().catch(panel.showError);
    const gathered = preparation.preview.change().catch(panel.showError);
    // Opening the models loads an SDK, which must not hold up the first paint.
    this.prepared = Promise.all([gathered, nextTurn().then(refit)]);
    this.watching = vscode.Disposable.from(
      services.models.onDidChange(refit),
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('deliberate') && refit()),
    );
  }

  static async open(panel: Panel, start: Start, services: PanelServices): Promise<AskScreen> {
    const folder = new EditorFolder(start.root);
    // A wrong setting is said once the screen is up, so that a reload loses nothing that was typed on it.
    const settings = validSettings(start.root) ?? DEFAULT_SETTINGS;
    const preparation = await Preparation.open(folder, start, settings, () => screen.update());
    const vacant = !start.job && Object.keys(start.ask).length === 0;
    const screen: AskScreen = new AskScreen(panel, services, folder, preparation, vacant, start.replaces);
    return screen;
  }

  get asking(): Asking {
    const { view, start } = this.preparation;
    return { ...view, start: savedStateOf({ ...start, root: this.folder.root, replaces: this.id }) };
  }

  paint(): void {
    const { asking } = this;
    this.panel.setTitle(asking.job?.title ?? (this.id ? asking.form.question : 'New Deliberation'));
    const status = { active: false, banner: BANNER };
    this.panel.post({ type: 'snapshot', protocols: PROTOCOL_CHOICES, status, asking, live: [] });
  }

  async handle(message: PageMessage): Promise<void> {
    const { panel, preparation, folder } = this;
    const { preview } = preparation;
    if (message.type !== 'open') this.vacant = false;
    switch (message.type) {
      case 'form':
        return preparation.fill(message.form, panel.showError);
      case 'tick': {
        const changed = Object.fromEntries(message.items.map((item) => [item, message.included]));
        return preview.change(({ ticks }) => ({ ticks: { ...ticks, ...changed } }));
      }
      case 'lift':
        return preview.lift(message.value, message.lifted);
      case 'paste':
        if (!/\S/.test(message.text)) throw new InputError('There is nothing to add. Paste some text first.');
        return preview.change(({ pasted = [] }) => ({ pasted: [...pasted, message.text] }));
      case 'stopSearch':
        return preview.stopSearch();
      case 'addFiles':
        return this.addFiles();
      case 'ask':
        preparation.fill(message.form, panel.showError);
        return this.begin();
      case 'open':
        return openAt(message, folder, preview.context.items, panel.beside);
      default:
        throw new InputError('That is possible only once the deliberation has begun.');
    }
  }

  /** Continues as if the user had pressed the button. */
  submit(): Promise<void> {
    return this.panel.request({ type: 'ask', form: this.asking.form });
  }

  dispose(): void {
    this.stage = 'left';
    this.preparation.preview.dispose();
    this.watching.dispose();
  }

  /** From the press of the button on, the list stands still: it is what will be sent. */
  private update(): void {
    if (this.stage === 'open') this.panel.post({ type: 'asking', asking: this.asking });
  }

  private async fitToModel(): Promise<void> {
    const settings = readSettings(this.folder.root);
    await this.preparation.fitTo(
      () => this.services.models.current(),
      settings,
      () => this.stage === 'open',
    );
  }

  private async addFiles(): Promise<void> {
    const { paths, outside } = await pickFiles(this.folder, 'Add files to the context');
    if (paths.length > 0) {
      await this.preparation.preview.change(({ files = [] }) => ({
        files: [...files, ...paths.map((path) => ({ path }))],
      }));
    }
    if (outside > 0) throw outsideError(this.folder);
  }

  private async begin(): Promise<void> {
    if (this.stage !== 'open') return;
    this.stage = 'leaving';
    try {
      const { panel, services, preparation, folder } = this;
      // A wrong setting is refused here, while what was typed is still on the screen.
      readSettings(folder.root);
      const { request, context } = await preparation.approve(() => requireModels(services.models));
      if (panel.closed) return;
      const hold = await services.openDeliberations.begin(folder, request, context, this.id);
      const { opened } = hold;
      tickStep('ask');
      await opened.change(async (deliberation) => {
        services.showDeliberation(panel, hold);
        const warn = (what: string, error: unknown): void => notify('warning', `${what} ${explain(error)}`);
        await Promise.all([
          deliberation.resume(),
          reportToParent(deliberation.state, services.openDeliberations, warn),
        ]);
      });
    } finally {
      if (this.stage === 'leaving') this.stage = 'open';
      this.update();
    }
  }
}
