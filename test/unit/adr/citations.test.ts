import assert from 'node:assert/strict';
import { CitationResolver, citationsIn } from '../../../src/adr/citations';
import { findRecords } from '../../../src/adr/reading/find';
import { memoryFolder } from '../../support/memory-folder';

const adr = (title, status = 'Accepted') =>
  `# ${title}\n\n## Status\n\n${status}\n\n## Context\n\nWhy.\n\n## Decision\n\n${title}.\n`;
const resolverFor = async (files) => new CitationResolver(await findRecords(memoryFolder(files)));

describe('citations of ADRs', () => {
  it('finds the ways in which people write one, with line and column', () => {
    const text = '// ADR-12, adr 0007 and ADR#3\r\n# see docs/adr/0004-queue.md (ADR-0020/0021, 40 rows)';
    assert.deepEqual(
      citationsIn(text).map(({ text, line, column, number }) => [text, line, column, number]),
      [
        ['ADR-12', 0, 3, 12],
        ['adr 0007', 0, 11, 7],
        ['ADR#3', 0, 24, 3],
        ['docs/adr/0004-queue.md', 1, 6, undefined],
        ['ADR-0020', 1, 30, 20],
        ['0021', 1, 39, 21],
      ],
    );
  });

  it('takes no variable, date, version or web address for one', () => {
    const text = 'quadr 4; adr1x; ADR 2024-01-05; adr 1.2; README.md; https://example.com/docs/adr/0001-other.md';
    assert.deepEqual(citationsIn(text), []);
  });

  it('resolves a number to the nearest folder that has it, and a path to that very file', async () => {
    const resolver = await resolverFor({
      'docs/adr/0001-all.md': adr('All'),
      'pay/docs/adr/0001-pay.md': adr('Pay'),
      'pay/docs/adr/0002-cards/README.md': adr('Cards'),
    });
    const titles = (text, from) => resolver.resolve(citationsIn(text)[0], from).map(({ title }) => title);
    assert.deepEqual(titles('ADR-1', 'pay/src/a.ts'), ['Pay']);
    assert.deepEqual(titles('ADR-1', 'src/a.ts'), ['All']);
    assert.deepEqual(titles('../docs/adr/0001-all.md', 'pay/src/a.ts'), ['All']);
    assert.deepEqual(titles('0002-cards/README.md', ''), ['Cards']);
  });

  it('calls a citation missing only if it plainly means a record', async () => {
    const resolver = await resolverFor({ 'docs/adr/0001-all.md': adr('All') });
    const missing = citationsIn('ADR-1 ADR-2 docs/adr/0009-gone.md blog/0009-post.md docs/adr/README.md');
    assert.deepEqual(
      missing.filter((citation) => resolver.isMissing(citation)).map(({ text }) => text),
      ['ADR-2', 'docs/adr/0009-gone.md'],
    );
  });

  it('follows a chain of superseding to its end, from either side of a link, and survives a loop', async () => {
    const resolver = await resolverFor({
      'docs/adr/0001-a.md': adr('A', 'Superseded by ADR-2'),
      'docs/adr/0002-b.md': adr('B', 'Superseded'),
      'docs/adr/0003-c.md': adr('C', 'Accepted\n\nSupersedes [B](0002-b.md)'),
      'docs/adr/0004-d.md': adr('D', 'Superseded by ADR-5'),
      'docs/adr/0005-e.md': adr('E', 'Superseded by ADR-4'),
    });
    const after = (text) => resolver.successorsOf(resolver.resolve(citationsIn(text)[0])[0]).map(({ title }) => title);
    assert.deepEqual([after('ADR-1'), after('ADR-3'), after('ADR-4')], [['C'], [], []]);
  });
});
