import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { DiskFolder } from '../../src/adapters/disk/folder';
import { findDecisions } from '../../src/app/find-decisions';
import { builtCli } from '../support/built-cli';
import { adr } from '../support/changes';
import { repository } from '../support/git';
import { scales, typicalTime, under, type Row } from './measure';
import { writeInto } from './workspaces';

const FILES = 25;
const SYLLABLES = ['ka', 'lo', 'mi', 'ne', 'pur', 'rat', 'so', 'tiv', 'un', 'vor', 'wel', 'zan', 'bri', 'dok'];

/** Made-up words, a few of them common and most of them rare, as in real text. */
function wordsFrom(seed: number): (count: number) => string[] {
  const word = (): string => {
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
    const rank = Math.floor(20_000 ** (seed / 2 ** 32));
    return Array.from(rank.toString(14), (digit) => SYLLABLES[parseInt(digit, 14)]).join('');
  };
  return (count) => Array.from({ length: count }, word);
}

/** A repository with records of about 3 KB, 20 commits that cite them, and an uncommitted change to 25 files. */
function changedRepository(records: number): string {
  const words = wordsFrom(1);
  const lines = (count: number, line: () => string) => `${Array.from({ length: count }, line).join('\n')}\n`;
  const code = (count: number) =>
    lines(count, () => `const ${words(1)[0]} = ${words(3).join('.')}(${words(2).join(', ')});`);
  const repo = repository();
  for (let n = 1; n <= records; n++) {
    const text = adr(
      words(5).join(' '),
      lines(30, () => `${words(15).join(' ')}.`),
    );
    writeInto(repo.root, `docs/adr/${String(n).padStart(5, '0')}-choice.md`, text);
  }
  const sources = Array.from({ length: FILES }, (_, n) => [`src/file${n}.js`, `// ADR-${n + 1}\n${code(200)}`]);
  repo.commit('Begin', Object.fromEntries(sources));
  for (const [n, source] of sources.slice(0, 20).entries()) {
    repo.commit(`Carry out ADR-${n + 30}`, { [source[0]]: (source[1] += code(5)) });
  }
  for (const [path, text] of sources) writeInto(repo.root, path, text + code(20));
  return repo.root;
}

/** Each changed file gains 20 lines. The first figure includes starting the process. */
export async function decisions(): Promise<Row[]> {
  const cli = builtCli();
  const command = (root: string) =>
    typicalTime(() => {
      const printed = execFileSync(process.execPath, [cli, 'decisions', '--workspace', root, '--json']);
      assert.equal(JSON.parse(printed.toString()).changed, FILES);
    });
  const root = changedRepository(1_000);
  const [thousand, tenThousand] = [await command(root), await command(changedRepository(10_000))];
  const again = await typicalTime(async () => {
    const found = await findDecisions(new DiskFolder(root), { change: { kind: 'uncommitted' } });
    assert.ok(found.decisions.length > 0);
  });
  return [
    under('`decisions` on a 25-file change among 1,000 ADRs', 1000, thousand),
    under('The same, asked again of a running process', 100, again),
    scales('`decisions` among 10,000 ADRs against 1,000', thousand, tenThousand),
  ];
}
