import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { cliOnSample } from '../support/cli';
import { until } from '../support/until';

const RUN = ['run', 'Should the queue stay in Postgres?', '--protocol', 'advocates', '--file', 'src/dispatcher.js'];
const OPTIONS = ['--option', 'Keep Postgres', '--option', 'Move to SQS', '--no-research'];

describe('an experiment in the terminal', function () {
  this.timeout(90_000);
  const { standIn, workspace, history, start, cli } = cliOnSample();
  const atTerminal = (args) => ({ ...start(args, { terminal: true }), heard: 0 });

  /** Waits for a prompt, and takes the default for any other that comes first. */
  async function answer(session, prompt, typed) {
    await until(prompt, () => {
      const fresh = session.output.said.slice(session.heard);
      if (fresh.includes(prompt)) return true;
      if (!/(\[Y\/n]|blank to skip\)) $/.test(fresh)) return false;
      session.heard = session.output.said.length;
      session.child.stdin.write('\n');
      return false;
    });
    session.heard = session.output.said.length;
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
    const session = atTerminal([...RUN, ...OPTIONS]);
    await answer(session, 'Type run, edit or paste', 'run');
    await answer(session, 'Type send', '3');
    await answer(session, 'Type send', 'send');
    await answer(session, 'your own direction', '');
    assert.equal((await session.ended).code, 0);
    assert.match(session.output.said, /no sandbox[^]*changed the verdict from "Keep Postgres" to "Move to SQS"/);
    const stored = journal();
    assert.ok(stored.includes('540 scans a second: longest wait 5881 s') && !stored.includes('longest wait 1561'));
  });

  it('runs the edited text, and Ctrl+C stops the experiment alone', async () => {
    const session = atTerminal([...RUN, ...OPTIONS]);
    await answer(session, 'Type run, edit or paste', 'edit');
    await answer(session, 'The new command', 'touch began;\tsleep 60\n.');
    await answer(session, 'Type run, edit or paste', 'run');
    await until('the command to begin', () => existsSync(join(workspace, 'began')));
    session.child.kill('SIGINT');
    await answer(session, 'Type run, edit or paste', '');
    await answer(session, 'your own direction', '');
    assert.equal((await session.ended).code, 0);
    assert.match(session.output.said, /touch began;⇥sleep 60[^]*stopped by hand/);
  });

  it('is not offered on resuming until it is said that its result may go to the same provider', async () => {
    const local = ['--provider', 'openai-compatible', '--model', 'scripted-stand-in'];
    const { id } = (await cli([...RUN, ...OPTIONS, ...local, '--yes', '--json'])).json;
    const calls = standIn.requests.length;

    const forgotten = await cli(['resume', id], { terminal: true });
    assert.match(forgotten.said, /What do you decide\?/);
    assert.doesNotMatch(forgotten.said, /Type run, edit or paste/);
    assert.deepEqual([forgotten.code, standIn.requests.length], [0, calls]);

    assert.match((await cli(['resume', id, ...local], { terminal: true })).said, /Type run, edit or paste/);
  });

  it('is approved by no piped input, flag or answer', async () => {
    const piped = await cli([...RUN, ...OPTIONS], { input: `y\n${'\n'.repeat(8)}${'run\n'.repeat(8)}` });
    assert.equal(piped.code, 0, piped.said);
    const [, id] = /Deliberation (\S+)\n/.exec(piped.said);
    const flagged = await cli(['resume', id, '--yes', '--answer', 'E1=run'], { terminal: true, input: 'run\nrun\n' });
    assert.equal(flagged.code, 0, flagged.said);
    assert.match(journal(), /"type":"proposed"/);
    assert.doesNotMatch(journal(), /"type":"(approved|intent)"/);
  });
});
