import assert from 'node:assert/strict';
import { appendFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { openModel } from '../../src/adapters/models';
import { History } from '../../src/adapters/storage/history';
import { Fault } from '../../src/domain/fault';
import { foldAll, isVisible } from '../../src/domain/journal/state';
import type { EditorModels } from '../../src/editor/models';
import { OpenDeliberations } from '../../src/editor/open-deliberations';
import { Panels } from '../../src/editor/panel/panels';
import type { Start } from '../../src/editor/start';
import { registerVirtualDocuments } from '../../src/editor/virtual-documents';
import type { PageMessage } from '../../src/render/messages';
import KEPT_START from '../fixtures/first-screen-v1.json';
import SAVED_JOB from '../fixtures/first-screen-v2.json';
import { CHAT_MODEL, startStandIn, type StandIn } from '../stand-in/server';
import { until } from '../support/until';
import { FakePage } from './fake-page';
import { extension, read, root, tidy, withSetting, write } from './scratch';

const FORM = { question: 'Which queue for webhooks?', options: ['Postgres', 'Redis'], protocol: 'advocates' };

/** An editor ends its extension host when trust is taken away, so a test can only change what the API reports. */
async function untrusted<Result>(run: () => Promise<Result>): Promise<Result> {
  const real = Object.getOwnPropertyDescriptor(vscode.workspace, 'isTrusted')!;
  Object.defineProperty(vscode.workspace, 'isTrusted', { get: () => false, configurable: true });
  try {
    return await run();
  } finally {
    Object.defineProperty(vscode.workspace, 'isTrusted', real);
  }
}

describe('the panel host', () => {
  let standIn: StandIn;
  let storage: string;
  let virtualDocuments: vscode.Disposable;
  let setUp = true;
  const pages: FakePage[] = [];

  /** Each call is another window on the same history. */
  function window() {
    const model = openModel({ provider: 'openai-compatible', baseUrl: `${standIn.url}/v1` }, CHAT_MODEL);
    const models = {
      ensure: async () => setUp,
      async current() {
        if (!setUp) throw new Fault('key', 'No key.', 'Enter one.');
        return { strong: await model, middle: await model, fast: await model };
      },
      onDidChange: new vscode.EventEmitter<void>().event,
    } as unknown as EditorModels;
    const history = new History(storage);
    const openDeliberations = new OpenDeliberations(history, models);
    const panels = new Panels(extension.extensionUri, openDeliberations, models);
    const page = () => pages[pages.push(new FakePage()) - 1]!;
    return {
      history,
      openDeliberations,
      panels,
      async begin(start: Partial<Start> = {}) {
        const opened = page();
        await (
          await panels.begin({ root, ask: {}, ...start }, opened.frame)
        ).prepared;
        return opened;
      },
      async restore(state: unknown) {
        const opened = page();
        await panels.restore(opened.frame, JSON.parse(JSON.stringify(state)));
        return opened;
      },
    };
  }

  async function briefed(start?: Partial<Start>) {
    const host = window();
    const page = await host.begin(start);
    page.send({ type: 'ask', form: FORM });
    const { id, brief } = await page.rests('brief');
    return { ...host, page, id, brief: brief! };
  }

  async function finished(start?: Partial<Start>) {
    const run = await briefed(start);
    run.page.send({ type: 'start', brief: run.brief });
    await run.page.rests('complete');
    return run;
  }

  before(async () => {
    standIn = await startStandIn();
    storage = await mkdtemp(join(tmpdir(), 'deliberate-'));
    virtualDocuments = registerVirtualDocuments();
  });
  afterEach(async () => {
    for (const page of pages.splice(0)) page.close();
    standIn.reset();
    standIn.options.firstTokenMs = 0;
    setUp = true;
    await tidy();
  });
  after(async () => {
    virtualDocuments.dispose();
    await standIn.close();
    await rm(storage, { recursive: true, force: true, maxRetries: 5 });
  });

  it('sends nothing from the first screen, and then only what was ticked', async () => {
    const page = await window().begin();
    page.send({ type: 'tick', items: ['file:README.md'], included: false });
    const shown = await page.shows('the untick', ({ asking }) =>
      asking?.context.items.some(({ included }) => !included) ? asking.context.items : undefined,
    );
    assert.equal(standIn.requests.length, 0);
    page.send({ type: 'ask', form: FORM });
    const { context } = await page.rests('brief');
    const ticked = (items: typeof shown) => items.filter(({ included }) => included);
    assert.deepEqual(ticked(context.items), ticked(shown));
    assert.doesNotMatch(standIn.requests[0]!.text, /### README\.md/);
  });

  it('keeps the first screen when it refuses a question, or when no model is set up', async () => {
    setUp = false;
    const page = await window().begin();
    assert.match(await page.refusal({ type: 'ask', form: { ...FORM, question: 'x'.repeat(20_001) } }), /20,000/);
    assert.match(await page.refusal({ type: 'ask', form: FORM }), /No model is set up/);
    assert.equal(standIn.requests.length, 0);
    setUp = true;
    page.send({ type: 'ask', form: FORM });
    assert.equal((await page.rests('brief')).ask.question, FORM.question);
  });

  it("holds a model to the cap at the user's price, and follows the cap when the setting changes", () =>
    withSetting('prices', { [CHAT_MODEL]: { input: 1000, output: 1000 } }, async () => {
      const page = await window().begin();
      page.send({ type: 'ask', form: FORM });
      assert.match((await page.rests('paused')).pause!.message, /of the \$5\.00 cap/);
      await withSetting('spendCap', 900, async () => {
        const pause = await page.shows('the new cap', ({ status }) => status.pause);
        assert.equal(pause.message, 'The cap is now $900.00.');
        page.send({ type: 'resume' });
        assert.ok((await page.rests('brief')).meter.usd > 0);
      });
    }));

  it('begins in a first screen that was left untouched, and never in one that was typed on', async () => {
    const host = window();
    const page = await host.begin();
    const select = (path: string) =>
      host.panels.begin({ root, ask: {}, wanted: { selection: { path, from: 1, to: 2 } } });
    const selected = () => page.view.asking?.context.items.find(({ kind }) => kind === 'selection')?.path;
    await select('src/db.js');
    assert.equal(selected(), 'src/db.js');

    page.send({ type: 'form', form: FORM });
    await select('src/server.js');
    assert.equal(selected(), 'src/db.js');
  });

  it('brings the first screen back after a reload', async () => {
    const page = await window().begin({ wanted: { selection: { path: 'src/dispatcher.js', from: 8, to: 27 } } });
    page.send({ type: 'form', form: FORM });
    page.send({ type: 'paste', text: 'Redis costs 90 dollars a month.' });
    await page.shows('the source', ({ asking }) => asking?.context.items.some(({ kind }) => kind === 'pasted'));
    const { asking } = (await window().restore({ start: page.view.asking!.start })).view;
    assert.deepEqual(asking!.form, FORM);
    assert.deepEqual(
      asking!.context.items.slice(0, 2).map(({ kind }) => kind),
      ['selection', 'pasted'],
    );
  });

  it('restores a first screen that was kept in version 1 of its format', async () => {
    const { asking } = (await window().restore({ start: { ...KEPT_START, root: root.toString() } })).view;
    assert.equal(asking!.form.question, KEPT_START.ask.question);
    const ticks = asking!.context.items.slice(0, 3).map(({ path, included }) => [path, included]);
    assert.deepEqual(ticks, [
      ['src/dispatcher.js', true],
      ['README.md', false],
      ['Pasted source 1', true],
    ]);
  });

  it("restores a document command's first screen from either version", async () => {
    const { job, ...rest } = SAVED_JOB;
    const version1 = { ...rest, version: 1, ask: { protocol: 'review', document: job.document } };
    for (const start of [SAVED_JOB, version1]) {
      const { asking } = (await window().restore({ start: { ...start, root: root.toString() } })).view;
      assert.deepEqual([asking!.job!.title, asking!.job!.path], [`Review: ${job.document}`, job.document]);
    }
  });

  it('refuses a document that does not fit whole, and leaves no panel', async () => {
    await write('docs/long.md', 'A requirement that takes up a line.\n'.repeat(200));
    const start = {
      job: { job: 'review-document', document: 'docs/long.md' },
      wanted: { files: [{ path: 'docs/long.md' }] },
    };
    await withSetting('contextTokens', 1000, () =>
      assert.rejects(window().begin(start), /does not fit whole.*1,000 tokens/),
    );
    assert.equal(pages[0]!.closed, true);
  });

  it("gives the page the journal's state through deltas that hold no request or raw reply", async () => {
    const { page, history, id } = await finished();
    const journal = foldAll((await history.read(id)).events);
    assert.deepEqual(page.view.state!.segments, journal.segments);
    assert.equal(page.view.state!.meter.calls, standIn.requests.length);
    const events = page.received.flatMap((message) => (message.type === 'delta' ? message.events : []));
    assert.ok(events.every((event) => isVisible(event) && !('turn' in event) && !('memory' in event)));
  });

  it('plans each edit of the brief, and keeps the last one when the panel closes', async () => {
    const { page, history, id, brief } = await briefed();
    const options = brief.options.map((option, index) => ({ ...option, included: index === 0 }));
    page.send({ type: 'brief', brief: { ...brief, options, stakes: 'Typed just now.' } });
    await page.shows('an obstacle', ({ plan }) => plan?.obstacle);
    page.close();
    await until('the edit', async () => foldAll((await history.read(id)).events).brief?.stakes === 'Typed just now.');
  });

  it('finishes a run whose panel was closed, and then gives up the lock', async () => {
    const { page, history, openDeliberations, id, brief } = await briefed();
    standIn.options.firstTokenMs = 200;
    page.send({ type: 'start', brief });
    await page.shows('the run', ({ status }) => status.active);
    page.close();
    const { events, writer } = await until('the lock', async () => {
      const opened = await history.open(id);
      return opened.writer && opened;
    });
    await writer!.close();
    assert.equal(foldAll(events).stage, 'complete');
    assert.deepEqual(openDeliberations.running, []);
  });

  it('is read-only in a second window, which takes over when the first lets go', async () => {
    const { page, id, brief } = await briefed();
    const second = await window().restore({ id });
    assert.match(await second.refusal({ type: 'start', brief }), /Another window/);
    page.close();
    await second.shows('the takeover', ({ status }) => !status.readOnly);
    second.send({ type: 'start', brief });
    await second.rests('complete');
  });

  it('starts once and saves once when each is asked for twice, and reports no error', async () => {
    const { page, brief } = await briefed();
    const twice = (message: PageMessage) => [message, message].forEach((each) => page.send(each));
    twice({ type: 'start', brief });
    assert.equal((await page.rests('complete')).segments.length, 1);

    page.send({ type: 'previewAdr', status: 'proposed' });
    const { path, text } = await page.shows('the preview', ({ adr }) => (adr?.wording === 'pending' ? undefined : adr));
    // So that `tidy` removes the record.
    await rm((await write(path, '')).fsPath);
    twice({ type: 'saveAdr', status: 'proposed', path, text });
    await until('the record to open', () => vscode.window.activeTextEditor?.document.uri.path.endsWith(path));
    assert.equal(page.view.state!.adrs.length, 1);
    assert.deepEqual(
      page.received.filter(({ type }) => type === 'problem'),
      [],
    );
  });

  it('runs an experiment only while the workspace is trusted', async () => {
    // The scripted judge proposes an experiment once it has seen the dispatcher.
    const wanted = { files: [{ path: 'src/dispatcher.js' }] };
    const { page, id, history, openDeliberations } = await finished({ wanted });
    const run = { type: 'runExperiment', id: 'E1', command: 'echo measured', approvals: 0 } as const;
    const reopened = await untrusted(async () => {
      assert.match(await page.refusal(run), /only in a trusted workspace/);
      await openDeliberations.closeAll();
      const restored = await window().restore({ id });
      assert.match(await restored.refusal(run), /This workspace is not trusted/);
      return restored;
    });
    assert.ok(!(await history.read(id)).events.some(({ type }) => type === 'approved'));

    await reopened.shows('the takeover', ({ status }) => !status.readOnly);
    reopened.send(run);
    assert.equal(await reopened.shows('the output', ({ trial }) => trial?.ending && trial.output), 'measured');
  });

  it('says that a line of the journal is damaged', async () => {
    const { openDeliberations, id } = await briefed();
    await openDeliberations.closeAll();
    await appendFile(join(storage, `${id}.jsonl`), `not JSON\n{"type":"running","at":${Date.now()}}\n`);
    const page = await window().restore({ id });
    assert.match(page.view.status.banner!, /^Line \d+ of this deliberation's journal could not be read/);
  });

  it('opens a quote at its lines, and nothing outside the folder or off the list of sources', async () => {
    const { page } = await briefed();
    page.send({ type: 'open', path: 'src/dispatcher.js', from: 9, to: 11 });
    const { selection, viewColumn } = await until('the quote', () => {
      const editor = vscode.window.activeTextEditor;
      return editor && !editor.selection.isEmpty ? editor : undefined;
    });
    assert.deepEqual([selection.start.line, selection.end.line, viewColumn], [8, 10, vscode.ViewColumn.One]);
    for (const path of ['../parcelpost/../x', join(storage, 'x'), 'src', 'src/gone.js']) {
      assert.match(await page.refusal({ type: 'open', path }), /There is no file/);
    }
    for (const url of ['command:workbench.action.closeWindow', standIn.url]) {
      assert.match(await page.refusal({ type: 'openSource', url }), /not the web address of a source/);
    }
    assert.match(await page.refusal({ type: 'open' } as never), /cannot be read/);
  });

  it("saves the ADR in the user's words, and never over a file", async () => {
    const { page } = await finished();
    page.send({ type: 'decide', decision: { kind: 'recommendation' } });
    await page.shows('the decision', ({ state }) => state?.decision);
    page.send({ type: 'previewAdr', status: 'proposed' });
    const adr = await page.shows('the preview', (view) => (view.adr?.wording === 'pending' ? undefined : view.adr));
    const text = `${adr.text}\nA line of my own.\n`;
    const taken = await write(adr.path, 'Somebody was quicker.\n');
    assert.match(
      await page.refusal({ type: 'saveAdr', status: 'proposed', path: adr.path, text }),
      /already|taken|exists/,
    );
    assert.equal(await read(adr.path), 'Somebody was quicker.\n');
    await rm(taken.fsPath);
    page.send({ type: 'saveAdr', status: 'proposed', path: adr.path, text });
    await page.shows('the preview closing', (view) => !view.adr);
    assert.equal(await read(adr.path), text);
  });
});
