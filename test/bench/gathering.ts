import { execFileSync } from 'node:child_process';
import { temporaryFolder } from '../../scripts/paths';
import { DiskFolder } from '../../src/adapters/disk/folder';
import type { Context } from '../../src/domain/context';
import { DEFAULT_SETTINGS } from '../../src/domain/settings';
import type { Folder } from '../../src/engine/ports/folder';
import { gather } from '../../src/evidence/gather';
import { check, scales, typicalTime, under, type Row } from './measure';
import { sourceFile, writeInto } from './workspaces';

// Last in the listing and with a name that gives nothing away, so only a search of every file finds it.
const PLANTED = 'src/zone/part-z.js';
const WANTED = {
  question: 'Should invoice webhooks keep their exponential backoff?',
  tokens: DEFAULT_SETTINGS.contextTokens,
};

function repositoryOf(files: number): string {
  const root = temporaryFolder();
  for (let n = 1; n < files; n++) writeInto(root, `src/area-${n % 40}/unit-${n % 1000}/part-${n}.js`, sourceFile(n));
  writeInto(root, PLANTED, '// Webhooks are retried with exponential backoff.\nexport const wait = (n) => 2 ** n;\n');
  for (const args of [['init'], ['add', '.']]) execFileSync('git', args, { cwd: root, stdio: 'ignore' });
  return root;
}

class OutOfTime extends DiskFolder {
  override search: Folder['search'] = (terms) => super.search(terms, { deadlineMs: 1 });
}

export async function gathering(): Promise<Row[]> {
  const [small, large] = [repositoryOf(5_000), repositoryOf(50_000)];
  const contexts: Context[] = [];
  const timeIn = (root: string) => typicalTime(async () => contexts.push(await gather(new DiskFolder(root), WANTED)));
  const [smallMs, largeMs] = [await timeIn(small), await timeIn(large)];
  const late = await gather(new OutOfTime(large), WANTED);
  return [
    under('Gathering context in 50,000 files', 1000, largeMs),
    check(
      'It finds the planted file each time',
      contexts.every(({ items }) => items.some(({ path }) => path === PLANTED)),
    ),
    scales('Gathering in 50,000 files against 5,000', smallMs, largeMs),
    check('A search cut at its deadline says so', late.cut && late.notices.some((text) => text.includes('deadline'))),
  ];
}
