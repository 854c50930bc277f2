import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { SAMPLE } from '../../scripts/paths';
import { openModel } from '../../src/adapters/models';
import { DEFAULT_MODELS } from '../../src/adapters/models/catalogue';
import type { Timeouts } from '../../src/adapters/models/watchdog';
import { Deliberation } from '../../src/app/deliberate/deliberation';
import type { Ports } from '../../src/app/deliberate/ports';
import type { Ask } from '../../src/domain/deliberation/brief';
import type { DocumentRequest } from '../../src/domain/jobs/agenda';
import { DEFAULT_SETTINGS, type Settings } from '../../src/domain/settings';
import type { Models, Tier } from '../../src/engine/ports/model';
import { gather } from '../../src/evidence/gather';
import { memoryFolder } from '../support/memory-folder';
import type { Recorded } from './recorded';

const question = 'Should the delivery queue stay in Postgres?';
const options = ['Keep the queue in Postgres', 'Move deliveries to Amazon SQS'];
const document = { question: '', options: [], setup: {}, document: 'docs/specs/replay.md' };

type Scenario = Ask & Partial<DocumentRequest>;

/** Every protocol and job, on the sample workspace, set up to pass through all of its phases. */
export const SCENARIOS: readonly Scenario[] = [
  { protocol: 'court', question, options, setup: {} },
  { protocol: 'advocates', question, options, setup: {} },
  { protocol: 'debate', question, options: [], setup: { deep: 'true' } },
  { protocol: 'challenge', question, options: options.slice(0, 1), setup: { task: 'queue' } },
  { protocol: 'open-questions', job: 'open-questions', ...document },
  { protocol: 'review', job: 'review-document', ...document },
];

export const SAMPLE_FILES: Readonly<Record<string, string>> = Object.fromEntries(
  readdirSync(SAMPLE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [relative(SAMPLE, path).replaceAll(sep, '/'), readFileSync(path, 'utf8')]),
);

/** Claude through the real SDK, at a stand-in. */
export async function claudeAt(
  baseUrl: string,
  timeouts: Partial<Timeouts> = {},
  ids: Record<Tier, string> = DEFAULT_MODELS,
): Promise<Models> {
  const open = (id: string) => openModel({ provider: 'anthropic', baseUrl, key: 'dummy' }, id, timeouts);
  return { strong: await open(ids.strong), middle: await open(ids.middle), fast: await open(ids.fast) };
}

/** Ports that keep nothing and never wait, but for those given. */
export function portsWith(ports: Pick<Ports, 'models'> & Partial<Ports>, settings: Partial<Settings> = {}): Ports {
  return {
    folder: memoryFolder(SAMPLE_FILES),
    journal: { append: async () => {} },
    log: { entries: async () => [], record: async () => {} },
    settings: () => ({ ...DEFAULT_SETTINGS, ...settings }),
    sleep: async () => {},
    ...ports,
  };
}

export async function begin(ports: Ports, ask: Scenario, added: string[] = [], id = 'scripted'): Promise<Deliberation> {
  const files = [ask.document ?? 'src/dispatcher.js', ...added].map((path) => ({ path }));
  const wanted = { question: ask.question, options: ask.options, files, tokens: ports.settings().contextTokens };
  return Deliberation.begin(ports, id, ask, await gather(ports.folder, wanted));
}

/** Takes the defaults until there is a result or a pause. */
export async function runToResult(deliberation: Deliberation): Promise<void> {
  await deliberation.resume();
  const { stage, brief } = deliberation.state;
  if (stage === 'brief' && brief) await deliberation.start(brief);
}

/** Tells steps apart, whichever model is asked and however many turns a step takes. */
export const stepOf = ({ tool, prompt }: Recorded): string => `${tool}\n${prompt}`;

/** Whether the stand-in gave the step its reply, whole and sound. */
export const isReply = ({ fault, abandoned, answer, tool }: Recorded): boolean =>
  !fault && !abandoned && answer?.name === tool;
