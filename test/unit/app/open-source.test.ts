import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { targetOf } from '../../../src/app/open-source';
import { checkQuote } from '../../../src/domain/sources/quotes';
import { memoryFolder } from '../../support/memory-folder';

const quote = { path: 'pool.js', from: 2, to: 2, text: 'const POOL_SIZE = 20;' };
const sent = [{ path: 'pool.js', firstLine: 2, text: quote.text }];
const open = (files, link = quote, excerpts = sent) => targetOf(link, memoryFolder(files), excerpts);

describe("a quote's chip", () => {
  it('follows its words when lines are added above them', async () => {
    const { lines } = await open({ 'pool.js': `a\r\nb\r\nc\r\nd\r\ne\r\n${quote.text}\r\n` });
    assert.deepEqual([lines.from, lines.to], [6, 6]);
  });

  it('says so when its words are gone, and selects nothing', async () => {
    const { lines, notice } = await open({ 'pool.js': '\nconst POOL_SIZE = 50;\n' });
    assert.deepEqual([lines, notice], [undefined, 'The quoted words are no longer in pool.js.']);
  });

  it('shows a deleted file as it was sent', async () => {
    const { asSent, lines, notice } = await open({});
    assert.deepEqual([asSent, lines], [quote.text, { from: 1, to: 1 }]);
    assert.match(notice, /no file pool\.js now/);
  });

  it('never opens a file that only shares its name with another kind of source', async () => {
    const commit = { ...quote, origin: 'commit' };
    const found = await open({ 'pool.js': quote.text }, commit, [{ ...sent[0], origin: 'commit' }]);
    assert.deepEqual([found.asSent, found.notice], [quote.text, undefined]);
  });

  it('has the name that the file has on disk, however a model spelt its accent', () => {
    const path = 'café.js'.normalize('NFD');
    const found = checkQuote({ path: path.normalize(), line: 2, text: quote.text }, [{ ...sent[0], path }]);
    assert.deepEqual([found.struck, found.path], [undefined, path]);
  });
});
