import { execFile } from 'node:child_process';
import { cp, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import manifest from '../package.json';
import { listingOf } from './listing';
import { ROOT } from './paths';

const MOST_BYTES = 1_500_000;
const STAGED = new Set(['.vscodeignore', 'package.json', 'README.md', 'LICENSE', 'docs', 'media']);

async function node(args: string[], cwd: string): Promise<string> {
  return (await promisify(execFile)(process.execPath, args, { cwd })).stdout;
}

/** Builds the extension into `folder`, beside the other files that ship. The checkout's `dist` plays no part. */
export async function stageExtension(folder: string, { readable = false } = {}): Promise<void> {
  for (const name of await readdir(ROOT)) {
    if (STAGED.has(name)) await cp(join(ROOT, name), join(folder, name), { recursive: true });
  }
  await node(['esbuild.mjs', '--out', join(folder, 'dist'), ...(readable ? ['--readable'] : [])], ROOT);
}

/** Gives the packager's listing of what went in. */
export async function packageExtension(vsix: string, options?: { readable?: boolean }): Promise<string> {
  const stage = await mkdtemp(join(tmpdir(), 'deliberate-package-'));
  try {
    await stageExtension(stage, options);
    const readme = join(stage, 'README.md');
    await writeFile(readme, listingOf(await readFile(readme, 'utf8'), { hasRepository: 'repository' in manifest }));
    const flags = ['--no-dependencies', '--allow-missing-repository'];
    const listing = await node([require.resolve('@vscode/vsce/vsce'), 'package', '--out', vsix, ...flags], stage);
    const { size } = await stat(vsix);
    if (size > MOST_BYTES) throw new Error(`${vsix} has ${size} bytes, and the limit is ${MOST_BYTES}.`);
    return listing;
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
}
