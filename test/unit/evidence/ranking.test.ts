import assert from 'node:assert/strict';
import { Query } from '../../../src/evidence/ranking/query';
import { rankByText } from '../../../src/evidence/ranking/text';
import { splitWords, stemOf } from '../../../src/evidence/ranking/words';

describe('words', () => {
  it('splits identifiers and prose in any script', () => {
    const split = (text: string) => splitWords(text).join(' ');
    assert.equal(split('HTTPServer.retry_count getAPIs S3 utf8 x 42'), 'http server retry count get apis s3 utf8');
    assert.equal(split('Größe der Очередь'), 'größe der очередь');
    assert.equal(split('cacheを権限管理'), 'cache を権 権限 限管 管理');
  });

  it('gives the forms of a word one stem', () => {
    for (const forms of ['retry retries', 'cache cached caching caches', 'API APIs', 'key keys']) {
      assert.equal(new Set(splitWords(forms).map(stemOf)).size, 1, forms);
    }
  });
});

describe('BM25', () => {
  it('counts a rare word for more than a common one', async () => {
    const texts = ['the the the list', 'the queue', 'the end', 'other'];
    const { scores } = await rankByText(
      Query.of(['the queues']),
      new Map(texts.map((text) => [text, 'code'])),
      texts.map((text) => ({
        path: text,
        length: text.length,
        words: text.split(' ').map((word) => [word, 1]),
        offsets: [],
      })),
    );
    assert.ok(scores.get('the queue')! > 2 * scores.get('the the the list')!);
    assert.equal(scores.has('other'), false);
  });
});
