import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { describe, it } from 'mocha';
import { History } from '../../../src/adapters/storage/history';
import { folderWith } from '../../support/disk';
import { until } from '../../support/until';
import { jsonl, note, opening } from './journals';

const withJournal = () => folderWith({ 'a.jsonl': jsonl(opening('a')) });

/** Makes the claim look as it would after its process had been suspended for a minute. */
function age(dir: string): string {
  const claim = join(dir, 'locks', readdirSync(join(dir, 'locks'))[0]);
  const then = new Date(Date.now() - 60_000);
  utimesSync(claim, then, then);
  return claim;
}

describe("a journal's lock", () => {
  it('keeps a second window read-only until the first closes', async () => {
    const dir = withJournal();
    const first = await new History(dir).open('a');
    assert.deepEqual(await new History(dir).open('a'), { events: opening('a'), damaged: [], writer: undefined });
    await first.writer?.close();
    await assert.rejects(async () => first.writer?.append(note('late')), { kind: 'storage' });
    assert.ok((await new History(dir).open('a')).writer);
  });

  it('goes to at most one of many that come at once', async () => {
    const history = new History(withJournal());
    const opened = await Promise.all(Array.from({ length: 8 }, () => history.open('a')));
    assert.equal(opened.filter(({ writer }) => writer).length, 1);
  });

  it('is taken over at once from a killed process', async () => {
    const dir = withJournal();
    const script = `new (require(process.argv[1]).History)(process.argv[2]).open('a').then(() => console.log('held')); process.stdin.resume()`;
    const child = spawn(process.execPath, [
      '-r',
      'tsx/cjs',
      '-e',
      script,
      require.resolve('../../../src/adapters/storage/history'),
      dir,
    ]);
    try {
      await once(child.stdout, 'data');
      assert.equal((await new History(dir).open('a')).writer, undefined);
    } finally {
      child.kill('SIGKILL');
    }
    await once(child, 'exit');
    assert.ok((await new History(dir).open('a')).writer);
  });

  it('is taken over when its heartbeat has stopped, and the old writer then writes nothing', async () => {
    const dir = withJournal();
    const history = new History(dir);
    const old = await history.open('a');
    age(dir);
    const { writer } = await history.open('a');
    await writer?.append(note('new'));
    await assert.rejects(async () => old.writer?.append(note('old')), /taken it over/);
    await old.writer?.close();
    await writer?.append(note('still new'));
    assert.deepEqual((await history.read('a')).events.slice(2), [note('new'), note('still new')]);
  });

  it('beats while its writer is idle', async () => {
    const dir = withJournal();
    const intervals = mock.method(globalThis, 'setInterval');
    await new History(dir).open('a').finally(() => intervals.mock.restore());
    const claim = age(dir);
    const aged = statSync(claim).mtimeMs;
    intervals.mock.calls[0].arguments[0]?.();
    await until('a heartbeat', () => statSync(claim).mtimeMs > aged);
    assert.equal((await new History(dir).open('a')).writer, undefined);
  });
});
