import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, beforeEach } from 'mocha';
import { SAMPLE, temporaryFolder } from '../../scripts/paths';
import { StandIn } from '../stand-in/server';
import { builtCli } from './built-cli';

const SENDS = ['run', 'resume', 'review', 'open-questions', 'review-document'];
const USES_HISTORY = [...SENDS, 'list', 'correct', 'export', 'delete', 'share'];

interface Options {
  /** Laid over the PATH and a dummy key, which are all that the command gets. */
  readonly env?: NodeJS.ProcessEnv;
  /** The command takes its pipes for a terminal with a person at it. */
  readonly terminal?: boolean;
  /** Leaves out `--base-url`, and the key with it, so that nothing can be sent anywhere. */
  readonly unconnected?: boolean;
}

/**
 * Call it in a `describe`. Each test gets a fresh copy of the sample, an empty history and a stand-in that has been
 * reset, or with `shared` continues where the last one stopped.
 */
export function cliOnSample({ shared = false } = {}) {
  const standIn = new StandIn({});
  const home = temporaryFolder();
  const [workspace, history, asTerminal] = [join(home, 'project'), join(home, 'history'), join(home, 'terminal.js')];

  before(async () => {
    builtCli();
    writeFileSync(asTerminal, 'process.stdin.isTTY = process.stderr.isTTY = true;');
    await standIn.listen();
  });
  (shared ? before : beforeEach)(() => {
    standIn.reset();
    for (const folder of [workspace, history]) rmSync(folder, { recursive: true, force: true });
    cpSync(SAMPLE, workspace, { recursive: true });
  });
  after(() => standIn.close());

  /** Starts a command, with its input left open. `output.said` has both streams in the order of their arrival. */
  function start([command, ...flags]: readonly string[], { env, terminal, unconnected }: Options = {}) {
    const args = [
      ...(terminal ? ['-r', asTerminal] : []),
      builtCli(),
      command,
      ...(USES_HISTORY.includes(command) ? ['--history', history] : []),
      ...(SENDS.includes(command) && !unconnected ? ['--base-url', standIn.url] : []),
      ...flags,
    ];
    const child = spawn(process.execPath, args, {
      cwd: workspace,
      env: { PATH: process.env.PATH, ANTHROPIC_API_KEY: unconnected ? undefined : 'dummy', ...env },
    });
    const output = { stdout: '', stderr: '', said: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        output[stream] += text;
        output.said += text;
      });
    }
    const ended = once(child, 'close').then(([code, signal]) => ({
      ...output,
      code: code ?? signal,
      json: flags.includes('--json') && output.stdout && JSON.parse(output.stdout),
    }));
    return { child, output, ended };
  }

  /** Runs a command to its end. */
  function cli(args: readonly string[], { input = '', ...options }: Options & { readonly input?: string } = {}) {
    const { child, ended } = start(args, options);
    child.stdin.end(input);
    return ended;
  }

  return { standIn, workspace, history, start, cli };
}
