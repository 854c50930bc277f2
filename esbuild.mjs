// node esbuild.mjs [extension] [cli] [webview] [--out DIR] [--readable]
import * as esbuild from 'esbuild';
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { noticesFor } from './scripts/notices.mjs';

const ROOT = dirname(fileURLToPath(import.meta.url));

// A library's ES module build can be tree-shaken, where its CommonJS build cannot.
const NODE = { platform: 'node', target: 'node20', mainFields: ['module', 'main'], format: 'esm', splitting: true };

/** @type {Record<string, esbuild.BuildOptions>} */
const BUNDLES = {
  extension: {
    ...NODE,
    entryPoints: { extension: 'src/extension.ts' },
    external: ['vscode'],
    chunkNames: 'chunks/[name]-[hash]',
  },
  cli: { ...NODE, entryPoints: { cli: 'src/cli/main.ts' }, chunkNames: 'cli-chunks/[name]-[hash]' },
  webview: {
    entryPoints: { 'webview/main': 'webview/main.tsx' },
    format: 'iife',
    target: 'es2023',
    loader: { '.ttf': 'file' },
    assetNames: 'webview/[name]',
  },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: { type: 'string', default: join(ROOT, 'dist') }, readable: { type: 'boolean', default: false } },
});
const outdir = resolve(values.out);
const minify = !values.readable;

/**
 * Activation and quick commands must not even parse what lies behind a dynamic import, and each module must exist once,
 * or `instanceof` would fail between its copies. Code splitting gives both, but esbuild splits only ES modules and the
 * package is CommonJS. So each chunk is then rewritten, and an `import()` becomes a deferred `require`.
 */
async function asCommonJs({ path, text }) {
  const { code } = await esbuild.transform(text, {
    format: 'cjs',
    target: NODE.target,
    supported: { 'dynamic-import': false },
    minify,
  });
  return { path, contents: code };
}

async function bundle(options) {
  const { outputFiles, metafile } = await esbuild.build({
    ...options,
    absWorkingDir: ROOT,
    outdir,
    bundle: true,
    minify,
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  return {
    files: options.splitting ? await Promise.all(outputFiles.map(asCommonJs)) : outputFiles,
    chunkFolder: options.chunkNames && join(outdir, dirname(options.chunkNames)),
    sources: Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  };
}

/** By rename, so that whoever is running the last build never reads half a file. */
async function replace({ path, contents }) {
  const pending = `${path}.${process.pid}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(pending, contents, { mode: basename(path) === 'cli.js' ? 0o755 : 0o644 });
  await rename(pending, path);
}

async function publish({ files, chunkFolder: folder }) {
  const chunks = files.filter(({ path }) => dirname(path) === folder);
  await Promise.all(chunks.map(replace));
  await Promise.all(files.filter((file) => !chunks.includes(file)).map(replace));
  if (chunks.length === 0) return;
  const current = new Set(chunks.map(({ path }) => basename(path)));
  const stale = (await readdir(folder)).filter((name) => name.endsWith('.js') && !current.has(name));
  await Promise.all(stale.map((name) => rm(join(folder, name), { force: true })));
}

const unknown = positionals.find((name) => !Object.hasOwn(BUNDLES, name));
if (unknown !== undefined) {
  console.error(`There is no bundle "${unknown}". Choose from: ${Object.keys(BUNDLES).join(', ')}.`);
  process.exit(2);
}

const whole = positionals.length === 0;
const built = await Promise.all((whole ? Object.keys(BUNDLES) : positionals).map((name) => bundle(BUNDLES[name])))
  // esbuild has already printed a failed build's errors.
  .catch((error) => (error.errors?.length ? process.exit(1) : Promise.reject(error)));
await Promise.all(built.map(publish));
if (whole) {
  const sources = built.flatMap(({ sources }) => sources);
  await replace({ path: join(outdir, 'THIRD-PARTY-NOTICES.txt'), contents: await noticesFor(ROOT, sources) });
}
