import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { PROTOCOL_CHOICES } from '../../src/protocols';
import type { Recorded } from '../stand-in/server';
import { grouped, report, sum, type Row } from './measure';
import { prepare, SERVICE_PACE, type Run, type Trial } from './runs';
import { fullWorkspace } from './workspaces';

/** Runs that begin together would all want the processor at the same moments. */
const STAGGER_MS = 1300;

/** Advocates takes at most three options. */
const trialsIn = (root: string): Trial[] =>
  PROTOCOL_CHOICES.flatMap(({ name }) =>
    (name === 'advocates' ? [3] : [3, 8]).map((options) => ({ root, protocol: name, options })),
  );

/**
 * By the stand-in's clock. Phases come from the journal and not from which calls overlapped, so speakers that wait for
 * each other lengthen the run and not the path.
 */
function criticalPath({ deliberation, standIn }: Run): number {
  const sent = deliberation.events.filter((event) => event.type === 'sent');
  // The judge's questions and the answers to them share a title, and differ in their kind of reply.
  const phaseOf = ({ prompt, tool }: Recorded): string => {
    const step = sent.find((event) => event.prompt === prompt);
    assert.ok(step, 'A request is not in the journal.');
    return `${step.key.replace(/\/[^/]*$/, '')} ${tool}`;
  };
  const lengthOf = (phase: Recorded[]): number => {
    // A speaker who looks something up makes a second call, which cannot begin before the first has ended.
    const speakers = grouped(phase, ({ prompt }) => prompt);
    const slowest = Math.max(...speakers.map((calls) => sum(calls.map((call) => call.endedAt! - call.receivedAt))));
    // The pre-warm: the first call goes ahead until its first token, after which the others can read the cache.
    const leader = phase.find(({ usage }) => usage!.cacheWrite > 0 && usage!.cacheRead === 0);
    const waited = leader && speakers.some(([first]) => first.receivedAt >= leader.begunAt!);
    return slowest + (waited ? leader.begunAt! - leader.receivedAt : 0);
  };
  return sum(grouped(standIn.requests, phaseOf).map(lengthOf));
}

/** These runs spend their time waiting, so all go at once, each against a stand-in of its own. */
async function together(trials: Trial[]): Promise<(Run & { wall: number; usd: number })[]> {
  const runs: Run[] = [];
  for (const trial of trials) runs.push(await prepare({ ...trial, pace: SERVICE_PACE }));
  return Promise.all(
    runs.map(async (run, index) => {
      await pause(index * STAGGER_MS);
      const wall = await run.finish();
      return { ...run, wall, usd: run.deliberation.state.meter.usd };
    }),
  );
}

/**
 * Whole runs over a full context, with 3 and 8 options. The critical path is the slowest speaker of each phase, summed,
 * by the stand-in's clock. Lookups count, and so does the wait for one speaker to warm the cache. That speaker does not
 * wait, so a ratio can fall under 1. The baseline is the same run with one call at a time and no cache.
 */
export async function protocols(): Promise<Row[]> {
  const trials = trialsIn(fullWorkspace());
  const names = trials.map(({ protocol, options }) => `${protocol}, ${options} options`);
  const runs = await together(trials);
  const baselines = await together(trials.map((trial) => ({ ...trial, baseline: true })));
  return [
    ...runs.map((run, index) => {
      const ratio = run.wall / criticalPath(run);
      return {
        measure: `Wall time over critical path: ${names[index]}`,
        target: 'at most 1.05',
        figure: `${ratio.toFixed(3)} (${(run.wall / 1000).toFixed(0)} s, ${run.standIn.requests.length} calls)`,
        holds: ratio <= 1.05,
      };
    }),
    ...runs.map((run, index) => {
      const times = (what: 'wall' | 'usd'): string => (baselines[index][what] / run[what]).toFixed(1);
      const figure = `time ${times('wall')}, cost ${times('usd')} (over $${run.usd.toFixed(2)})`;
      return report(`Baseline over that run: ${names[index]}`, figure);
    }),
  ];
}

/** The most calls on any one model that carried the context and did not read it from the cache. */
function fullPriceCalls({ deliberation, standIn }: Run): number {
  const { items } = deliberation.state.context;
  const contextTokens = sum(items.map(({ tokens, included }) => (included ? tokens : 0)));
  const carrying = standIn.requests.filter(({ system }) => system.includes(items[0].text));
  assert.ok(carrying.length > 0, 'No call carried the context.');
  // The stand-in counts tokens in its own way, so half is the line between a hit and a miss.
  const missed = carrying.filter(({ usage }) => usage!.cacheRead < contextTokens / 2);
  return Math.max(0, ...grouped(missed, ({ model }) => model).map((calls) => calls.length));
}

/** The worst over all protocols, with and without ten minutes before each phase. */
export async function cache(): Promise<Row[]> {
  const trials = trialsIn(fullWorkspace());
  const rows: Row[] = [];
  for (const minutes of [0, 10]) {
    const counts = await Promise.all(
      trials.map(async (trial) => {
        const run = await prepare({ ...trial, pace: { firstTokenMs: SERVICE_PACE.firstTokenMs } });
        run.deliberation.listen({ event: ({ type }) => type === 'phase' && run.standIn.advance(minutes * 60_000) });
        await run.finish();
        return fullPriceCalls(run);
      }),
    );
    const most = Math.max(...counts);
    rows.push({
      measure: `Calls at full price for the context, per model${minutes ? ', with ten minutes before each phase' : ''}`,
      target: 'at most 2',
      figure: String(most),
      holds: most <= 2,
    });
  }
  return rows;
}
