import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { mock } from 'node:test';
import { describe, it } from 'mocha';
import { History } from '../../../src/adapters/storage/history';
import { listDeliberations } from '../../../src/app/history/list';
import { InputError } from '../../../src/domain/fault';
import { folderWith } from '../../support/disk';
import { jsonl, note, opening, SHOP } from './journals';

function historyOf(files: Record<string, string | Uint8Array> = {}) {
  const dir = folderWith(files);
  return { dir, history: new History(dir) };
}

async function appendTo(history: History, id: string, text: string) {
  const { writer } = await history.open(id);
  assert.ok(writer);
  await writer.append(note(text));
  await writer.close();
}

describe('a journal', () => {
  it('stores events in the order of the calls, for its owner alone', async () => {
    const dir = join(folderWith(), 'new');
    const history = new History(dir);
    const events = [
      ...opening('a'),
      ...Array.from({ length: 30 }, (_, n) => note(`line\n\u2028${'é'.repeat(n * 999)}`)),
    ];
    const writer = await history.create('a');
    await Promise.all([...events.map((event) => writer.append(event)), writer.close()]);
    assert.deepEqual(await history.read('a'), { events, damaged: [] });
    await history.list();
    const modes = ['', 'a.jsonl', 'cards.cache'].map((name) => fs.statSync(join(dir, name)).mode & 0o777);
    assert.deepEqual(modes, [0o700, 0o600, 0o600]);
    await assert.rejects(history.create('a'), /already a deliberation a/);
  });

  it('goes on cleanly after being torn at any byte of its last line', async () => {
    const whole = jsonl(opening('a'));
    const last = Buffer.from(jsonl([note('déjà')]));
    for (let length = 0; length <= last.length; length++) {
      const { history } = historyOf({ 'a.jsonl': Buffer.concat([Buffer.from(whole), last.subarray(0, length)]) });
      await appendTo(history, 'a', 'next');
      const kept = length >= last.length - 1 ? [note('déjà')] : [];
      assert.deepEqual(await history.read('a'), { events: [...opening('a'), ...kept, note('next')], damaged: [] });
    }
  });

  it('reports and skips a corrupt line, and leaves it in the file', async () => {
    const text = `${jsonl(opening('a'))}\0\0garbage\n{"type":"noted"}\n${jsonl([note('after')])}`;
    const { dir, history } = historyOf({ 'a.jsonl': text });
    await appendTo(history, 'a', 'next');
    assert.deepEqual(await history.read('a'), {
      events: [...opening('a'), note('after'), note('next')],
      damaged: [3, 4],
    });
    assert.ok(fs.readFileSync(join(dir, 'a.jsonl'), 'utf8').startsWith(text));
  });

  it('reads the same after an editor has saved it its own way', async () => {
    const { history } = historyOf({ 'a.jsonl': `\uFEFF${jsonl(opening('a')).replaceAll('\n', '\r\n\r\n')}` });
    assert.deepEqual(await history.read('a'), { events: opening('a'), damaged: [] });
  });

  it('refuses a newer version or a damaged first line, and leaves the file whole', async () => {
    const files = {
      'new.jsonl': '{"version":99,"anything":[]}\n{"torn',
      'bad.jsonl': `oops\n${jsonl(opening('bad'))}`,
      'none.jsonl': '',
    };
    const { dir, history } = historyOf(files);
    await assert.rejects(history.open('new'), /newer version of Deliberate/);
    await assert.rejects(history.open('bad'), /first line of bad.jsonl is damaged/);
    await assert.rejects(history.open('none'), /is empty/);
    await assert.rejects(history.open('absent'), /no deliberation absent/);
    for (const [name, text] of Object.entries(files)) assert.equal(fs.readFileSync(join(dir, name), 'utf8'), text);
    assert.deepEqual(fs.readdirSync(join(dir, 'locks')), []);
  });

  it('reports a full disk, and goes on once there is room', async () => {
    const { dir, history } = historyOf({ 'a.jsonl': jsonl(opening('a')) });
    const { writer } = await history.open('a');
    assert.ok(writer);
    const handle = await open(join(dir, 'a.jsonl'));
    const full = mock.method(Object.getPrototypeOf(handle), 'appendFile', async (bytes: Buffer) => {
      fs.appendFileSync(join(dir, 'a.jsonl'), bytes.subarray(0, 20));
      throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
    });
    try {
      await assert.rejects(writer.append(note('paid for')), { kind: 'storage', message: /disk is full/ });
    } finally {
      full.mock.restore();
      await handle.close();
    }
    await writer.append(note('paid for'));
    await writer.close();
    assert.deepEqual(await history.read('a'), { events: [...opening('a'), note('paid for')], damaged: [] });
  });

  it('lets no id steer a path', async () => {
    const outer = folderWith({ 'a.jsonl': jsonl(opening('a')), 'history/keep': '' });
    const history = new History(join(outer, 'history'));
    for (const id of ['../a', '..\\a', join(outer, 'a'), '', '.', 'a\0', 'a\n', 'NUL', 'x'.repeat(300)]) {
      for (const act of ['create', 'read', 'open', 'delete'] as const) {
        await assert.rejects(history[act](id), InputError);
      }
    }
    assert.deepEqual(fs.readdirSync(outer, { recursive: true }), ['a.jsonl', 'history', join('history', 'keep')]);
  });
});

describe('the history', () => {
  const OTHER = { name: 'other', uri: 'file:///other' };
  const files = {
    'a.jsonl': jsonl(opening('a', 'Which queue for the café?', 10)),
    'b.jsonl': jsonl(opening('b', 'Which database?', 20)),
    'c.jsonl': jsonl(opening('c', 'Which queue?', 30, OTHER)),
  };
  const ids = (summaries: { id: string }[]) => summaries.map(({ id }) => id);

  it("lists a folder's deliberations, the latest first", async () => {
    const { history } = historyOf(files);
    assert.deepEqual(ids(await history.list()), ['c', 'b', 'a']);
    const [latest, ...rest] = await history.list([SHOP.uri]);
    assert.deepEqual(JSON.parse(JSON.stringify(latest)), {
      id: 'b',
      title: 'Which database?',
      folder: SHOP,
      stage: 'asked',
      updatedAt: 20,
      searchText: 'b\nwhich database?',
    });
    assert.deepEqual(ids(rest), ['a']);
    assert.deepEqual(await new History(join(folderWith(), 'none')).list(), []);
  });

  it('lists a damaged journal with its problem, beside the others', async () => {
    const newer = jsonl([{ version: 9, folder: OTHER }]);
    const { history } = historyOf({
      ...files,
      'bad.jsonl': '\0\n',
      'new.jsonl': newer,
      'dir.jsonl/x': '',
      'begun.jsonl': '',
    });
    const listed = await history.list([SHOP.uri]);
    assert.deepEqual(ids(listed).sort(), ['a', 'b', 'bad', 'dir']);
    assert.deepEqual(ids(listed.filter(({ problem }) => problem)).sort(), ['bad', 'dir']);
    assert.match((await history.list([OTHER.uri])).find(({ id }) => id === 'new')?.problem ?? '', /newer version/);
  });

  it('treats its index as a cache', async () => {
    const { dir, history } = historyOf(files);
    const before = JSON.stringify(await history.list());
    for (const damage of ['{"version":1', '{"version":2,"entries":[]}']) {
      fs.writeFileSync(join(dir, 'cards.cache'), damage);
      assert.equal(JSON.stringify(await history.list()), before);
    }
    fs.appendFileSync(join(dir, 'a.jsonl'), jsonl([{ type: 'step', at: 40, key: 'k' }]));
    fs.rmSync(join(dir, 'b.jsonl'));
    assert.deepEqual(ids(await history.list()), ['a', 'c']);
  });

  it('searches for every word, whatever the case and accents', async () => {
    const { history } = historyOf(files);
    await appendTo(history, 'b', 'We are two people.');
    const search = (text: string, folderUris?: string[]) => listDeliberations(history, { text, folderUris });
    assert.deepEqual(ids(await search(' CAFE  queue ')), ['a']);
    assert.deepEqual(ids(await search('queue', [OTHER.uri])), ['c']);
    assert.deepEqual(ids(await search('two people')), ['b']);
    assert.deepEqual(await search('.*'), []);
  });

  it('deletes every trace of a deliberation, but not one that is open', async () => {
    const { dir, history } = historyOf(files);
    await history.list();
    const { writer } = await history.open('a');
    await assert.rejects(history.delete('a'), /open in another window/);
    await writer?.close();
    fs.copyFileSync(join(dir, 'cards.cache'), join(dir, 'cards.cache.left-by-a-crash'));
    await history.delete('a');
    assert.deepEqual(fs.readdirSync(dir).sort(), ['b.jsonl', 'c.jsonl', 'cards.cache', 'locks']);
    assert.doesNotMatch(fs.readFileSync(join(dir, 'cards.cache'), 'utf8'), /caf/);
    assert.deepEqual(ids(await history.list()), ['c', 'b']);
  });
});
