import { Fault } from '../../domain/fault';
import type { Tier } from '../../engine/ports/model';
import type { CastEntry, Role } from '../../engine/roles';
import type { Run } from '../../engine/run';

export const SYNTHESIZER: Role = { id: 'synthesizer', title: 'Synthesizer', seat: 0, tier: 'strong', sees: 'research' };

// Another tier, so that by default the challenger is not the model whose work it checks.
export const CHALLENGER: Role = { id: 'challenger', title: 'Challenger', seat: 1, tier: 'middle', sees: 'research' };

export const SIMULATED = 'Simulated isolation: one conversation played both the synthesizer and the challenger.';

const CONSENT = 'isolation';

/** The two roles, on the one tier that the user has agreed may play both, if they have. */
export function rolesOf(run: Run): [Role, Role] {
  const tier = run.answers(CONSENT)?.tier as Tier | undefined;
  const cast = (role: Role): Role => (tier ? { ...role, tier, simulated: true } : role);
  return [cast(SYNTHESIZER), cast(CHALLENGER)];
}

/** When one role's model is not ready, the other may play both, but only on an explicit yes. */
export function recast(run: Run, entries: readonly CastEntry[]): Role[] {
  const own = entries.filter(({ role }) => role.id === SYNTHESIZER.id || role.id === CHALLENGER.id);
  const [unready, ready] = [own.find(({ fault }) => fault), own.find(({ fault }) => !fault)];
  if (unready?.fault && !run.answers(CONSENT)) {
    const { kind, message, remedy } = unready.fault;
    if (!ready) {
      throw new Fault(
        kind,
        `No model is ready to act as challenger, and an answer cannot approve itself. ${message}`,
        remedy,
      );
    }
    const choice = {
      value: ready.role.tier,
      label: `Yes, let ${ready.member.model} play both`,
      effect: 'The result, and any ADR made from it, is marked as simulated isolation.',
    };
    run.inquire(
      CONSENT,
      `The ${unready.role.title.toLowerCase()}'s model is not ready. ${message}`,
      'Choose another model and resume, or let one conversation play both roles.',
      [{ id: 'tier', text: 'Let one conversation play both roles?', choices: [choice], free: false }],
    );
  }
  return [...rolesOf(run), ...entries.filter((entry) => !own.includes(entry)).map(({ role }) => role)];
}
