import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DiskFolder } from '../../../src/adapters/disk/folder';
import { FILE_BYTES } from '../../../src/domain/settings';
import { repository } from '../../support/git';

describe('a change', () => {
  it('keeps its other files when the text that .gitattributes calls binary is too much to read', async () => {
    const repo = repository();
    repo.commit('One', { '.gitattributes': '*.dat binary\n', 'own.js': 'one\n' });
    writeFileSync(join(repo.root, 'own.js'), 'two\n');
    for (let n = 10; n < 80; n++) writeFileSync(join(repo.root, `${n}.dat`), 'x'.repeat(FILE_BYTES));
    repo.git('add', '.');

    const files = await new DiskFolder(repo.root).change({ kind: 'staged' });
    const problemOf = (name: string) => files.find(({ path }) => path === name)!.problem;
    assert.deepEqual(['10.dat', '79.dat', 'own.js'].map(problemOf), [undefined, 'too-large', undefined]);
  });
});
