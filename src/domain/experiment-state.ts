import type { EventOf } from './events';
import type { Experiment } from './experiment';

export function foldExperiments(
  experiments: readonly Experiment[],
  event: EventOf<'proposed' | 'approved' | 'skipped' | 'supplied'>,
): readonly Experiment[] {
  const change = (id: string | undefined, part: (before: Experiment) => Partial<Experiment>): Experiment[] =>
    experiments.map((experiment) => (experiment.id === id ? { ...experiment, ...part(experiment) } : experiment));
  switch (event.type) {
    case 'proposed':
      return [...experiments, { ...event.proposal, id: event.id, by: event.by, approvals: 0, skipped: false }];
    case 'approved':
      return change(event.id, ({ approvals }) => ({ command: event.command, approvals: approvals + 1 }));
    case 'skipped':
      return change(event.id, () => ({ skipped: true }));
    case 'supplied':
      return change(event.experiment?.id, () => ({ result: { source: event.source, experiment: event.experiment } }));
  }
}
