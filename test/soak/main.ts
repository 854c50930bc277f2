// npm run soak [-- --runs N --seed N]: deliberations under random faults and real kills. It is too slow for `npm test`.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import fc from 'fast-check';
import pLimit from 'p-limit';
import { ROOT, temporaryFolder } from '../../scripts/paths';
import { STREAM_FAULTS } from '../stand-in/faults';
import { SCENARIOS } from '../stand-in/scenarios';
import type { FaultName } from '../stand-in/server';
import { soak, type Mishaps, type Outcome } from './run';

const FAULTS: FaultName[] = [
  ...STREAM_FAULTS,
  ...(['rate-limit', 'rate-limit-with-wait', 'server-error', 'overloaded', 'schema-failed'] as const),
  ...(['empty', 'output-limit', 'invalid-json', 'wrong-tool', 'unfit'] as const),
  ...(['key', 'billing', 'model', 'window', 'refusal'] as const),
];

/** About one request in five fails, and a run is killed up to three times. */
const mishapsFor = (requests: number): fc.Arbitrary<Mishaps> =>
  fc.record({
    faults: fc.array(fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, fc.constantFrom(...FAULTS)), {
      minLength: 2 * requests,
      maxLength: 2 * requests,
    }),
    kills: fc.array(fc.record({ request: fc.nat(requests - 1), afterMs: fc.nat(60) }), { maxLength: 3 }),
  });

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { runs: { type: 'string', default: '500' }, seed: { type: 'string', default: '1' } },
  });
  const [runs, firstSeed] = [Number(values.runs), Number(values.seed)];
  if (!Number.isInteger(runs) || runs < 1 || !Number.isInteger(firstSeed)) {
    throw new Error('--runs and --seed take whole numbers.');
  }

  const folder = temporaryFolder();
  const worker = join(folder, 'worker.js');
  const define = { __dirname: JSON.stringify(join(ROOT, 'scripts')) };
  await build({
    entryPoints: [join(__dirname, 'worker.ts')],
    bundle: true,
    platform: 'node',
    minify: true,
    define,
    outfile: worker,
  });

  const started = Date.now();
  const clean = new Map<string, Outcome>();
  for (const { protocol } of SCENARIOS) {
    clean.set(protocol, await soak(worker, join(folder, protocol), protocol, { faults: [], kills: [] }));
  }

  const totals: Record<string, number> = { runs: 0, 'runs that failed': 0 };
  const add = (name: string, count: number) => (totals[name] = (totals[name] ?? 0) + count);
  const seeds = Array.from({ length: runs }, (_, index) => firstSeed + index);
  await pLimit(2).map(seeds, async (seed) => {
    const { protocol } = SCENARIOS.at(seed % SCENARIOS.length)!;
    const expected = clean.get(protocol)!;
    const [mishaps] = fc.sample(fc.noBias(mishapsFor(expected.figures.requests!)), { seed, numRuns: 1 });
    try {
      const { verdict, files, figures } = await soak(worker, join(folder, String(seed)), protocol, mishaps!);
      assert.deepEqual(verdict, expected.verdict, 'The verdict is not that of an undisturbed run.');
      assert.deepEqual(files, expected.files, 'The workspace holds other files than after an undisturbed run.');
      assert.equal(figures['finished steps'], expected.figures['finished steps'], 'The number of steps differs.');
      for (const [name, count] of Object.entries(figures)) add(name, count);
    } catch (error) {
      add('runs that failed', 1);
      console.error(`Seed ${seed}, ${protocol}:`, error);
    }
    if (add('runs', 1) % 50 === 0) console.error(`${totals.runs} of ${runs}`);
  });

  console.table({ ...totals, seconds: Math.round((Date.now() - started) / 1000) });
  if (totals['runs that failed']) process.exitCode = 1;
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
