import assert from 'node:assert/strict';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../../scripts/paths';
import { History } from '../../src/adapters/storage/history';
import { foldAll } from '../../src/domain/journal/state';
import { MOST_ROUNDS } from '../../src/domain/settings';
import { ms, report, scales, typicalTime, under, type Row } from './measure';
import { prepare } from './runs';
import { fullWorkspace, writeInto } from './workspaces';

interface Journal {
  readonly id: string;
  readonly text: string;
}

/** Of a real court with three options over a full context, whose judge calls every round that it may. */
async function journalOf(rounds: number): Promise<Journal> {
  const run = await prepare({ root: fullWorkspace(), protocol: 'court', options: 3, settings: { rounds } });
  run.standIn.script(({ tool, schema }, reply) => {
    if (tool !== 'submit_leaning' || !JSON.stringify(schema).includes('"rebuttals"')) return;
    Object.assign(reply, { next: 'rebuttals', openPoint: 'What happens at three times the load?' });
  });
  await run.finish();
  const { id, segments } = run.deliberation.state;
  assert.equal(segments[0].phases.filter(({ title }) => title.startsWith('Leaning')).length, rounds);
  return { id, text: readFileSync(join(run.journals, `${id}.jsonl`), 'utf8') };
}

async function timeListing({ id, text }: Journal, copies: number): Promise<{ usual: number; uncached: number }> {
  const dir = temporaryFolder();
  for (let n = 0; n < copies; n++) writeInto(dir, `copy-${n}.jsonl`, text.replace(id, `copy-${n}`));
  const list = async () =>
    assert.equal((await new History(dir).list()).filter(({ problem }) => !problem).length, copies);
  const usual = await typicalTime(list);
  const uncached = await typicalTime(() => {
    rmSync(join(dir, 'cards.cache'));
    return list();
  });
  rmSync(dir, { recursive: true });
  return { usual, uncached };
}

/** The journal's run is repeated as further segments, to make it `times` the size. */
async function timeOpening({ id, text }: Journal, times: number): Promise<{ took: number; bytes: number }> {
  const dir = temporaryFolder();
  writeInto(dir, `${id}.jsonl`, text + text.slice(text.indexOf('\n') + 1).repeat(times - 1));
  const took = await typicalTime(async () => {
    const { events, damaged, writer } = await new History(dir).open(id);
    assert.deepEqual([foldAll(events).segments.length, damaged], [times, []]);
    await writer?.close();
  });
  return { took, bytes: statSync(join(dir, `${id}.jsonl`)).size };
}

/** Copies of a court's journal. Opening is locking, reading, checking and folding, without drawing. */
export async function history(): Promise<Row[]> {
  const [short, long] = [await journalOf(1), await journalOf(MOST_ROUNDS)];
  const [hundred, thousand] = [await timeListing(short, 100), await timeListing(short, 1000)];
  const [once, tenfold] = [await timeOpening(long, 1), await timeOpening(long, 10)];
  return [
    under('Listing 1,000 deliberations', 300, thousand.usual),
    scales('Listing 1,000 deliberations against 100', hundred.usual, thousand.usual),
    report("Listing 1,000 after the listing's cache is deleted", ms(thousand.uncached)),
    under(`Opening a ten-round deliberation (${(once.bytes / 1e6).toFixed(1)} MB)`, 300, once.took),
    scales('Opening one ten times its size', once.took, tenfold.took),
  ];
}
