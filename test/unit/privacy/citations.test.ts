import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { Gate } from '../../../src/privacy/gate';
import { memoryFolder } from '../../support/memory-folder';

const FILES = { '.deliberateignore': 'customers/', '.env': 'A=1', 'price list.md': 'x', 'plan.md': 'x', 'a.js': 'x' };
const items = ['plan.md', 'price list.md'].map((path) => ({ path, included: false }));
const gateOn = (files = {}) => new Gate(memoryFolder({ ...FILES, ...files }), { items });
const ENTRY = '{"path":"plan.md","from":1,"to":1,"quote":"We buy Acme in May"}';

describe('what other text carries of a closed file', () => {
  const comments = {
    'a.md': `<!-- deliberate-evidence v1\n${ENTRY}\n\n${ENTRY}\n-->`,
    'a.mdx': `{/* deliberate-evidence v2\n<<<<<<< ours\n{"quote":"We buy Acme"\n*/}`,
    'a.adoc': `// deliberate-evidence v1\n// ${ENTRY}\n`,
    'a.rst': `.. deliberate-evidence v9\n   plan.md We buy Acme\n`,
  };
  for (const [path, comment] of Object.entries(comments)) {
    it(`leaves out the evidence comment of ${path}, and keeps the lines`, async () => {
      const text = `Before\n\n${comment}\nAfter`;
      const file = await gateOn({ [path]: text.replaceAll('\n', '\r\n') }).read(path);
      assert.ok('text' in file);
      assert.doesNotMatch(file.text, /Acme|plan/);
      assert.equal(file.text.split('\n').indexOf('After'), text.split('\n').length - 1);
    });
  }

  it('counts a file that the user excluded as closed', async () => {
    const gate = new Gate(memoryFolder(FILES), { exclude: ['./*.js'] });
    assert.deepEqual(await gate.read('a.js'), { refused: 'excluded with --exclude' });
    assert.equal(await gate.output('a.js:1:x\nplan.md:1:x'), '[masked]\nplan.md:1:x');
  });

  it('leaves it out of a diff and of pasted text', async () => {
    const hunks = `@@ -9 +9 @@\n-${ENTRY}\n+${ENTRY}`;
    assert.deepEqual(await gateOn().diff({ names: ['a.md'], hunks }), { text: '@@ -9 +9 @@\n-\n+' });
    assert.doesNotMatch(gateOn().clean(comments['a.md']), /Acme/);
  });

  it("masks a document's lines that cite it", async () => {
    const cites = ['plan.md:1', 'price list.md:2-3', 'customers/gone.csv:9', 'a.js:1', 'localhost:3000'];
    const text = cites.map((place) => `- Found at \`${place}\`: \`words\``);
    const file = await gateOn({ 'debate.md': text.join('\n') }).read('debate.md');
    assert.deepEqual('text' in file && file.text.split('\n'), ['[masked]', '[masked]', '[masked]', ...text.slice(3)]);
  });

  it("masks its name and grep's lines in a commit message or a program's output", async () => {
    assert.equal(
      await gateOn().output(
        'Move plan.md to customers/list.csv, fix a.js.\n./.env:A=1\nplan.md:1:Acme\na.js:1:process.env',
      ),
      'Move [masked] to [masked], fix a.js.\n[masked]\n[masked]\na.js:1:process.env',
    );
  });
});
