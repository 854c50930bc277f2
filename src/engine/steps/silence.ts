import type { Fault } from '../../domain/fault';
import type { Model } from '../ports/model';
import type { RunContext } from '../run-context';

// Close to the spending cap a phase's calls go one at a time. Each would wait out a hung service in turn.

const givenUp = new WeakMap<RunContext, Map<string, Fault>>();

const serviceOf = ({ origin, id }: Model): string => origin ?? id;

/** Until the user resumes, no more calls go to this model's service. */
export function giveUpOn(runContext: RunContext, model: Model, fault: Fault): void {
  givenUp.set(runContext, (givenUp.get(runContext) ?? new Map<string, Fault>()).set(serviceOf(model), fault));
}

export function throwIfGivenUp(runContext: RunContext, model: Model): void {
  const fault = givenUp.get(runContext)?.get(serviceOf(model));
  if (fault) throw fault;
}
