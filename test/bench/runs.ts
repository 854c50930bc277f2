import assert from 'node:assert/strict';
import pLimit from 'p-limit';
import { temporaryFolder } from '../../scripts/paths';
import { DiskFolder } from '../../src/adapters/disk/folder';
import { openModel } from '../../src/adapters/models';
import { DEFAULT_MODELS } from '../../src/adapters/models/catalogue';
import { History } from '../../src/adapters/storage/history';
import { Deliberation } from '../../src/app/deliberate/deliberation';
import { newId } from '../../src/app/history/stored';
import { DEFAULT_SETTINGS, type Settings } from '../../src/domain/settings';
import { Tier, type Model, type Models } from '../../src/engine/ports/model';
import { gather } from '../../src/evidence/gather';
import { startStandIn, type StandIn, type StandInOptions } from '../stand-in/server';
import { OPTIONS, QUESTION } from './workspaces';

export const SERVICE_PACE = { firstTokenMs: 1000, tokensPerSecond: 60 };

export interface Trial {
  readonly root: string;
  readonly protocol: string;
  readonly options: number;
  readonly pace?: StandInOptions;
  readonly settings?: Partial<Settings>;
  /** One call at a time, and no cache. */
  readonly baseline?: boolean;
}

export interface Run {
  readonly deliberation: Deliberation;
  readonly standIn: StandIn;
  /** The folder of its journal. */
  readonly journals: string;
  /** Frames and runs to the result, and gives the wall time. */
  finish(): Promise<number>;
}

async function claude({ url }: StandIn, baseline = false): Promise<Models> {
  const inTurn = pLimit(1);
  const open = async (tier: Tier): Promise<[Tier, Model]> => {
    const model = await openModel({ provider: 'anthropic', baseUrl: url, key: 'stand-in' }, DEFAULT_MODELS[tier]);
    const call = model.call.bind(model);
    if (baseline) {
      model.call = (request, options) =>
        inTurn(() => call({ ...request, prefix: { ...request.prefix, reused: false } }, options));
    }
    return [tier, model];
  };
  return Object.fromEntries(await Promise.all(Tier.options.map(open))) as Models;
}

/** A deliberation as the command line sets one up, through the real SDK and a journal on disk. Nothing is sent yet. */
export async function prepare(trial: Trial): Promise<Run> {
  const standIn = await startStandIn(trial.pace);
  const folder = new DiskFolder(trial.root);
  const settings = { ...DEFAULT_SETTINGS, spendCap: 1000, ...trial.settings };
  const id = newId();
  const ask = { question: QUESTION, options: OPTIONS.slice(0, trial.options), protocol: trial.protocol, setup: {} };
  const context = await gather(folder, { ...ask, settings, tokens: settings.contextTokens });
  const models = await claude(standIn, trial.baseline);
  const journals = temporaryFolder();
  const history = new History(journals);
  const journal = await history.create(id);
  const ports = { folder, journal, log: history.log(folder.uri), models: async () => models, settings: () => settings };
  const deliberation = await Deliberation.begin(ports, id, ask, context);

  async function finish(): Promise<number> {
    const began = performance.now();
    await deliberation.resume();
    const { brief, pause } = deliberation.state;
    assert.ok(brief, pause?.message);
    await deliberation.start({ ...brief, setup: { ...brief.setup, task: id } });
    const tookMs = performance.now() - began;
    await Promise.all([journal.close(), standIn.close()]);
    assert.equal(deliberation.state.stage, 'complete', deliberation.state.pause?.message);
    return tookMs;
  }
  return { deliberation, standIn, journals, finish };
}
