import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SAMPLE, temporaryFolder } from '../../scripts/paths';
import { DiskFolder } from '../../src/adapters/disk/folder';
import { findRecords } from '../../src/adr/reading/find';
import { scales, typicalTime, under, type Row } from './measure';
import { writeInto } from './workspaces';

function timeListing(records: number): Promise<number> {
  const root = temporaryFolder();
  const text = readFileSync(join(SAMPLE, 'docs', 'adr', '0001-keep-all-state-in-postgres.md'), 'utf8');
  for (let n = 1; n <= records; n++) {
    writeInto(root, `docs/adr/${String(n).padStart(5, '0')}-choice.md`, text.replace('# 1.', `# ${n}.`));
  }
  return typicalTime(async () => assert.equal((await findRecords(new DiskFolder(root))).length, records));
}

/** Nygard records in one folder. */
export async function adrs(): Promise<Row[]> {
  const [thousand, tenThousand] = [await timeListing(1_000), await timeListing(10_000)];
  return [
    under('Listing 1,000 ADRs', 500, thousand),
    scales('Listing 10,000 ADRs against 1,000', thousand, tenThousand),
  ];
}
