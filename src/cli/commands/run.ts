import { checkAsk } from '../../app/deliberate/check-input';
import { DEFAULT_PROTOCOL } from '../../app/list-protocols';
import type { Ask } from '../../domain/deliberation/brief';
import { parseWith, RUN_FLAGS } from '../flags';
import { Session } from '../session';
import { briefChangesFrom, sayUnusedSetup } from '../session/brief';
import { checkFlags } from '../session/check-flags';
import { askedIn } from '../sources';
import { portsFrom } from '../wiring/ports';
import { openFolder } from '../wiring/storage';

export const run = (args: string[]): Promise<number> =>
  Session.run(args, async (session) => {
    const [typed, flags] = parseWith('question', args, RUN_FLAGS);
    checkFlags(flags, 'deliberation');
    const folder = await openFolder(flags.workspace);
    const ports = portsFrom(flags, folder, session.interrupted);
    const settings = ports.settings();

    const { ask: asked, wanted } = await askedIn(folder, typed, flags);
    // Framing is told of these, and the rest changes the brief that it proposes.
    const { options: _options, protocol, setup = {}, webSearch, ...changes } = briefChangesFrom(flags);
    const ask: Ask = {
      ...asked,
      protocol: protocol ?? asked.protocol ?? DEFAULT_PROTOCOL,
      setup,
      webSearch,
      settings: ports.ownSettings,
    };
    checkAsk(ask, settings);
    sayUnusedSetup(ask, settings);
    await session.prepare(ports, flags, { ask, wanted }, changes);
  });
