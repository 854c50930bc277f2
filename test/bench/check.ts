import assert from 'node:assert/strict';
import { DiskFolder } from '../../src/adapters/disk/folder';
import { withEvidence } from '../../src/adr/drift/quotes';
import { check as checkAdrs } from '../../src/app/check';
import { repository } from '../support/git';
import { scales, typicalTime, under, type Row } from './measure';

const QUOTES = 3;
const COMMITS = 10;

/** Each record quotes three lines of a file of its own. Half of the records then see theirs move, over ten commits. */
function workspace(records: number): string {
  const repo = repository();
  const numbers = Array.from({ length: records }, (_, at) => at + 1);
  const quotesOf = (n: number) =>
    Array.from({ length: QUOTES }, (_, at) => `export const limit${n}x${at} = settings.get('connections', ${n + at});`);
  const filler = Array.from({ length: 60 }, (_, at) => `function step${at}(settings) { return settings.get(${at}); }`);
  const sourceOf = (n: number) => [...quotesOf(n), ...filler].join('\n');
  const files = numbers.flatMap((n) => {
    const path = `docs/adr/${String(n).padStart(4, '0')}-choice.md`;
    const text = `# ${n}. Choice\n\n## Status\n\nAccepted\n\n## Context\n\nWhy.\n\n## Decision\n\nThis.\n`;
    const cited = { path: `src/part${n}.js`, role: 'premise' as const, live: true };
    const quotes = quotesOf(n).map((quote, at) => ({ ...cited, from: at + 1, to: at + 1, quote }));
    return [
      [path, withEvidence(path, text, quotes)],
      [cited.path, sourceOf(n)],
    ];
  });
  repo.commit('Decide', Object.fromEntries(files));
  for (let commit = 0; commit < COMMITS; commit++) {
    const moved = numbers.filter((n) => n % (2 * COMMITS) === 2 * commit);
    const changes = moved.flatMap((n) => [
      [`src/part${n}.js`, filler.join('\n')],
      [`lib/limits${n}.js`, quotesOf(n).join('\n')],
    ]);
    repo.commit('Move', Object.fromEntries(changes));
  }
  return repo.root;
}

function timeCheck(records: number): Promise<number> {
  const root = workspace(records);
  return typicalTime(async () => {
    const premises = (await checkAdrs(new DiskFolder(root))).checked.flatMap((adr) => adr.premises);
    const moved = premises.filter((premise) => premise.state === 'holds' && premise.now.path.startsWith('lib/'));
    assert.equal(moved.length, (records * QUOTES) / 2);
  });
}

export async function check(): Promise<Row[]> {
  const [hundred, thousand] = [await timeCheck(100), await timeCheck(1_000)];
  return [
    under('`check` on 1,000 ADRs with half their quotes moved', 10_000, thousand),
    scales('`check` on 1,000 ADRs against 100', hundred, thousand),
  ];
}
