// npm run test:editor [-- FILE...]: runs tests inside an extension host, on a copy of the sample.
import { cp, readdir, readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build, type Plugin } from 'esbuild';
import { editorModel } from '../editor-model/stage';
import { startStandIn } from '../stand-in/server';
import { until } from '../support/until';
import { standInSettings } from '../support/vscode-editor';
import { endSession, QUIET_SETTINGS, startSession, windowUrl } from '../support/vscode-session';
import { findCodeServer } from '../../scripts/code-server';
import { ROOT, SAMPLE, temporaryFolder } from '../../scripts/paths';
import { scrubbedEnvironment } from '../../scripts/processes';
import { writeSettings } from '../../scripts/settings';
import { stageExtension } from '../../scripts/vsix';

const TESTS = join(ROOT, 'test', 'editor');
const SUITE_MS = 240_000;

interface Launch {
  readonly workspace: string;
  /** A folder of extensions. */
  readonly extensions: string;
  readonly suite: string;
  readonly settings: Record<string, unknown>;
  /** Resolves once the suite has ended. */
  readonly ended: () => Promise<unknown>;
}

/** Bundled tests still find mocha and their fixtures in the checkout. */
const inCheckout: Plugin = {
  name: 'in-checkout',
  setup(bundler) {
    bundler.onResolve({ filter: /^(mocha|esbuild)$/ }, ({ path }) => ({ path: require.resolve(path), external: true }));
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      if (path.endsWith('vscode-suite.ts')) return undefined;
      const contents = `const __dirname = ${JSON.stringify(dirname(path))}; ${await readFile(path, 'utf8')}`;
      return { contents, loader: 'ts' };
    });
  },
};

/** Into the extension's folder, so that the editor gives the tests the same API object as the extension. */
async function bundleTests(files: string[], outdir: string): Promise<void> {
  const options = { bundle: true, platform: 'node' as const, external: ['vscode'], plugins: [inCheckout] };
  const contents = files.map((file) => `import ${JSON.stringify(file)};`).join('\n');
  await build({ ...options, stdin: { contents, resolveDir: ROOT }, outfile: join(outdir, 'tests.js') });
  await build({ ...options, entryPoints: { suite: join(ROOT, 'test', 'support', 'vscode-suite.ts') }, outdir });
}

async function inCodeServer({ workspace, extensions, suite, settings, ended }: Launch): Promise<void> {
  const session = await startSession((server) => server.configure(settings));
  try {
    const page = await session.browser.newPage();
    await page.goto(windowUrl(session, { workspace, extensions, suite }));
    await ended();
  } finally {
    await endSession(session);
  }
}

async function onDesktop({ workspace, extensions, suite, settings }: Launch): Promise<void> {
  const userData = temporaryFolder();
  await writeSettings(join(userData, 'User'), settings);
  // The launcher adds these to this process's variables, so each one that is not wanted must be unset by name.
  const unset = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  await runTests({
    extensionDevelopmentPath: extensions,
    extensionTestsPath: suite,
    extensionTestsEnv: { ...unset, ...scrubbedEnvironment({ HOME: userData }) },
    launchArgs: [workspace, `--user-data-dir=${userData}`, `--extensions-dir=${join(userData, 'extensions')}`],
  });
}

async function main(): Promise<void> {
  const named = process.argv.slice(2).map((file) => resolve(file));
  const all = (await readdir(TESTS)).filter((file) => file.endsWith('.test.ts')).map((file) => join(TESTS, file));
  const folder = temporaryFolder();
  const [extensions, workspace] = [join(folder, 'extensions'), join(folder, 'parcelpost')];
  const tests = join(extensions, 'deliberate', 'test');
  await Promise.all([
    stageExtension(dirname(tests)),
    cp(editorModel(), join(extensions, 'model'), { recursive: true }),
    bundleTests(named.length > 0 ? named : all, tests),
    cp(SAMPLE, workspace, { recursive: true }),
  ]);

  const report = (): Promise<string> => readFile(join(tests, 'report'), 'utf8').catch(() => '');
  const failures = async (): Promise<string | undefined> => /^failures: (\d+)$/m.exec(await report())?.[1];
  const standIn = await startStandIn();
  try {
    await ((await findCodeServer()) ? inCodeServer : onDesktop)({
      workspace,
      extensions,
      suite: join(tests, 'suite.js'),
      settings: { ...QUIET_SETTINGS, ...standInSettings(standIn.url, 'openai-compatible') },
      ended: () => until('the suite to end', failures, SUITE_MS),
    });
  } finally {
    console.log(await report());
    await standIn.close();
  }
  if ((await failures()) !== '0') process.exitCode = 1;
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
