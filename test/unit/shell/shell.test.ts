import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'mocha';
import { shellIn } from '../../../src/adapters/shell';
import { folderWith } from '../../support/disk';
import { until } from '../../support/until';

const WITH_CHILD = 'sleep 60 & echo $!; wait';

async function run(command, options = {}) {
  let output = '';
  const abort = new AbortController();
  const ending = await shellIn(folderWith({ 'here.txt': 'found' })).run(command, {
    timeLimitMs: 20_000,
    outputLimitBytes: 1000,
    signal: abort.signal,
    onOutput(text) {
      output += text;
      if (options.stopOnOutput) abort.abort();
    },
    ...options,
  });
  return { ...ending, output };
}

/** A process that was killed may linger as a zombie where nothing reaps orphans. */
function isGone(pid) {
  try {
    process.kill(Number(pid), 0);
    return existsSync('/proc') && /\) Z /.test(readFileSync(`/proc/${Number(pid)}/stat`, 'utf8'));
  } catch {
    return true;
  }
}

describe("an experiment's command", () => {
  it('runs in the workspace, and gives both streams and its exit code', async () => {
    const { cause, code, output } = await run('cat here.txt; echo " and failed" >&2; exit 3');
    assert.deepEqual([cause, code, output], ['exited', 3, 'found and failed\n']);
  });

  it('has a scratch folder that goes afterwards', async () => {
    const { code, output } = await run('touch "$SCRATCH/a" && printf %s "$SCRATCH"');
    assert.deepEqual([code, output !== '', existsSync(output)], [0, true, false]);
  });

  it('gets no model key', async () => {
    const names = ['ANTHROPIC_API_KEY', 'DELIBERATE_API_KEY', 'OPENAI_API_KEY'];
    for (const name of names) process.env[name] = 'dummy';
    try {
      assert.equal((await run(`echo "[${names.map((name) => `$${name}`).join('')}]"`)).output, '[]\n');
    } finally {
      for (const name of names) delete process.env[name];
    }
  });

  it('ends at the output limit, and keeps the beginning', async () => {
    const { cause, output } = await run('yes');
    assert.deepEqual([cause, output.length], ['flooded', 1000]);
  });

  it('ends at the time limit', async () => {
    assert.equal((await run('sleep 60', { timeLimitMs: 50 })).cause, 'timed-out');
  });

  it('takes its children with it when it is stopped, or ends by itself', async () => {
    const [stopped, ended] = [await run(WITH_CHILD, { stopOnOutput: true }), await run('sleep 60 & echo $!')];
    assert.deepEqual([stopped.cause, ended.cause], ['stopped', 'exited']);
    await until('its children have ended', () => isGone(stopped.output) && isGone(ended.output));
  });

  it('does not outlive a crash of the program that started it', async () => {
    const script = `require(process.argv[1]).shellIn('.').run(process.argv[2], { timeLimitMs: 60000, outputLimitBytes: 99, signal: new AbortController().signal, onOutput: console.log })`;
    const args = ['-r', 'tsx/cjs', '-e', script, require.resolve('../../../src/adapters/shell'), WITH_CHILD];
    const host = spawn(process.execPath, args, { env: { ...process.env, TMPDIR: folderWith() } });
    const pid = String(await once(host.stdout, 'data'));
    assert.ok(!isGone(pid));
    host.kill('SIGKILL');
    await until('its child has ended', () => isGone(pid));
  });
});
