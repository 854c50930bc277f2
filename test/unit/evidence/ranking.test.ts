import assert from 'node:assert/strict';
import { Bm25 } from '../../../src/evidence/ranking/bm25';
import { splitWords, tokenise } from '../../../src/evidence/ranking/words';

describe('words', () => {
  it('splits identifiers and prose in any script', () => {
    const split = (text: string) => splitWords(text).join(' ');
    assert.equal(split('HTTPServer.retry_count getAPIs S3 utf8 x 42'), 'http server retry count get apis s3 utf8');
    assert.equal(split('Größe der Очередь'), 'größe der очередь');
    assert.equal(split('cacheを権限管理'), 'cache を権 権限 限管 管理');
  });

  it('gives the forms of a word one stem', () => {
    for (const forms of ['retry retries', 'cache cached caching caches', 'API APIs', 'key keys']) {
      assert.equal(new Set(tokenise(forms)).size, 1, forms);
    }
  });
});

describe('BM25', () => {
  it('counts a rare word for more than a common one', () => {
    const index = new Bm25<string>();
    for (const text of ['the the the list', 'the queue', 'the end', 'other']) index.add(text, tokenise(text));
    const scores = index.score(tokenise('the queues').map((term) => [term, 1]));
    assert.ok(scores.get('the queue')! > 2 * scores.get('the the the list')!);
    assert.equal(scores.has('other'), false);
  });
});
