import { uniqBy } from 'es-toolkit';
import * as vscode from 'vscode';
import { parseAddress } from '../../adapters/models/address';
import { DEFAULT_URLS } from '../../adapters/models/catalogue';
import { tryModel } from '../../app/try-model';
import { explained, Fault, ignoring, stopped } from '../../domain/fault';
import type { Model, Models } from '../../engine/ports/model';
import { notify, waitFor } from '../notifications';
import { tickStep } from '../walkthrough';
import {
  affectsChoices,
  everyTier,
  presentChoices,
  readChoices,
  saveChoice,
  type Choice,
  type ModelChoices,
  type ModelSlot,
} from './choices';
import { Keys, type Server } from './keys';
import { openLanguageModel } from './language-model';
import { ModelPicker, pickSlot } from './picker';

const STATUS_MS = 8000;
const ANTHROPIC: Server = { provider: 'anthropic', baseUrl: DEFAULT_URLS.anthropic };

type Storage = Pick<vscode.ExtensionContext, 'secrets' | 'subscriptions'> & { readonly globalStorageUri?: vscode.Uri };

/** The models that the settings and the stored keys add up to, and the ways in which the user changes them. */
export class EditorModels {
  private readonly keys: Keys;
  private readonly folder?: string;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange: vscode.Event<void> = this.changed.event;
  /** A model knows which prefixes it has cached, so it is reused for the same address, key and id. */
  private readonly opened = new Map<string, Promise<Model>>();
  /** A choice is several settings, written one by one. Half of one must never be used. */
  private saving: Promise<unknown> = Promise.resolve();

  constructor({ secrets, subscriptions, globalStorageUri }: Storage) {
    this.keys = new Keys(secrets);
    this.folder = globalStorageUri?.fsPath;
    const fire = (): void => this.changed.fire();
    subscriptions.push(
      this.changed,
      secrets.onDidChange(fire),
      vscode.lm.onDidChangeChatModels(fire),
      vscode.workspace.onDidChangeConfiguration((change) => affectsChoices(change) && fire()),
    );
  }

  /** Never prompts and sends nothing. Throws a `Fault` when a key or a model is missing. */
  async current(): Promise<Models> {
    await this.saving;
    return this.openAll(readChoices());
  }

  /** Leads the user to a key or a model if one is missing. False if they back out. */
  async ensure(): Promise<boolean> {
    try {
      await this.current();
      tickStep('model');
      return true;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const choices = Object.values(presentChoices());
      const isMixed = new Set(choices.map(({ provider, baseUrl }) => provider + baseUrl)).size > 1;
      const isSetUp = isMixed || choices.some(({ provider }) => provider !== 'anthropic') || error.kind !== 'key';
      if (isSetUp) notify('warning', explained('editor', error));
      // The first-run path would replace a set-up with several providers, so there only the key is asked for.
      const done = await unlessCancelled(isMixed && error.kind === 'key' ? this.askKey() : this.firstRun());
      return done && this.ensure();
    }
  }

  /** `quietly` is for the panel, whose main button a notification would cover. */
  async choose({ quietly = false } = {}): Promise<void> {
    const chosen = await this.pickAndAdopt().catch(ignoring(Fault, 'stopped'));
    if (!chosen) return;
    const news = `${chosen.model || 'Claude'} answered a test call, and is now in use.`;
    if (quietly) vscode.window.setStatusBarMessage(news, STATUS_MS);
    else notify('information', news);
    tickStep('model');
  }

  async setKey(): Promise<void> {
    if (await unlessCancelled(this.askKey())) tickStep('model');
  }

  async removeKey(): Promise<void> {
    const origins = await this.keys.origins();
    if (origins.length === 0) return notify('information', 'No API key is stored.');
    const origin = await vscode.window.showQuickPick(origins, { placeHolder: 'Remove the key for which address?' });
    if (!origin) return;
    await this.keys.remove(origin);
    notify('information', `The key for ${origin} is removed.`);
  }

  private async pickAndAdopt(): Promise<Choice | undefined> {
    const choice = await new ModelPicker(this.keys, false).pickChoice();
    // Given one tier only, the first model would leave the others without any.
    const slot = choice && (choice.model && (await this.isComplete()) ? await pickSlot(choice.model) : 'all');
    if (choice && slot) await this.adopt(choice, slot === 'all' ? undefined : slot);
    return slot && choice;
  }

  private async firstRun(): Promise<boolean> {
    const choice = await new ModelPicker(this.keys, true).pickChoice();
    if (!choice) return false;
    // The key may have been all that was missing, and then the settings stand as they are.
    if (choice.model || !(await this.isComplete())) await this.adopt(choice);
    return true;
  }

  private isComplete(): Promise<boolean> {
    return this.current().then(
      () => true,
      () => false,
    );
  }

  private async askKey(): Promise<boolean> {
    const servers = new Map<string, Server>();
    for (const { provider, baseUrl } of Object.values(presentChoices())) {
      if (provider !== 'vscode') servers.set(parseAddress(baseUrl).origin, { provider, baseUrl });
    }
    if (servers.size === 0) servers.set(DEFAULT_URLS.anthropic, ANTHROPIC);
    const origins = [...servers.keys()];
    const origin =
      origins.length > 1 ? await vscode.window.showQuickPick(origins, { placeHolder: 'Whose key?' }) : origins[0];
    const server = servers.get(origin ?? '');
    const isStored = !!server && !!(await this.keys.replace(server));
    if (isStored) notify('information', `The key for ${origin} is stored.`);
    return isStored;
  }

  /** The settings change only once the model has answered. */
  private async adopt(choice: Choice, slot?: ModelSlot): Promise<void> {
    await this.test(choice);
    const saved = saveChoice(choice, slot);
    this.saving = Promise.allSettled([saved]);
    await saved;
  }

  /** Some services list their models whatever the key, so a wrong one shows only here. */
  private async test(choice: Choice): Promise<void> {
    const models = uniqBy(Object.values(await this.openAll(everyTier(choice))), ({ id }) => id);
    try {
      await waitFor(`Trying ${models.map(({ id }) => id).join(', ')}`, (signal) =>
        Promise.all(models.map((model) => tryModel(model, signal))),
      );
    } catch (error) {
      const { provider, baseUrl } = choice;
      if (!(error instanceof Fault && error.kind === 'key') || provider === 'vscode') throw error;
      if (!(await this.keys.ask({ provider, baseUrl }, error.message))) throw stopped();
      await this.test(choice);
    }
  }

  private async openAll({ strong, middle, fast, judge }: ModelChoices): Promise<Models> {
    return {
      strong: await this.open(strong),
      middle: await this.open(middle),
      fast: await this.open(fast),
      ...(judge && { judge: await this.open(judge) }),
    };
  }

  private async open({ provider, baseUrl, model: id }: Choice): Promise<Model> {
    if (provider === 'vscode') return openLanguageModel(id);
    if (!id) {
      throw new Fault(
        'model',
        `No model is chosen for ${parseAddress(baseUrl).host}.`,
        'Run "Deliberate: Choose Model".',
      );
    }
    const connection = await this.keys.connection({ provider, baseUrl });
    // Imported here, so that the SDK is not loaded before a server is to be used.
    const { openModel } = await import('../../adapters/models');
    const name = JSON.stringify([connection, id]);
    const model = this.opened.get(name) ?? openModel(connection, id, { folder: this.folder });
    this.opened.set(name, model);
    return model;
  }
}

const unlessCancelled = async (flow: Promise<boolean>): Promise<boolean> =>
  (await flow.catch(ignoring(Fault, 'stopped'))) ?? false;
