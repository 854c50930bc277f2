import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, beforeEach, describe, it } from 'mocha';
import { ROOT, SAMPLE, temporaryFolder } from '../../scripts/paths';
import { startStandIn } from '../stand-in/server';
import { until } from '../support/until';

const RUN = ['run', 'Should the queue stay in Postgres?', '--protocol', 'advocates', '--file', 'src/dispatcher.js'];
const OPTIONS = ['--option', 'Keep Postgres', '--option', 'Move to SQS', '--no-research'];

describe('an experiment in the terminal', function () {
  this.timeout(90_000);
  let standIn, dist, workspace, history;

  before(async () => {
    standIn = await startStandIn();
    dist = temporaryFolder();
    execFileSync(process.execPath, [join(ROOT, 'esbuild.mjs'), 'cli', '--out', dist]);
    writeFileSync(join(dist, 'terminal.js'), 'process.stdin.isTTY = process.stderr.isTTY = true;');
  });
  after(() => standIn.close());
  beforeEach(() => {
    standIn.reset();
    [workspace, history] = [temporaryFolder(), temporaryFolder()];
    cpSync(SAMPLE, workspace, { recursive: true });
  });

  function start(args, { terminal }) {
    const preload = terminal ? ['-r', join(dist, 'terminal.js')] : [];
    const all = [...preload, join(dist, 'cli.js'), ...args, '--history', history, '--base-url', standIn.url];
    const child = spawn(process.execPath, all, {
      cwd: workspace,
      env: { PATH: process.env.PATH, ANTHROPIC_API_KEY: 'dummy' },
    });
    const session = { child, said: '', heard: 0, ended: once(child, 'close').then(([code]) => code) };
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (session.said += text));
    return session;
  }

  /** Waits for a prompt, and takes the default for any other that comes first. */
  async function answer(session, prompt, typed) {
    await until(prompt, () => {
      const fresh = session.said.slice(session.heard);
      if (fresh.includes(prompt)) return true;
      if (!/(\[Y\/n]|blank to skip\)) $/.test(fresh)) return false;
      session.heard = session.said.length;
      session.child.stdin.write('\n');
      return false;
    });
    session.heard = session.said.length;
    session.child.stdin.write(`${typed}\n`);
  }
  const journal = () =>
    readFileSync(
      join(
        history,
        readdirSync(history).find((name) => name.endsWith('.jsonl')),
      ),
      'utf8',
    );

  it('runs when a person approves, sends the lines that they keep, and flips the verdict', async () => {
    const session = start([...RUN, ...OPTIONS], { terminal: true });
    await answer(session, 'Type run, edit or paste', 'run');
    await answer(session, 'Type send', '3');
    await answer(session, 'Type send', 'send');
    await answer(session, 'your own direction', '');
    assert.equal(await session.ended, 0);
    assert.match(session.said, /no sandbox[^]*changed the verdict from "Keep Postgres" to "Move to SQS"/);
    const stored = journal();
    assert.ok(stored.includes('540 scans a second: longest wait 5881 s') && !stored.includes('longest wait 1561'));
  });

  it('runs the edited text, and Ctrl+C stops the experiment alone', async () => {
    const session = start([...RUN, ...OPTIONS], { terminal: true });
    await answer(session, 'Type run, edit or paste', 'edit');
    await answer(session, 'The new command', 'touch began; sleep 60\n.');
    await answer(session, 'Type run, edit or paste', 'run');
    await until('the command to begin', () => existsSync(join(workspace, 'began')));
    session.child.kill('SIGINT');
    await answer(session, 'Type run, edit or paste', '');
    await answer(session, 'your own direction', '');
    assert.equal(await session.ended, 0);
    assert.match(session.said, /stopped by hand/);
  });

  it('is approved by no piped input, flag or answer', async () => {
    const piped = start([...RUN, ...OPTIONS], { terminal: false });
    piped.child.stdin.end(`y\n${'\n'.repeat(8)}${'run\n'.repeat(8)}`);
    assert.equal(await piped.ended, 0, piped.said);
    const [, id] = /Deliberation (\S+)\n/.exec(piped.said);
    const flagged = start(['resume', id, '--yes', '--answer', 'E1=run'], { terminal: true });
    flagged.child.stdin.end('run\nrun\n');
    assert.equal(await flagged.ended, 0, flagged.said);
    assert.match(journal(), /"type":"proposed"/);
    assert.doesNotMatch(journal(), /"type":"(approved|intent)"/);
  });
});
