// A review of the sample's change, before and after it has run.
import { readFileSync } from 'node:fs';
import { applyPatch } from 'diff';
import { SAMPLE_CHANGE } from '../../scripts/sample';
import { Deliberation } from '../../src/app/deliberate/deliberation';
import { Preparation } from '../../src/app/deliberate/preparation';
import { reviewRequest } from '../../src/app/review-changes/conflicts';
import { reviewOf } from '../../src/domain/jobs/review';
import type { HostMessage } from '../../src/render/messages';
import { changeOf } from '../support/changes';
import { on, type Script } from '../support/scripted';
import { onSample, snapshot, type Rig, type Scene } from './scenes';

const CODE = 'src/webhook.js';

async function prepared(script: Script[] = [], { empty = false } = {}) {
  const made = await onSample({ script });
  const before = made.folder.files.get(CODE)!;
  const after = applyPatch(before, readFileSync(SAMPLE_CHANGE, 'utf8')) as string;
  made.folder.change = async () => (empty ? [] : [changeOf(CODE, before, after), changeOf('yarn.lock', '', 'pg@8\n')]);
  const job = await reviewRequest({ kind: 'uncommitted' }, made.ports.log);
  const preparation = await Preparation.open(
    made.folder,
    { ask: {}, job, origin: 'Review against decisions' },
    made.settings,
  );
  await preparation.fitTo(() => made.ports.models(), made.settings);
  return { made, preparation };
}

async function firstScreen(options = {}): Promise<HostMessage[]> {
  const { preparation } = await prepared([], options);
  return [{ type: 'snapshot', protocols: [], status: { active: false }, live: [], asking: preparation.view }];
}

export async function reviewed(...script: Script[]): Promise<Rig> {
  const { made, preparation } = await prepared(script);
  const { request, context } = await preparation.approve();
  made.deliberation = await Deliberation.begin(made.ports, 'review', request, context);
  await made.deliberation.resume();
  return made;
}

export const REVIEW_SCENES: Record<string, Scene> = {
  'ask-change': { messages: firstScreen },
  'ask-no-change': { messages: () => firstScreen({ empty: true }) },
  'review-conflict': { messages: async () => [snapshot(await reviewed())] },
  'review-dismissing': { messages: async () => [snapshot(await reviewed())], press: ['Dismiss…'] },
  'review-dismissed': {
    async messages() {
      const made = await reviewed();
      await made.deliberation.dismissConflict(reviewOf(made.state)!.open[0].id, 'It is behind a flag, for a trial.');
      return [snapshot(made)];
    },
  },
  'review-defended': {
    messages: async () => [
      snapshot(await reviewed(on('defence', (reply) => (reply.outcome = 'there is no conflict')))),
    ],
  },
};
