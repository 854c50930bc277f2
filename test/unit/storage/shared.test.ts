import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, it } from 'mocha';
import { History } from '../../../src/adapters/storage/history';
import { listDeliberations } from '../../../src/app/history/list';
import { latestEntries } from '../../../src/domain/decisions/decision';
import { folderWith } from '../../support/disk';
import { until } from '../../support/until';
import { jsonl, note, opening, SHOP } from './journals';

const ids = (found: { id: string }[]) => found.map(({ id }) => id);
const entry = (id: string, choice: string, at = 1) => {
  return { id, deliberation: id, at, question: 'Which?', choice, reason: '', deliberated: true };
};

/** `old` is the editor's earlier place, and `terminal` another process that knows only the shared folder. */
async function bothPlaces() {
  const shared = folderWith({ 'new.jsonl': jsonl(opening('new', 'New?', 20)) });
  const old = folderWith({ 'old.jsonl': jsonl(opening('old', 'Old?', 10)) });
  await new History(shared).log(SHOP.uri).record(entry('new', 'SQS', 20));
  await new History(old).log(SHOP.uri).record(entry('old', 'Postgres', 10));
  await new History(shared).link(old);
  return { shared, old, terminal: new History(shared) };
}

describe('a history with a linked folder', () => {
  it('lists, continues and deletes a journal where it is', async () => {
    const { shared, old, terminal } = await bothPlaces();
    assert.deepEqual(ids(await terminal.list([SHOP.uri])), ['new', 'old']);
    const { writer } = await terminal.open('old');
    assert.equal((await new History(old).open('old')).writer, undefined, 'an older version sees the lock');
    await writer!.append(note('More'));
    await writer!.close();
    assert.equal((await new History(old).read('old')).events.length, 3);
    assert.ok(!existsSync(join(shared, 'old.jsonl')));
    await terminal.delete('old');
    assert.deepEqual(ids(await new History(old).list()), []);
  });

  it('reads both logs as one, whichever version wrote last', async () => {
    const { old, terminal } = await bothPlaces();
    const choices = async () => latestEntries(await terminal.log(SHOP.uri).entries()).map(({ choice }) => choice);
    assert.deepEqual(await choices(), ['Postgres', 'SQS']);
    await terminal.log(SHOP.uri).record(entry('old', 'Kafka', 30));
    assert.deepEqual((await choices()).sort(), ['Kafka', 'SQS']);
    // A correction keeps the time of the decision.
    await new History(old).log(SHOP.uri).record(entry('old', 'Redis', 10));
    assert.deepEqual((await choices()).sort(), ['Redis', 'SQS']);
  });

  it('stores the link in version 1 of its format', async () => {
    const { shared, old } = await bothPlaces();
    const [name] = readdirSync(join(shared, 'links'));
    assert.equal(readFileSync(join(shared, 'links', name), 'utf8'), JSON.stringify({ version: 1, path: old }));
  });

  it('reports what another process adds in either place', async () => {
    const { old, terminal } = await bothPlaces();
    let changes = 0;
    const stop = terminal.watch(() => changes++);
    try {
      await until('a report', () => {
        appendFileSync(join(old, 'old.jsonl'), jsonl([note('More')]));
        return changes > 0;
      });
    } finally {
      stop();
    }
  });

  it("does not report what the caller's own run writes", async () => {
    const { old, terminal } = await bothPlaces();
    const changes = { runner: 0, other: 0 };
    const stops = [
      terminal.watch(
        () => changes.runner++,
        () => ['old'],
      ),
      terminal.watch(() => changes.other++),
    ];
    try {
      await until('two reports to the other', () => {
        appendFileSync(join(old, 'old.jsonl'), jsonl([note('More')]));
        return changes.other > 1;
      });
      assert.equal(changes.runner, 0);
    } finally {
      for (const stop of stops) stop();
    }
  });
});

describe("a workspace's history", () => {
  it('is the same through a link to the folder, and has the folders below it', async () => {
    const outer = folderWith({ 'shop/api/x': '', 'shop-2/x': '' });
    symlinkSync(join(outer, 'shop'), join(outer, 'link'));
    const folder = (name: string) => ({ name, uri: pathToFileURL(join(outer, name)).href });
    const journals = Object.entries({ a: 'shop', b: 'shop/api', c: 'shop-2' }).map(([id, name]) => [
      `${id}.jsonl`,
      jsonl(opening(id, 'Which?', 1, folder(name))),
    ]);
    const history = new History(folderWith(Object.fromEntries(journals)));
    await history.log(folder('shop').uri).record(entry('a', 'SQS'));
    await history.log(folder('shop/api').uri).record(entry('b', 'REST'));
    const link = folder('link').uri;
    assert.deepEqual(ids(await history.list([link])).sort(), ['a', 'b']);
    assert.deepEqual(ids(await history.log(link).entries()), ['a']);
    assert.deepEqual(await history.foldersWithLog([link]), [link, folder('shop/api').uri]);
  });

  it('tells a run that is under way from one that crashed', async () => {
    const history = new History(folderWith({ 'a.jsonl': jsonl([...opening('a'), { type: 'running', at: 2 }]) }));
    const status = async () => (await listDeliberations(history))[0].status;
    const { writer } = await history.open('a');
    assert.equal(await status(), 'running');
    await writer!.close();
    assert.equal(await status(), 'paused');
  });
});
