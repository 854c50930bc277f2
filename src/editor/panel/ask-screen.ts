import { setImmediate as nextTurn } from 'node:timers/promises';
import * as vscode from 'vscode';
import { checkAsk, contextBudget, firstCall } from '../../app/deliberate/ask';
import type { Ask } from '../../domain/brief';
import { Fault, InputError } from '../../domain/fault';
import { DEFAULT_SETTINGS, QUESTION_CHARACTERS, type Settings } from '../../domain/settings';
import type { Models } from '../../engine/ports/model';
import { DEFAULT_PROTOCOL, PROTOCOL_CHOICES, protocolNamed } from '../../protocols';
import type { Asking, Form, PageMessage } from '../../render/messages';
import { EditorFolder } from '../folder';
import { pathIn } from '../places';
import { readSettings } from '../settings';
import type { Start } from '../start';
import { tickStep } from '../walkthrough';
import { ContextPreview } from './context-preview';
import { checkDocument } from './document';
import { reportToParent } from './escalation';
import { keepStart } from './kept-start';
import { openAt } from './opening';
import { BANNER, requireModels, type Panel, type PanelServices, type Screen } from './panel';

/** The first screen: the question and the context that would be sent. It has no journal and sends nothing. */
export class AskScreen implements Screen {
  private models?: Models;
  private stage: 'open' | 'leaving' | 'left' = 'open';
  private readonly watching: vscode.Disposable;
  /** Resolves when the whole context and the price of the first call are on show. */
  readonly prepared: Promise<unknown>;
  vacant: boolean;

  private constructor(
    private readonly panel: Panel,
    private readonly start: Start,
    private readonly services: PanelServices,
    private readonly folder: EditorFolder,
    private readonly preview: ContextPreview,
    private ask: Ask,
    private settings: Settings,
  ) {
    this.vacant = Object.keys(start.ask).length === 0;
    const refit = (): Promise<void> => this.fitToModel().catch((error: unknown) => panel.complain(error));
    const gathered = preview.change().catch((error: unknown) => panel.complain(error));
    // Opening the models loads an SDK, which must not hold up the first paint.
    this.prepared = Promise.all([gathered, nextTurn().then(refit)]);
    this.watching = vscode.Disposable.from(
      services.models.onDidChange(refit),
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('deliberate') && refit()),
    );
  }

  static async open(panel: Panel, start: Start, services: PanelServices): Promise<AskScreen> {
    const settings = settingsToOpenWith(start.root);
    const folder = new EditorFolder(start.root);
    const ask: Ask = { question: '', options: [], protocol: DEFAULT_PROTOCOL, setup: {}, ...start.ask };
    const { options, draft, document } = ask;
    // Too long a question is refused when it is submitted. Refusing it here would lose it.
    const question = ask.question.slice(0, QUESTION_CHARACTERS);
    const wanted = { ...start.wanted, question, options, draft: draft?.path, tokens: settings.contextTokens, settings };
    const preview = await ContextPreview.open(folder, wanted, () => screen.update());
    if (document) checkDocument(document, preview.context, wanted.tokens, { ticked: false });
    const screen: AskScreen = new AskScreen(panel, start, services, folder, preview, ask, settings);
    return screen;
  }

  get asking(): Asking {
    const { ask, models, preview, settings, start } = this;
    const { question, options, protocol, document } = ask;
    const { context, gathering, choices } = preview;
    const { selection, files, pasted, ticks, tokens } = choices;
    return {
      form: { question, options, protocol },
      origin: start.origin,
      document: document === undefined ? undefined : { path: document, title: protocolNamed(protocol).title },
      context,
      gathering,
      tokenBudget: tokens,
      research: settings.research && document === undefined,
      firstCall: models && firstCall(ask, context, models, settings),
      start: keepStart({ ...start, ask, wanted: { selection, files, pasted, ticks } }),
    };
  }

  paint(): void {
    const { asking } = this;
    this.panel.entitle(asking.document?.title ?? 'New Deliberation');
    const standing = { active: false, banner: BANNER };
    this.panel.post({ type: 'snapshot', protocols: PROTOCOL_CHOICES, standing, asking, live: [] });
  }

  async handle(message: PageMessage): Promise<void> {
    const { panel, preview, folder, services } = this;
    if (message.type !== 'open') this.vacant = false;
    switch (message.type) {
      case 'form':
        return this.fill(message.form);
      case 'tick': {
        const changed = Object.fromEntries(message.items.map((item) => [item, message.included]));
        return preview.change(({ ticks }) => ({ ticks: { ...ticks, ...changed } }));
      }
      case 'paste':
        if (!/\S/.test(message.text)) throw new InputError('There is nothing to add. Paste some text first.');
        return preview.change(({ pasted = [] }) => ({ pasted: [...pasted, message.text] }));
      case 'addFiles':
        return this.addFiles();
      case 'ask':
        this.fill(message.form);
        return this.goOn();
      case 'open':
        return openAt(message, { ...services, folder, context: preview.context, viewColumn: panel.beside });
      default:
        throw new InputError('That is possible only once the deliberation has begun.');
    }
  }

  /** Goes on as if the user had pressed the button. */
  submit(): Promise<void> {
    return this.panel.request({ type: 'ask', form: this.asking.form });
  }

  dispose(): void {
    this.stage = 'left';
    this.preview.dispose();
    this.watching.dispose();
  }

  /** From the press of the button on, the list stands still: it is what will be sent. */
  private update(): void {
    if (this.stage === 'open') this.panel.post({ type: 'asking', asking: this.asking });
  }

  private fill(form: Form): void {
    if (this.ask.document) return;
    if (!PROTOCOL_CHOICES.some(({ name }) => name === form.protocol)) {
      throw new InputError(`Choose one of the protocols: ${PROTOCOL_CHOICES.map(({ name }) => name).join(', ')}.`);
    }
    this.ask = { ...this.ask, ...form, options: form.options.filter((option) => /\S/.test(option)) };
    checkAsk(this.ask, this.settings);
    const { question, options } = this.ask;
    this.preview.reword({ question, options }, (error) => this.panel.complain(error));
  }

  /** A model's window may leave less room than the setting does. */
  private async fitToModel(): Promise<void> {
    const settings = (this.settings = readSettings(this.start.root));
    this.models = await this.services.models.current().catch((error: unknown) => {
      if (error instanceof Fault) return undefined;
      throw error;
    });
    this.update();
    const tokens = await contextBudget(this.models, settings);
    const { choices } = this.preview;
    const same = tokens === choices.tokens && JSON.stringify(settings) === JSON.stringify(choices.settings);
    if (!same && this.stage === 'open') await this.preview.change(() => ({ tokens, settings }));
  }

  private async addFiles(): Promise<void> {
    const { root, name } = this.folder;
    const options = { canSelectMany: true, defaultUri: root, openLabel: 'Add', title: 'Add files to the context' };
    const picked = (await vscode.window.showOpenDialog(options)) ?? [];
    const paths = picked.flatMap((uri) => pathIn(root, uri) ?? []);
    if (paths.length > 0) {
      await this.preview.change(({ files = [] }) => ({ files: [...files, ...paths.map((path) => ({ path }))] }));
    }
    if (paths.length < picked.length) {
      throw new InputError(`Only files in ${name} can be added. To use the text of another, paste it as a source.`);
    }
  }

  private async goOn(): Promise<void> {
    if (this.stage !== 'open') return;
    this.stage = 'leaving';
    try {
      const { panel, services, preview, folder } = this;
      const context = await preview.approve(async () =>
        contextBudget(await requireModels(services.models), readSettings(folder.root)),
      );
      const { ask } = this;
      if (ask.document) checkDocument(ask.document, context, preview.choices.tokens, { ticked: true });
      if (panel.closed) return;
      const hold = await services.openDeliberations.begin(folder, ask, context);
      const { opened } = hold;
      tickStep('ask');
      await opened.during(async () => {
        services.seat(panel, hold);
        await Promise.all([opened.deliberation.resume(), reportToParent(opened, services.openDeliberations)]);
      });
    } finally {
      if (this.stage === 'leaving') this.stage = 'open';
      this.update();
    }
  }
}

/** A wrong setting is said once the screen is up, so that a reload loses nothing that was typed on it. */
function settingsToOpenWith(root: vscode.Uri): Settings {
  try {
    return readSettings(root);
  } catch (error) {
    if (error instanceof InputError) return DEFAULT_SETTINGS;
    throw error;
  }
}
