import { memoize } from 'es-toolkit';
import { Fault } from '../domain/fault';
import type { CastMember } from '../domain/journal/events';
import type { Settings } from '../domain/settings';
import type { Model, ModelLimits, Models } from './ports/model';
import { modelOf, speakerOf, type Role } from './roles';

/** A model's limits, or why it cannot be used. */
export async function readiness(model: Model, signal: AbortSignal): Promise<ModelLimits | Fault> {
  try {
    return await model.ready(signal);
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

export interface CastEntry {
  readonly role: Role;
  readonly member: CastMember;
  readonly fault?: Fault;
}

/** Gives each role its model, checking each model once. */
export async function assignModels(
  roles: readonly Role[],
  models: Models,
  settings: Settings,
  signal: AbortSignal,
): Promise<CastEntry[]> {
  const check = memoize((model: Model) => readiness(model, signal));
  return Promise.all(
    roles.map(async (role) => {
      const model = modelOf(models, role);
      const ready = await check(model);
      const fault = ready instanceof Fault ? ready : undefined;
      const member = {
        ...speakerOf(role),
        model: model.id,
        problem: fault?.message,
        fault: fault?.kind,
        isolated: !role.simulated,
        access: accessOf(role, settings),
      };
      return { role, member, fault };
    }),
  );
}

function accessOf({ sees }: Role, settings: Settings): string {
  if (sees === 'nothing') return 'Kept from the workspace';
  if (sees === 'web') return 'Searches the web';
  return sees === 'research' && settings.research ? 'Reads the context and researches' : 'Reads the context';
}

/** A retryable fault does not count: the first call is made anyway, so that the user sees its retries. */
export function throwIfUnready(cast: readonly CastEntry[]): void {
  const fault = cast.find((entry) => entry.fault && !entry.fault.retryable)?.fault;
  if (fault) throw fault;
}
