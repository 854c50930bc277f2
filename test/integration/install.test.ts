import assert from 'node:assert/strict';
import { exec, execFile } from 'node:child_process';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { it } from 'mocha';
import { bin, name, version } from '../../package.json';
import { ROOT, SAMPLE, temporaryFolder } from '../../scripts/paths';
import { scrubbedEnvironment } from '../../scripts/processes';
import { startStandIn } from '../stand-in/server';

it('the command line runs the main job when packed and installed outside the checkout', async () => {
  const cwd = temporaryFolder();
  const env = scrubbedEnvironment({ HOME: cwd, USERPROFILE: cwd, npm_config_update_notifier: 'false' });
  await writeFile(join(cwd, 'package.json'), '{}');
  await cp(SAMPLE, join(cwd, 'sample'), { recursive: true });
  // Through a shell, since npm is a batch file on Windows. The path travels as a variable, so it stays a path.
  const checkout = process.platform === 'win32' ? '"%CHECKOUT%"' : '"$CHECKOUT"';
  await promisify(exec)(`npm pack ${checkout} && npm install --offline --no-audit ./${name}-${version}.tgz`, {
    cwd,
    env: { ...env, CHECKOUT: ROOT },
  });

  const standIn = await startStandIn();
  const installed = join('node_modules', name, bin.deliberate);
  const flags = ['--workspace', 'sample', '--base-url', standIn.url, '--yes', '--save-adr', '--json'];
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [installed, 'run', 'Where should the queue live?', '--option', 'Postgres', '--option', 'SQS', ...flags],
    { cwd, env: { ...env, ANTHROPIC_API_KEY: 'stand-in' } },
  ).finally(() => standIn.close());

  const { status, recommendation, adr } = JSON.parse(stdout);
  assert.equal(status, 'complete');
  assert.ok((await readFile(join(cwd, 'sample', adr), 'utf8')).includes(recommendation));
}).timeout(120_000);
