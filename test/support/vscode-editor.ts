import { once } from 'node:events';
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { name, publisher } from '../../package.json';
import { ROOT, SAMPLE } from '../../scripts/paths';
import { localServerSettings } from '../../scripts/settings';
import { CHAT_MODEL, startStandIn, type StandIn, type StandInOptions } from '../stand-in/server';
import { Host, type InHost } from './vscode-host';
import { QUIET_SETTINGS, sharedSession, windowUrl, type Session } from './vscode-session';

export const EXTENSION_ID = `${publisher}.${name}`;
const SCREENSHOTS = join(ROOT, 'out', 'screenshots');

export interface EditorOptions {
  /** The folder to open a copy of: the sample by default, or null for a window without one. */
  readonly workspace?: string | null;
  /** Written over the copy, by path. */
  readonly files?: Readonly<Record<string, string>>;
  readonly settings?: Readonly<Record<string, unknown>>;
  /** How the stand-in is reached. The default needs no key, `anthropic` needs one, and `none` sets nothing. */
  readonly provider?: 'openai-compatible' | 'anthropic' | 'none';
  readonly standIn?: StandInOptions;
  /** Folders of further extensions, in plain JavaScript. */
  readonly extensions?: readonly string[];
}

export function standInSettings(url: string, provider: EditorOptions['provider']): Record<string, unknown> {
  if (provider === 'none') return {};
  if (provider === 'anthropic') return { 'deliberate.provider': provider, 'deliberate.baseUrl': url };
  return localServerSettings(`${url}/v1`, CHAT_MODEL);
}

/** One window of a real VS Code, with no history, secret or setting left from an earlier one. */
export class Editor {
  page!: Page;
  standIn!: StandIn;
  /** The copy of the workspace. */
  root!: string;
  /** The extension's global storage. */
  storage!: string;
  /** The history that it shares with the terminal. */
  history!: string;
  private session!: Session;
  private host?: Host;

  constructor(private readonly options: EditorOptions = {}) {}

  async open(): Promise<void> {
    const { workspace = SAMPLE, files = {}, settings, provider, standIn, extensions } = this.options;
    const { folder, server, browser } = (this.session = await sharedSession());
    this.storage = join(server.userData, 'User', 'globalStorage', EXTENSION_ID);
    this.history = join(dirname(server.userData), '.deliberate', 'history');
    for (const dir of [this.storage, this.history]) await rm(dir, { recursive: true, force: true });

    const label = workspace === SAMPLE ? 'parcelpost' : basename(workspace ?? 'none');
    const own = await mkdtemp(join(folder, 'window-'));
    for (const path of extensions ?? []) await cp(path, join(own, 'extensions', basename(path)), { recursive: true });
    this.root = join(own, label);
    if (workspace) await cp(workspace, this.root, { recursive: true });
    for (const [path, text] of Object.entries(files)) await this.write(path, text);

    this.standIn = await startStandIn(standIn);
    await server.configure({ ...QUIET_SETTINGS, ...standInSettings(this.standIn.url, provider), ...settings });

    this.page = await browser.newPage();
    const devtools = await browser.newCDPSession(this.page);
    const origin = this.session.address;
    await devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: 'local_storage,indexeddb' });
    const url = windowUrl(this.session, {
      workspace: workspace ? this.root : undefined,
      extensions: extensions && join(own, 'extensions'),
    });
    await this.load(() => this.page.goto(url));
  }

  async close(): Promise<void> {
    await this.page?.close();
    await this.host?.kill();
    await this.standIn?.close();
  }

  /** The visible panel's page. */
  get panel(): FrameLocator {
    return this.page.frameLocator('iframe.webview:visible').frameLocator('#active-frame');
  }

  /** Runs a function in the extension host. It sees only its arguments, and they and its result travel as JSON. */
  evaluate<Args extends unknown[], Result>(run: InHost<Args, Result>, ...args: Args): Promise<Result> {
    if (!this.host) throw new Error('The editor is not open.');
    return this.host.evaluate(run, ...args);
  }

  /** Runs a command by its id, and waits for it to return. */
  async execute(id: string, ...args: unknown[]): Promise<void> {
    // What a command returns need not survive JSON.
    await this.evaluate(({ commands }, id, args) => commands.executeCommand(id, ...args).then(() => {}), id, args);
  }

  /** Runs a command as a user does, by its title in the palette. */
  async command(title: string): Promise<void> {
    await this.execute('workbench.action.quickOpen', `>${title}`);
    await this.pick(title);
  }

  /** Takes the first entry of the open quick pick that has this text. */
  async pick(text: string | RegExp): Promise<void> {
    await this.page.locator('.quick-input-list .monaco-list-row:visible', { hasText: text }).first().click();
  }

  /** Fills in the input box whose title or prompt has this text, and accepts it. */
  async answer(prompt: string | RegExp, text: string): Promise<void> {
    const input = this.page
      .locator('.quick-input-widget:visible', { hasText: prompt })
      .locator('.quick-input-box input');
    await input.fill(text);
    await input.press('Enter');
  }

  /** Shows a file in the first column, with whole lines selected if given. Lines count from 1. */
  async openFile(path: string, lines?: { from: number; to: number }): Promise<void> {
    await this.evaluate(
      async ({ window, workspace, Range, ViewColumn }, path, lines) => {
        const document = await workspace.openTextDocument(path);
        const selection = lines && document.validateRange(new Range(lines.from - 1, 0, lines.to - 1, Infinity));
        await window.showTextDocument(document, { viewColumn: ViewColumn.One, preview: false, selection });
      },
      join(this.root, path),
      lines,
    );
  }

  /** The file in the active text editor, and its selected lines. */
  activeFile(): Promise<{ path: string; from: number; to: number; text: string } | undefined> {
    return this.evaluate(({ window: { activeTextEditor: editor }, workspace }) => {
      if (!editor) return undefined;
      const { document, selection } = editor;
      const path = workspace.asRelativePath(document.uri);
      return { path, from: selection.start.line + 1, to: selection.end.line + 1, text: document.getText() };
    });
  }

  codeLens(title: string | RegExp): Locator {
    return this.page.locator('.codelens-decoration a:visible', { hasText: title }).first();
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator('.notification-toast', { hasText: text }).first();
  }

  /** A row of a tree in the side bar. */
  treeItem(text: string | RegExp): Locator {
    return this.page.locator('.sidebar').getByRole('treeitem').filter({ hasText: text }).first();
  }

  async setSetting(name: string, value: unknown): Promise<void> {
    await this.evaluate(
      ({ workspace }, name, value) => workspace.getConfiguration().update(name, value, true),
      name,
      value,
    );
  }

  /** Reloads the window, which ends its extension host, and waits for the next one. */
  async reload(): Promise<void> {
    const old = this.host;
    // The host ends before it can answer.
    await this.load(() => this.execute('workbench.action.reloadWindow').catch(() => old?.gone));
  }

  /** What the extension's output channel has stored, in this window and those before it. */
  async log(): Promise<string> {
    const logs = join(this.session.server.userData, 'logs');
    const own = (await readdir(logs, { recursive: true })).filter((path) => basename(dirname(path)) === EXTENSION_ID);
    return (await Promise.all(own.map((path) => readFile(join(logs, path), 'utf8')))).join('');
  }

  read(path: string): Promise<string> {
    return readFile(join(this.root, path), 'utf8');
  }

  async write(path: string, text: string): Promise<void> {
    await mkdir(dirname(join(this.root, path)), { recursive: true });
    await writeFile(join(this.root, path), text);
  }

  /** Saves the window as out/screenshots/NAME.png, and gives that path. */
  async screenshot(name: string): Promise<string> {
    const path = join(SCREENSHOTS, `${name.replace(/[^\w-]+/g, '-').slice(0, 120)}.png`);
    await this.page.screenshot({ path });
    return path;
  }

  private async load(navigate: () => Promise<unknown>): Promise<void> {
    const [[socket]] = await Promise.all([
      once(this.session.hosts, 'connection', { signal: AbortSignal.timeout(90_000) }),
      navigate(),
    ]);
    this.host = new Host(socket);
    await this.page.locator('.monaco-workbench').waitFor();
  }
}
