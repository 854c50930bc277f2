import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { Deliberation } from '../../../src/app/deliberate/deliberation';
import { valuesToLift } from '../../../src/app/deliberate/masks';
import { Preparation } from '../../../src/app/deliberate/preparation';
import { maskLines } from '../../../src/render/context';
import { rig } from '../../support/rig';

const FILES = {
  'pool.yml': 'size: 20\npassword: sample-word\nadmin: { password: "hunter2", secret: "hunter3" }\n',
  'plan.md': 'We buy Acme in May, and need a larger pool.\n',
  'notes.md': 'The pool is small.\n- Found at `plan.md:1`: `We buy Acme in May`\n',
  'docs/adr/0001-pool.md':
    '# Pool size\n\n## Status\n\nAccepted\n\n## Decision\n\nA pool of 20.\n\n<!-- deliberate-evidence v1\n{"path":"plan.md","from":1,"to":1,"quote":"We buy Acme in May"}\n-->\n',
  '.env': 'PASSWORD=hunter4',
};

async function prepared() {
  const made = await rig({ files: FILES });
  const files = Object.keys(FILES).map((path) => ({ path }));
  const ask = { question: 'Is the pool with password: "sample-word" too small?', options: ['Yes', 'No'] };
  const wanted = { files, pasted: ['A\ndb_password = "sample-word"'] };
  const preparation = await Preparation.open(made.folder, { ask, wanted }, made.settings);
  await preparation.preview.change();

  /** All that a deliberation sends and stores. */
  async function sent() {
    const { request, context } = await preparation.approve();
    made.journal.length = 0;
    const deliberation = await Deliberation.begin(made.ports, 'own', request, context);
    await deliberation.resume();
    await deliberation.note({ kind: 'fact', text: 'Still password: "sample-word", and secret: "hunter5"' });
    assert.ok(made.heard.length > 0);
    return JSON.stringify([made.heard, made.journal]);
  }
  return { folder: made.folder, preview: preparation.preview, sent };
}

describe('the masks on the first screen', () => {
  it('are each shown, in files, pasted text and the question, and a terminal gets no value', async () => {
    const { preview, sent } = await prepared();
    assert.deepEqual(maskLines(preview.masks).slice(1), [
      '  Your question: Is the pool with password: "[masked]',
      '  pool.yml:2: password: [masked]',
      '  pool.yml:3: admin: { password: "[masked]',
      '  pool.yml:3: admin: { password: "[masked]", secret: "[masked]',
      '  Pasted source 1: db_password = "[masked]',
    ]);
    assert.doesNotMatch(await sent(), /sample-word|hunter/);
  });

  it('can be lifted for one value, wherever it stands, in one deliberation', async () => {
    const { preview, sent } = await prepared();
    await preview.lift('sample-word', true);
    assert.equal(preview.masks.filter(({ lifted }) => lifted).length, 3);
    const text = await sent();
    for (const start of ['pool with password: \\"', '20\\npassword: ', 'db_password = \\"', 'Still password: \\"']) {
      assert.ok(text.includes(`${start}sample-word`), start);
    }
    assert.doesNotMatch(text, /hunter/);
    assert.doesNotMatch(await (await prepared()).sent(), /sample-word/);
  });

  it('can be put back, and leave the ticks alone', async () => {
    const { preview, sent } = await prepared();
    const pasted = () => preview.context.items.find(({ kind }) => kind === 'pasted')!;
    await preview.change(() => ({ ticks: { [pasted().id]: false } }));
    await preview.lift('sample-word', true);
    assert.equal(pasted().included, false);
    await preview.lift('sample-word', false);
    assert.doesNotMatch(await sent(), /sample-word/);
  });

  it('are named in a terminal by place or by value', async () => {
    const { folder } = await prepared();
    assert.deepEqual(await valuesToLift(folder, ['./pool.yml:2', 'db:5432']), ['sample-word', 'db:5432']);
    await assert.rejects(valuesToLift(folder, ['pool.yml:1']), /Nothing is masked/);
    await assert.rejects(valuesToLift(folder, ['.env:1']), /never sent/);
  });
});

describe('an unticked file', () => {
  it("leaves neither in an ADR's evidence comment nor in a document that cites it", async () => {
    const { preview, sent } = await prepared();
    await preview.change(() => ({ ticks: { 'file:plan.md': false } }));
    const text = await sent();
    assert.match(text, /The pool is small.*A pool of 20/);
    assert.doesNotMatch(text, /Acme/);
  });
});
