import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach } from 'mocha';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import { chromiumOptions } from '../../scripts/chromium';
import { pageHtml } from '../../src/editor/panel/html';
import { PageMessage, type HostMessage } from '../../src/render/messages';
import { until } from '../support/until';
import { builtPage } from './built-page';
import type { Scene } from './scenes';
import themes from './themes.json';

export type Theme = keyof typeof themes;
export const THEMES = Object.keys(themes) as Theme[];

/** Nothing listens here: the browser's requests are answered in this process. */
const ORIGIN = 'http://localhost';

/** What the editor gives a webview. Its state lasts for as long as the tab. */
const EDITOR_API = `window.acquireVsCodeApi = () => {
  let state = JSON.parse(sessionStorage.state ?? 'null') ?? undefined;
  return {
    postMessage: (message) => window.toHost(JSON.stringify(message)),
    getState: () => state,
    setState: (next) => { state = next; sessionStorage.state = JSON.stringify(next); },
  };
};
document.addEventListener('securitypolicyviolation', (event) => console.error('Refused: ' + event.violatedDirective));`;

export const launch = async (): Promise<Browser> => chromium.launch(await chromiumOptions());

/** The built page in plain Chromium, under the product's own HTML and policy, with the test as its host. */
export class Stage {
  page!: Page;
  /** What the page has sent, oldest first. */
  sent: PageMessage[] = [];
  /** Errors, breaches of the policy and requests for anything but the page's own files. */
  complaints: string[] = [];

  async open(browser: Browser): Promise<void> {
    const { script, styles, font } = builtPage();
    const html = pageHtml((name) => `${ORIGIN}/${name}`, ORIGIN);
    const files = {
      '/': { body: html, contentType: 'text/html' },
      '/main.js': { body: script, contentType: 'text/javascript' },
      '/main.css': { body: styles, contentType: 'text/css' },
      '/codicon.ttf': { body: font, contentType: 'font/ttf' },
    };
    const page = (this.page = await browser.newPage());
    page.setDefaultTimeout(15_000);
    page.on('pageerror', (error) => this.complaints.push(error.message));
    page.on('console', (line) => line.type() === 'error' && this.complaints.push(line.text()));
    await page.route('**', (route) => {
      const { origin, pathname } = new URL(route.request().url());
      const file = origin === ORIGIN && files[pathname as keyof typeof files];
      if (file) return route.fulfill(file);
      this.complaints.push(`Asked for ${route.request().url()}`);
      return route.abort();
    });
    await page.exposeFunction('toHost', (json: string) => this.sent.push(PageMessage.parse(JSON.parse(json))));
    await page.addInitScript(EDITOR_API);
    await page.goto(ORIGIN);
  }

  /** A page that remembers nothing. */
  async reset(): Promise<void> {
    this.complaints = [];
    await this.page.evaluate('sessionStorage.clear()');
    await this.resize(900);
    await this.reload();
  }

  /** As when the editor destroys a hidden page and builds it again. */
  async reload(): Promise<void> {
    this.sent = [];
    await this.page.reload();
    await this.received('ready');
    await this.theme('dark');
  }

  async post(...messages: HostMessage[]): Promise<void> {
    await this.page.evaluate(
      (json) =>
        JSON.parse(json).forEach((data: unknown) => window.dispatchEvent(new MessageEvent('message', { data }))),
      JSON.stringify(messages),
    );
    await this.settle();
  }

  async play(scene: Scene): Promise<void> {
    await this.post(...(await scene.messages()));
    for (const name of scene.press ?? []) await this.press(name);
  }

  /** The page draws in the next frame, and the toolkit in the one after. */
  async settle(): Promise<void> {
    await this.page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  }

  /** Takes the latest message of this type that the page has sent. */
  async received<Type extends PageMessage['type']>(type: Type): Promise<Extract<PageMessage, { type: Type }>> {
    await this.settle();
    const message = await until(type, () => this.sent.findLast((sent) => sent.type === type), 10_000);
    this.sent = this.sent.filter((sent) => sent.type !== type);
    return message as Extract<PageMessage, { type: Type }>;
  }

  async theme(name: Theme): Promise<void> {
    await this.page.evaluate(
      ({ name, classes, variables }) => {
        document.documentElement.style.cssText = '';
        for (const [key, value] of Object.entries(variables)) document.documentElement.style.setProperty(key, value);
        document.body.dataset.vscodeThemeKind = `vscode-${name}`;
        document.body.className = classes;
      },
      { name, ...themes[name] },
    );
    await this.settle();
  }

  resize(width: number, height = 700): Promise<void> {
    return this.page.setViewportSize({ width, height });
  }

  role(role: Parameters<Page['getByRole']>[0], name: string | RegExp): Locator {
    return this.page.getByRole(role, { name, exact: true });
  }

  async assertFocus(target: Locator): Promise<void> {
    await this.settle();
    assert.ok(await target.evaluate((element) => element.matches(':focus')), `The focus is not on ${String(target)}.`);
  }

  async assertShows(text: string | RegExp, where = this.page.locator('body')): Promise<void> {
    const shown = await where.innerText();
    assert.ok(typeof text === 'string' ? shown.includes(text) : text.test(shown), `${text} is not in:\n${shown}`);
  }

  async press(name: string | RegExp): Promise<void> {
    await this.role('button', name).first().click();
    await this.settle();
  }
}

/** Call inside `describe`. Each test gets a fresh page, and fails if that page complains. */
export function useStage(): Stage {
  const stage = new Stage();
  let browser: Browser | undefined;
  before(async function () {
    // Chromium may have to be installed.
    this.timeout(600_000);
    await stage.open((browser = await launch()));
  });
  beforeEach(() => stage.reset());
  afterEach(() => assert.deepEqual(stage.complaints, []));
  after(() => browser?.close());
  return stage;
}
