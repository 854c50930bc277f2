import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { temporaryFolder } from '../../scripts/paths';

/** Builds the test extension, and gives the folder that an editor can load it from. */
export function editorModel(): string {
  const outdir = join(temporaryFolder(), 'scripted-model');
  buildSync({
    entryPoints: [join(__dirname, 'extension.ts')],
    bundle: true,
    platform: 'node',
    external: ['vscode'],
    outdir,
  });
  copyFileSync(join(__dirname, 'package.json'), join(outdir, 'package.json'));
  return outdir;
}
