import assert from 'node:assert/strict';
import { build } from 'esbuild';
import { describe, it } from 'mocha';
import { ROOT } from '../../scripts/paths';

// Tests are not type-checked, and `npm test` runs none of these, so a moved export would break them unseen.
describe('the benchmark, the evaluation and the soak', () => {
  it('import only what exists', async () => {
    const { outputFiles } = await build({
      absWorkingDir: ROOT,
      entryPoints: ['bench/main', 'eval/main', 'soak/main', 'soak/worker'].map((name) => `test/${name}.ts`),
      bundle: true,
      platform: 'node',
      packages: 'external',
      outdir: 'out',
      write: false,
      logLevel: 'silent',
    });
    assert.equal(outputFiles.length, 4);
  });
});
