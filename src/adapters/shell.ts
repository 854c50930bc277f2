import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Ending } from '../domain/deliberation/experiment';
import { errorMessage, InputError } from '../domain/fault';
import type { Shell, ShellOptions } from '../engine/ports/shell';

/** Model keys, and what the editor passes to its own processes. */
const WITHHELD =
  /^(?:ANTHROPIC|CLAUDE|DELIBERATE|OPENAI|AZURE_OPENAI|GEMINI|OPENROUTER|MISTRAL|DEEPSEEK|VSCODE|ELECTRON)_|API_?KEY$/i;

/**
 * Descriptor 3 is a pipe from this process. When it closes, on purpose or in a crash, the watcher kills the whole process
 * group. So no child outlives the command, and none escapes the time limit.
 */
const WATCHED = '(read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec sh -c "$1" 3<&- 2>&1';

/** A child that has left the process group may hold the output open for ever. */
const DRAIN_MS = 500;

/** Runs commands with `sh` in `folder`. Each gets a scratch folder, in `$SCRATCH`, that is deleted afterwards. */
export function shellIn(folder: string): Shell {
  return {
    async run(command, options) {
      const scratch = await mkdtemp(join(tmpdir(), 'deliberate-experiment-'));
      try {
        return await run(command, folder, scratch, options);
      } finally {
        await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
      }
    },
  };
}

async function run(command: string, cwd: string, scratch: string, options: ShellOptions): Promise<Ending> {
  const { timeLimitMs, outputLimitBytes, signal, onOutput } = options;
  if (signal.aborted) return { cause: 'stopped', ms: 0 };
  const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD.test(name));
  const env = { ...Object.fromEntries(inherited), SCRATCH: scratch, NO_COLOR: '1' };
  const began = performance.now();
  const child = spawn('sh', ['-c', WATCHED, 'sh', command], {
    cwd,
    env,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  const closed = new Promise((resolve) => child.once('close', resolve));
  const killGroup = (): void => void child.stdio[3]?.destroy();

  let cause: Ending['cause'] = 'exited';
  const end = (why: Ending['cause']): void => {
    if (cause === 'exited') cause = why;
    killGroup();
    child.kill('SIGKILL');
  };
  const stop = (): void => end('stopped');
  signal.addEventListener('abort', stop);
  const timer = setTimeout(end, timeLimitMs, 'timed-out');

  const decoder = new TextDecoder();
  let room = outputLimitBytes;
  child.stdout?.on('data', (bytes: Buffer) => {
    if (room > 0) onOutput(decoder.decode(bytes.subarray(0, room), { stream: true }));
    room -= bytes.length;
    if (room < 0) end('flooded');
  });

  try {
    const [code] = (await once(child, 'exit')) as [number | null];
    const ms = Math.round(performance.now() - began);
    killGroup();
    await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
    return { cause, code: code ?? undefined, ms };
  } catch (error) {
    const why = errorMessage(error);
    throw new InputError(`The command could not be started with sh (${why}). Run it yourself, and paste its result.`);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
    child.stdout?.destroy();
  }
}
