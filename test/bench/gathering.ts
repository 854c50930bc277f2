import { execFileSync } from 'node:child_process';
import { temporaryFolder } from '../../scripts/paths';
import { DiskFolder } from '../../src/adapters/disk/folder';
import { DEFAULT_SETTINGS } from '../../src/domain/settings';
import type { Context } from '../../src/domain/sources/context';
import { gather } from '../../src/evidence/gather';
import { gatedWorkspace } from '../../src/evidence/workspace';
import { check, ms, report, scales, time, typicalTime, under, type Row } from './measure';
import { sourceFile } from './workspaces';

// Last in the listing and with a name that gives nothing away, so only a search of every file finds it.
const PLANTED = 'src/zone/part-z.js';
const COMMITS = 10_000;
const WANTED = {
  question: 'Should invoice webhooks keep their exponential backoff?',
  tokens: DEFAULT_SETTINGS.contextTokens,
};

const pathOf = (n: number) => `src/area-${n % 40}/unit-${n % 1000}/part-${n}.js`;

/** The first commit adds every file, and each later one changes two. */
function repositoryOf(files: number): string {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const write = (path: string, text: string) => `M 100644 inline ${path}\n${data(text)}`;
  const commit = (n: number, message: string) =>
    `commit refs/heads/main\ncommitter Bench <bench@example.com> ${1_700_000_000 + n * 600} +0000\n${data(message)}`;
  const stream = [commit(0, 'Begin')];
  for (let n = 1; n < files; n++) stream.push(write(pathOf(n), sourceFile(n)));
  stream.push(
    write(PLANTED, '// Webhooks are retried with exponential backoff.\nexport const wait = (n) => 2 ** n;\n'),
  );
  for (let n = 1; n < COMMITS; n++) {
    stream.push(
      commit(n, `Round the ${n % 7 ? 'tariff' : 'invoice'} total of part ${n}\n\nIt should match the ledger.`),
    );
    for (const file of [n * 7, n * 13].map((seed) => 1 + (seed % (files - 1)))) {
      stream.push(write(pathOf(file), `${sourceFile(file)}// Revision ${n}\n`));
    }
  }
  const root = temporaryFolder();
  const git = (args: string[], input?: string) => execFileSync('git', args, { cwd: root, input, stdio: 'pipe' });
  git(['init', '-b', 'main']);
  git(['fast-import', '--quiet'], stream.join(''));
  git(['reset', '--hard', '--quiet']);
  return root;
}

/** The longest time for which `work` kept this thread from anything else. */
async function longestTask(work: () => Promise<unknown>): Promise<number> {
  let [last, longest] = [performance.now(), 0];
  const note = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(note, 1);
  await work().finally(() => clearInterval(timer));
  note();
  return longest;
}

/** Files of 1.6 KB with 10,000 commits, in a plain Node process. A planted file, last in the listing, must come first. */
export async function gathering(): Promise<Row[]> {
  const [small, large] = [repositoryOf(5_000), repositoryOf(50_000)];
  const contexts: Context[] = [];
  const gatherIn = async (root: string) => contexts.push(await gather(new DiskFolder(root), WANTED));
  const smallMs = await typicalTime(() => gatherIn(small));
  const firstMs = await time(() => gatherIn(large));
  const largeMs = await typicalTime(() => gatherIn(large));
  const search = (text: string) => gatedWorkspace(new DiskFolder(large)).research('search_files', { text });
  return [
    under('Gathering context in 50,000 files with 10,000 commits', 1500, largeMs),
    report('The first time, which also reads the Git log', ms(firstMs)),
    scales('Gathering in 50,000 files against 5,000', smallMs, largeMs),
    under('Longest task while gathering in 50,000 files', 50, await longestTask(() => gatherIn(large))),
    check(
      'It puts the planted file first each time',
      contexts.every(({ items }) => items[0]?.path === PLANTED),
    ),
    report('A search by regular expression in 50,000 files', ms(await typicalTime(() => search('back(off|log)')))),
  ];
}
