// What the host would send at each point of a deliberation, made by running the real engine on the sample.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { SAMPLE } from '../../scripts/paths';
import type { Deliberation } from '../../src/app/deliberate/deliberation';
import { firstCall } from '../../src/app/deliberate/first-call';
import { choose } from '../../src/app/document/settle-items';
import { adrPlanFor } from '../../src/app/save-adr/plan';
import type { Brief } from '../../src/domain/deliberation/brief';
import { agendaOf } from '../../src/domain/journal/state';
import { gather } from '../../src/evidence/gather';
import { PROTOCOL_CHOICES } from '../../src/protocols';
import type { HostMessage, PanelStatus } from '../../src/render/messages';
import { answer } from '../stand-in/replies/answer';
import { rig } from '../support/rig';
import { callOf, on, permanentFault, type Script } from '../support/scripted';
import { until } from '../support/until';

export type Rig = Awaited<ReturnType<typeof rig>>;
type Options = NonNullable<Parameters<typeof rig>[0]>;

export const DRAFT = 'docs/adr/0004-choose-a-queue-for-webhook-deliveries.md';
export const SPEC = 'docs/specs/replay.md';
export const OPTIONS = [
  'Keep the queue in Postgres',
  'Move deliveries to Amazon SQS',
  'Redis streams',
  'A hosted webhook service',
  'Kafka',
  'RabbitMQ',
  'NATS JetStream',
  'Temporal',
];

const FILES = Object.fromEntries(
  readdirSync(SAMPLE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [relative(SAMPLE, path).replaceAll(sep, '/'), readFileSync(path, 'utf8')]),
);

/** The stand-in's readable replies, without its server. Later scripts may change them in place. */
const readable: Script = ({ prefix, prompt, exchanges, reply: tool, mayResearch }, reply) => {
  const { name, input } = answer(
    {
      tool: tool.name,
      schema: tool.schema,
      system: `${prefix.rules}\n${prefix.context}`,
      prompt,
      results: exchanges.flatMap(({ results }) => results.map(({ text }) => text)),
      followUp: exchanges.length > 0,
      researchTools: prefix.researchTools,
      otherReplyTools: [],
    },
    { research: mayResearch },
  );
  return name === tool.name ? void Object.assign(reply, input) : callOf(name, input);
};

export async function onSample({ script = [], ask, files, settings }: Options = {}): Promise<Rig> {
  const made = await rig({
    files: { ...FILES, '.env': 'PORT=3000\n', ...files },
    ask: { question: 'Should the delivery queue stay in Postgres?', options: OPTIONS.slice(0, 2), ...ask },
    settings,
    script: [readable, script].flat(),
  });
  for (const model of Object.values(made.models)) model.price = 4e-6;
  return made;
}

export async function framed(options?: Options): Promise<Rig> {
  const made = await onSample(options);
  await made.deliberation.resume();
  return made;
}

/** Runs to the end. With a task id, no protocol has to stop and ask for one. */
async function carry(made: Rig): Promise<Rig> {
  await made.deliberation.resume();
  return made.run({ setup: { ...made.state.brief?.setup, task: 'queue' } });
}

export const finished = async (options?: Options): Promise<Rig> => carry(await onSample(options));

/** A run whose calls for one kind of reply never come back. */
export async function heldAt(kind: string, options: Options = {}): Promise<Rig> {
  const hold: Script = (request) => (request.kind === kind ? new Promise(() => {}) : undefined);
  const made = await onSample({ ...options, script: [options.script ?? [], hold].flat() });
  void carry(made);
  await until(kind, () => made.asked(kind).length >= Math.max(made.deliberation.live.length, 1), 10_000);
  return made;
}

export function snapshot(
  { deliberation }: { deliberation: Pick<Deliberation, 'state' | 'live' | 'active'> },
  status: Partial<PanelStatus> = {},
): HostMessage {
  const { state, live, active } = deliberation;
  return { type: 'snapshot', protocols: PROTOCOL_CHOICES, status: { active, ...status }, state, live };
}

/** What was journalled while `change` ran. */
export async function delta({ journal }: Rig, change: () => Promise<unknown>): Promise<HostMessage> {
  const known = journal.length;
  await change();
  return { type: 'delta', events: journal.slice(known), live: [] };
}

export async function asking({ state: { ask, job }, folder, models, settings }: Rig): Promise<HostMessage> {
  const { question, options, protocol } = ask;
  const document = job?.request.document;
  const files = [{ path: '.env' }, { path: document ?? 'deploy/production.yml' }];
  const selection = document ? undefined : { path: 'src/dispatcher.js', from: 8, to: 27 };
  const context = await gather(folder, { question, files, selection, tokens: settings.contextTokens });
  return {
    type: 'snapshot',
    protocols: PROTOCOL_CHOICES,
    status: { active: false },
    live: [],
    asking: {
      form: { question, options, protocol },
      job: job && { title: 'Review', path: document, action: 'Read the document' },
      context,
      gathering: false,
      tokenBudget: settings.contextTokens,
      research: settings.research && !document,
      firstCall: firstCall(job?.request ?? ask, context, { models, settings }),
    },
  };
}

export async function brief(made: Rig, edit: Partial<Brief> = {}): Promise<HostMessage[]> {
  await made.deliberation.revise({ ...made.state.brief!, ...edit });
  return [snapshot(made), { type: 'plan', plan: await made.deliberation.plan(made.state.brief!) }];
}

export async function adr({ folder, state }: Rig, status: 'proposed' | 'accepted' = 'proposed'): Promise<HostMessage> {
  return {
    type: 'adr',
    preview: await adrPlanFor(folder, { state, events: [] }, { date: '2026-12-25', style: 'nygard', status }),
  };
}

export async function wordingAdr(made: Rig): Promise<HostMessage> {
  const { preview } = (await adr(made)) as Extract<HostMessage, { type: 'adr' }>;
  return { type: 'adr', preview: { ...preview!, wording: 'pending' } };
}

const WORDS =
  'The dispatcher holds one connection for as long as the slowest shop in its batch takes to answer. ' +
  'That, and not the table, is what fell behind in November.\n\nA scan and its delivery still commit together, ';

export function streaming(made: Rig, words = WORDS): HostMessage {
  return { type: 'delta', events: [], live: made.deliberation.live.map((live) => ({ ...live, text: words })) };
}

/** Fails every call for one kind of reply but the first. */
export function failing(kind: string, fault = permanentFault('key')): Script {
  let calls = 0;
  return (request) => {
    if (request.kind === kind && calls++ > 0) throw fault;
  };
}

/** The two readings of the judge differ. */
function wavering(): Script {
  let readings = 0;
  return ({ kind }, reply) => {
    if (kind === 'judgment') reply.option = readings++ % 2 ? 'A' : 'B';
  };
}

/** The winner gives up part of its design under questioning, and takes over a part of its rival's. */
const amending: Script = ({ kind, prompt }, reply) => {
  const change = 'The second worker pool was dropped, since it would share the same connections.';
  if (kind === 'answers' && prompt.includes(`You are the advocate for "${OPTIONS[0]}"`)) {
    Object.assign(reply, { withdraws: ['A3'], amendments: [change] });
  }
  if (kind !== 'judgment') return;
  reply.options.A.amended = [{ name: 'Keep the queue in Postgres, with one pool', change }];
  reply.borrowed = [{ from: 'B', text: 'A dead-letter table, so that a failing shop cannot block the rest.' }];
  reply.steps[0].files = ['src/dispatcher.js', 'db/migrations/0007-dead-letters.sql'];
  reply.sideFindings = [{ text: 'A failed request is retried without any delay.', quotes: [] }];
};

export const needingUser: Script = ({ kind }, reply) => {
  if (kind !== 'recheck') return;
  const options = [
    { label: 'Pause the shop', effect: 'Its webhooks wait, and no other shop does.' },
    { label: 'Drop its webhooks', effect: 'Simplest, but the shop loses events.' },
  ];
  const questions = [{ question: 'What should happen to a shop that never answers?', options }];
  Object.assign(reply, { ending: 'needs user', questions });
};

export const REVIEW = { job: 'review-document', document: SPEC };

async function agenda(): Promise<Rig> {
  const made = await finished({ ask: REVIEW });
  const { id } = agendaOf(made.state)!.items.at(-1)!;
  await choose(made.deliberation, id);
  await made.deliberation.settle(id, { comment: 'Ask support first.' });
  return made;
}

export interface Scene {
  messages(): Promise<HostMessage[]>;
  /** Buttons to press once it is drawn. */
  press?: (string | RegExp)[];
}

const still = (make: () => Promise<Rig>, ...press: (string | RegExp)[]): Scene => ({
  messages: async () => [snapshot(await make())],
  press,
});
const running = (kind: string, options?: Options, ...press: string[]): Scene => ({
  messages: () => heldAt(kind, options).then((made) => [snapshot(made), streaming(made)]),
  press,
});
const five = { ask: { options: OPTIONS.slice(0, 5) } };
const under = (protocol: string): Options => ({ ask: { protocol } });

export const SCENES: Record<string, Scene> = {
  ask: {
    messages: async () => [await asking(await onSample({ ask: { options: [] } }))],
    press: ['Paste a source'],
  },
  'ask-document': { messages: async () => [await asking(await onSample({ ask: REVIEW }))] },
  framing: running('framing'),
  brief: { messages: async () => brief(await framed()) },
  'brief-easy': {
    async messages() {
      const made = await framed({ script: on('framing', (reply) => (reply.obviousWinner = true)) });
      return brief(made, { struck: ['Finding 2'], facts: ['The database moves to a larger machine in March.'] });
    },
    press: [/^What was read/],
  },
  'brief-obstacle': { messages: async () => brief(await framed(five), { protocol: 'advocates' }) },
  'brief-debate': { messages: async () => brief(await framed({ ask: { protocol: 'debate', options: [] } })) },
  'rounds-two': running('argument', {}, 'Read in full', 'Add a fact or question'),
  'rounds-five': running('leaning', five),
  'rounds-debate': running('critique', under('debate')),
  'rounds-challenge': running('recheck', under('challenge')),
  'paused-fault': still(() => finished({ script: failing('argument') })),
  'paused-question': still(() => finished({ ...under('challenge'), script: needingUser })),
  'paused-cap': still(() => finished({ settings: { spendCap: 0.2 } })),
  'no-judgment': still(() => finished({ script: wavering() })),
  'synthesis-court': still(finished),
  'synthesis-changed': still(() => finished({ script: amending }), /^Investigation/, 'Questions'),
  'synthesis-quick': still(async () => (await framed()).run({ quick: true })),
  'synthesis-five': still(() => finished(five), 'Take another option'),

  'synthesis-debate': still(() => finished(under('debate'))),
  'synthesis-challenge': still(() => finished(under('challenge'))),
  'synthesis-amended': still(async () => {
    const made = await finished(under('advocates'));
    await made.deliberation.amend({ kind: 'constraint', text: 'The team is two people.' });
    await made.deliberation.amend({ kind: 'follow-up', text: 'What would it take for SQS to win?' });
    await made.deliberation.decide({ kind: 'direction', text: 'Split the batch first', reason: 'It is a day’s work.' });
    await made.deliberation.amend({ kind: 'what-if', text: 'What if we already ran SQS?' });
    return made;
  }),
  'adr-wording': {
    async messages() {
      const made = await finished();
      return [snapshot(made), await wordingAdr(made)];
    },
  },
  'adr-draft': {
    async messages() {
      const made = await finished({ ask: { draft: { path: DRAFT, decision: '' } } });
      await made.deliberation.decide({ kind: 'recommendation' });
      return [snapshot(made), await adr(made)];
    },
  },
  agenda: still(agenda),
  'agenda-item': still(agenda, 'Go through them'),
  'agenda-edit': still(agenda, 'Go through them', 'Next', 'Next'),
};

/** What the page is sent after a change that reaches the decision log. */
export async function logged(
  made: Parameters<typeof delta>[0],
  change: () => Promise<unknown>,
): Promise<HostMessage[]> {
  return [await delta(made, change), { type: 'logged', logged: made.state.logged }];
}
