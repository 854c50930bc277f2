import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { until } from '../support/until';
import { Editor, EXTENSION_ID, type EditorOptions } from '../support/vscode-editor';
import { Panel, SELECTION } from '../support/vscode-panel';
import { check, median, ms, report, under, type Row } from './measure';
import { SERVICE_PACE } from './runs';
import { fullWorkspace, OPTIONS, QUESTION } from './workspaces';

const WINDOWS = 5;
const RUNS = 20;
const SETTLE_MS = 1500;

async function inEditor<Result>(options: EditorOptions, work: (editor: Editor) => Promise<Result>): Promise<Result> {
  const editor = new Editor(options);
  try {
    await editor.open();
    return await work(editor);
  } finally {
    await editor.close();
  }
}

/** With a key, a full context and no cap in the way. */
function withClaude<Result>(work: (editor: Editor) => Promise<Result>, standIn = {}): Promise<Result> {
  const settings = { 'deliberate.spendCap': 1000 };
  return inEditor({ workspace: fullWorkspace(), provider: 'anthropic', settings, standIn }, async (editor) => {
    await Promise.all([editor.execute('deliberate.setKey'), editor.answer('API key', 'stand-in')]);
    return work(editor);
  });
}

/** The time is the editor's own figure, from its list of running extensions. `loaded` is all the code read by then. */
async function activationOf(editor: Editor): Promise<{ tookMs: number; loadingMs: number; loaded: string }> {
  await editor.execute('workbench.action.showRuntimeExtensions');
  const row = editor.page.locator('.runtime-extensions-editor .extension', { hasText: 'Deliberate' });
  const shown = await row.locator('.activation-time', { hasText: /\d+ms/ }).innerText();
  const loaded = await editor.evaluate(({ extensions }, id) => {
    const { extensionPath } = extensions.getExtension(id)!;
    const files = Object.keys(require.cache).filter((path) => path.startsWith(extensionPath));
    return files.map((path) => require('node:fs').readFileSync(path, 'utf8')).join('');
  }, EXTENSION_ID);
  const loadingMs = await editor.evaluate((_, id) => {
    const marks: { name: string; startTime: number }[] = Reflect.get(globalThis, 'MonacoPerformanceMarks').getMarks();
    const at = (mark: string) => marks.find(({ name }) => name === `code/extHost/${mark}/${id}`)!.startTime;
    return at('didLoadExtensionCode') - at('willLoadExtensionCode');
  }, EXTENSION_ID);
  return { tookMs: Number(/(\d+)ms/.exec(shown)![1]), loadingMs, loaded };
}

/** Runs in each new frame. The panel's frame has its document rewritten, which a timer outlives. */
const NOTE_SELECTIONS = `if (window !== top) {
  window.shownAt = {};
  setInterval(() => {
    const first = document.querySelector('.context li .link')?.textContent;
    if (first) window.shownAt[first] ??= Date.now();
  }, 4);
}`;

/** A person looks at what they selected before they act, and the editor has finished drawing it by then. */
async function select(editor: Editor, selection: typeof SELECTION): Promise<void> {
  await editor.openFile(selection.path, selection);
  await editor.page.waitForTimeout(SETTLE_MS);
}

async function timeToContext(editor: Editor, selection = SELECTION): Promise<number> {
  await select(editor, selection);
  const began = await editor.evaluate(({ commands }) => {
    const now = Date.now();
    void commands.executeCommand('deliberate.onSelection');
    return now;
  });
  // Looking at the page would take a core from it.
  await editor.page.waitForTimeout(SETTLE_MS);
  const shownAt = () =>
    editor.panel.locator('body').evaluate((_, name) => Reflect.get(window, 'shownAt')[name], basename(selection.path));
  return (await until('the first context', shownAt)) - began;
}

/** What the editor takes to run the first script of any webview. No new panel can be quicker. */
async function timeEmptyWebview(editor: Editor): Promise<number> {
  await select(editor, SELECTION);
  return editor.evaluate(async ({ window, ViewColumn }) => {
    const began = performance.now();
    const frame = window.createWebviewPanel('empty', 'Empty', ViewColumn.Beside, { enableScripts: true });
    frame.webview.html = '<script>acquireVsCodeApi().postMessage(0)</script>';
    await new Promise((resolve) => frame.webview.onDidReceiveMessage(resolve));
    return performance.now() - began;
  });
}

async function firstAndLater(editor: Editor, time: (editor: Editor) => Promise<number>) {
  await editor.execute('workbench.action.closeAllEditors');
  const first = await time(editor);
  await editor.execute('workbench.action.closeAllEditors');
  return { first, later: await time(editor) };
}

/**
 * Medians over five fresh windows with the packaged VSIX. A panel is timed from the command to its first context item.
 * Activation includes the built-in extensions that the editor starts in the same batch. To profile with names, run
 * `npm run package -- readable.vsix --readable` and set DELIBERATE_VSIX to that file's full path.
 */
export async function startup(): Promise<Row[]> {
  const samples = [];
  while (samples.length < WINDOWS) {
    const own = await inEditor({ provider: 'anthropic' }, async (editor) => {
      const activation = await activationOf(editor);
      await editor.page.addInitScript(NOTE_SELECTIONS);
      const opened = await firstAndLater(editor, timeToContext);
      return { ...activation, ...opened, again: await timeToContext(editor, { path: 'src/db.js', from: 1, to: 3 }) };
    });
    const empty = await inEditor({ provider: 'anthropic' }, async (editor) => {
      await activationOf(editor);
      return firstAndLater(editor, timeEmptyWebview);
    });
    samples.push({ ...own, empty });
  }
  const [{ loaded }] = samples;
  assert.ok(loaded.includes('onSelection'), "The extension's files were not found among those loaded.");
  return [
    under('Activation', 50, median(samples.map(({ tookMs }) => tookMs))),
    report('Of that, loading its own code', ms(median(samples.map(({ loadingMs }) => loadingMs)))),
    check(
      `Activation loads no SDK (${Math.round(loaded.length / 1000)} KB of code)`,
      !loaded.includes('anthropic-version'),
    ),
    under("Command to context, in a window's first panel", 300, median(samples.map(({ first }) => first))),
    report("An empty webview, a window's first", ms(median(samples.map(({ empty }) => empty.first)))),
    under('Command to context, in a later panel', 300, median(samples.map(({ later }) => later))),
    report('An empty webview, a later one', ms(median(samples.map(({ empty }) => empty.later)))),
    under('Command to context, in a first screen left open', 300, median(samples.map(({ again }) => again))),
  ];
}

async function frame(editor: Editor, options: number): Promise<Panel> {
  const panel = new Panel(editor);
  await editor.execute('deliberate.onQuestion');
  await panel.ask(QUESTION, { options: OPTIONS.slice(0, options) });
  await panel.reach('Brief');
  return panel;
}

/** No task can be longer than the longest gap between the ticks of a quick timer. These run in the host or the page. */
function watchGaps(): void {
  const watch = { last: performance.now(), longest: 0 };
  Reflect.set(globalThis, 'gaps', watch);
  setInterval(() => {
    const now = performance.now();
    Object.assign(watch, { last: now, longest: Math.max(watch.longest, now - watch.last) });
  }, 1);
}
const longestGap = (): number => Reflect.get(globalThis, 'gaps').longest;

/** The single longest gap of a 1 ms timer, from Start to the end of the rebuttals. It includes any wait for a core. */
export function streaming(): Promise<Row[]> {
  return withClaude(async (editor) => {
    const panel = await frame(editor, 8);
    const { standIn } = editor;
    Object.assign(standIn.options, SERVICE_PACE);
    const body = await editor.panel.locator('body').elementHandle();
    await editor.evaluate(watchGaps);
    await panel.press('Start');
    await body!.evaluate(watchGaps);
    await until('eight advocates to stream', () => standIn.open === 8);
    // The openings and the rebuttals. Only the stand-in is watched, as looking at the page would be a task of the page.
    await until('the rebuttals to end', () => standIn.requests.at(-1)?.tool === 'submit_questions', 300_000);
    const [host, page] = await Promise.all([editor.evaluate(longestGap), body!.evaluate(longestGap)]);
    return [
      under('Longest task in the extension host, 8 advocates streaming', 50, host),
      under('Longest task in the page, 8 advocates streaming', 50, page),
    ];
  });
}

/** In megabytes. `peak` is the most that the process has ever had resident. */
function memoryOf(editor: Editor): Promise<{ heap: number; resident: number; peak: number }> {
  return editor.evaluate(() => {
    const v8 = require('node:v8');
    v8.setFlagsFromString('--expose-gc');
    require('node:vm').runInNewContext('gc(); gc()');
    const { heapUsed, external, rss } = process.memoryUsage();
    // The compiler goes on optimising for many runs, and its output is no data that a run left behind.
    const { code_and_metadata_size: code, bytecode_and_metadata_size: bytecode } = v8.getHeapCodeStatistics();
    return {
      heap: (heapUsed + external - code - bytecode) / 1e6,
      resident: rss / 1e6,
      peak: process.resourceUsage().maxRSS / 1e3,
    };
  });
}

/** Twenty courts in one window. The heap is the lowest of five readings after the panel closes and garbage is collected. */
export function memory(): Promise<Row[]> {
  return withClaude(async (editor) => {
    const readings = [await memoryOf(editor)];
    while (readings.length <= RUNS) {
      const panel = await frame(editor, 3);
      await panel.press('Start');
      await panel.reach('Synthesis');
      await editor.execute('workbench.action.closeAllEditors');
      editor.standIn.reset();
      // The host hears that the panel has closed a moment later, and holds its run until then.
      await editor.page.waitForTimeout(SETTLE_MS);
      readings.push(await memoryOf(editor));
    }
    const added = readings[1].peak - readings[0].resident;
    // A leak would raise even the lowest reading.
    const lowest = (some: typeof readings): number => Math.min(...some.map(({ heap }) => heap));
    const [early, late] = [lowest(readings.slice(6, 11)), lowest(readings.slice(-5))];
    return [
      {
        measure: 'Extension host memory added by the first run, at its peak',
        target: 'under 100 MB',
        figure: `${added.toFixed(0)} MB`,
        holds: added < 100,
      },
      {
        measure: 'Heap after runs 16 to 20, over runs 6 to 10',
        target: 'no growth (under 1 MB)',
        figure: `${(late - early).toFixed(2)} MB`,
        holds: late - early < 1,
      },
    ];
  });
}
