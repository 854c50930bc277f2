import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { Gate } from '../../../src/privacy/gate';
import { memoryFolder } from '../../support/memory-folder';

const folder = memoryFolder({ '.deliberateignore': 'customers/', '.gitignore': 'local.md' });
const gate = new Gate(folder, { items: [{ path: 'plan.md', included: false }] });

describe('a diff at the gate', () => {
  it('is refused if the file is closed under any name that it had', async () => {
    for (const old of ['.env', 'customers/list.csv', 'plan.md', 'local.md']) {
      assert.ok('refused' in (await gate.diff({ names: ['now.txt', old], hunks: '@@ -1 +1 @@\n-a\n+b' })), old);
    }
  });

  it('masks both sides, and drops the line that Git repeats after the header', async () => {
    const hunks = '@@ -7,2 +7,2 @@ password: above-1\n host: db\r\n-password: old-one\n+password: new-one\n';
    assert.deepEqual(await gate.diff({ names: ['db.yml'], hunks }), {
      text: '@@ -7,2 +7,2 @@\n host: db\n-password: [masked]\n+password: [masked]',
    });
  });

  it('finds a secret whose name is outside the hunk, given the whole file', async () => {
    const [before, after] = ['password: |\n  one\n  two\n', 'password: |\n  one\n  three\n'];
    assert.deepEqual(await gate.diff({ names: ['db.yml'], hunks: '@@ -3 +3 @@\n-  two\n+  three', before, after }), {
      text: '@@ -3 +3 @@\n-  [masked]\n+  [masked]',
    });
  });
});
