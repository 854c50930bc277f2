import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { ContextPreview } from '../../../src/app/deliberate/context-preview';
import type { Context } from '../../../src/domain/sources/context';
import { memoryFolder } from '../../support/memory-folder';
import { until } from '../../support/until';

const TOKENS = 5000;
const FILES = {
  'README.md': '# Parcels\n\nTells shops where their parcels are.\n',
  'src/queue.js': 'export const queue = [];\n',
  'src/billing.js': 'export const invoice = () => 0;\n',
};

const sent = ({ items }: Context) =>
  items.filter(({ included, kind }) => included && kind !== 'map').map(({ path }) => path);
const sameBudget = async () => TOKENS;
const open = (files: Record<string, string> = FILES) =>
  ContextPreview.open(
    memoryFolder(files),
    { question: '', files: [{ path: 'src/queue.js' }], tokens: TOKENS },
    () => {},
  );

async function gathered(files?: Record<string, string>) {
  const preview = await open(files);
  await preview.change();
  return preview;
}

describe('the context on the first screen', () => {
  it('shows what the user chose before it searches', async () => {
    const preview = await open();
    assert.deepEqual(sent(preview.context), ['src/queue.js']);
    await preview.change();
    assert.deepEqual(sent(preview.context), ['src/queue.js', 'README.md']);
  });

  it('shows how far a slow search has come, and lets the user stop it', async () => {
    const folder = memoryFolder(FILES);
    folder.scan = async (_paths, _pattern, { signal, onProgress } = {}) => {
      await until('the stop', () => (onProgress?.(1), signal?.aborted));
      return { files: [], finished: false };
    };
    const preview = await ContextPreview.open(folder, { question: 'Which queue?', tokens: TOKENS }, () => {});
    const gathering = preview.change();
    await until('the progress', () => preview.progress);
    assert.deepEqual(preview.progress, { done: 1, total: 3 });
    preview.stopSearch();
    await gathering;
    assert.deepEqual([preview.progress, preview.context.cut], [undefined, true]);
  });

  it('follows the question once the typing pauses', async () => {
    const preview = await gathered();
    preview.reword({ question: 'Who writes an invoice?' }, assert.ifError);
    assert.equal(preview.gathering, true);
    await until('the gathering', () => !preview.gathering);
    assert.ok(sent(preview.context).includes('src/billing.js'));
  });

  it('sends what was on show, and not what the last words would bring', async () => {
    const preview = await gathered();
    preview.reword({ question: 'Who writes an invoice?' }, assert.ifError);
    const approved = await preview.approve(async () => {
      await until('the gathering', () => !preview.gathering);
      return TOKENS;
    });
    assert.deepEqual(sent(approved), ['src/queue.js', 'README.md']);
  });

  it('honours an untick made while a model is being set up', async () => {
    const preview = await gathered();
    const approved = await preview.approve(async () => {
      await preview.change(() => ({ ticks: { 'file:README.md': false } }));
      return TOKENS;
    });
    assert.deepEqual(sent(approved), ['src/queue.js']);
  });

  it('honours an untick and a paste that are still under way, and adds nothing unseen', async () => {
    const preview = await gathered();
    preview.reword({ question: 'Who writes an invoice?' }, assert.ifError);
    void preview.change(() => ({ ticks: { 'file:README.md': false }, pasted: ['The vendor charges by the call.'] }));
    assert.deepEqual(sent(await preview.approve(sameBudget)), ['src/queue.js', 'Pasted source 1']);
    preview.dispose();
  });

  it('asks for another look when the user is quicker than the first search', async () => {
    const preview = await open();
    await assert.rejects(preview.approve(sameBudget), /Look it over/);
    assert.deepEqual(sent(await preview.approve(sameBudget)), ['src/queue.js', 'README.md']);
  });

  it('shrinks to the window of a model that was chosen after the press', async () => {
    const preview = await gathered({ ...FILES, 'src/queue.js': 'export const queue = [];\n'.repeat(400) });
    const { items } = await preview.approve(async () => 600);
    assert.ok(items.reduce((sum, { tokens, included }) => sum + (included ? tokens : 0), 0) <= 600);
    assert.ok(items.some(({ path }) => path === 'src/queue.js'));
  });

  it('goes on as before when a source is refused', async () => {
    const preview = await gathered();
    await assert.rejects(
      preview.change(() => ({ pasted: ['x'.repeat(2_000_000)] })),
      /larger than/,
    );
    await preview.change();
    assert.deepEqual(sent(await preview.approve(sameBudget)), ['src/queue.js', 'README.md']);
  });
});
