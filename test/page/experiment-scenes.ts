import type { HostMessage } from '../../src/render/messages';
import { on } from '../support/scripted';
import { finished, snapshot, type Rig, type Scene } from './scenes';

const OUTPUT = [
  '25 scans a second: longest wait 1 s',
  '180 scans a second: longest wait 1561 s',
  '540 scans a second: longest wait 5881 s',
];
const ENDING = { cause: 'exited', code: 0, ms: 400 } as const;

async function ran(): Promise<Rig> {
  const made = await finished();
  made.ports.shell = () => ({ run: async (_, { onOutput }) => (onOutput(OUTPUT.join('\n')), ENDING) });
  await made.deliberation.experiments.run('E1', made.state.experiments[0]!.command, 0);
  return made;
}

const withTrial = (made: Rig, change = {}): HostMessage[] => [
  snapshot(made),
  { type: 'trial', trial: { ...made.deliberation.experiments.trial!, ...change } },
];

export const EXPERIMENT_SCENES: Record<string, Scene> = {
  'experiment-asked': {
    async messages() {
      const { experiments } = (await finished()).state;
      return [snapshot(await finished({ script: on('questions', (reply) => (reply.experiments = experiments)) }))];
    },
  },
  'experiment-running': { messages: async () => withTrial(await ran(), { ending: undefined, output: OUTPUT[0] }) },
  'experiment-output': { messages: async () => withTrial(await ran()) },
  'experiment-weighed': {
    async messages() {
      const made = await ran();
      await made.deliberation.experiments.record('E1', OUTPUT.join('\n'));
      await made.deliberation.weighEvidence();
      return [snapshot(made)];
    },
  },
};
