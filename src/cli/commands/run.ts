import { checkAsk, unusedSetup } from '../../app/deliberate/check-input';
import { Preparation } from '../../app/deliberate/preparation';
import { DEFAULT_PROTOCOL, PROTOCOL_CHOICES } from '../../app/list-protocols';
import type { Ask } from '../../domain/deliberation/brief';
import { contextLines, maskLines } from '../../render/context';
import { flagChoice, parseWith, RUN_FLAGS, setupFrom } from '../flags';
import { Session } from '../session';
import { checkFlags } from '../session/check-flags';
import { estimateLine, searchProgress } from '../session/progress';
import { askedIn } from '../sources';
import { say } from '../terminal';
import { portsFrom } from '../wiring/ports';
import { openFolder } from '../wiring/storage';

const PROTOCOL_NAMES = [DEFAULT_PROTOCOL, ...PROTOCOL_CHOICES.slice(1).map(({ name }) => name)] as const;

export const run = (args: string[]): Promise<number> =>
  Session.run(args, async (session) => {
    const [typed, flags] = parseWith('question', args, RUN_FLAGS);
    checkFlags(flags, 'deliberation');
    const folder = await openFolder(flags.workspace);
    const ports = portsFrom(flags, folder, session.interrupted);
    const settings = ports.settings();

    const { ask: asked, wanted } = await askedIn(folder, typed, flags);
    const ask: Ask = {
      ...asked,
      protocol: flagChoice('protocol', flags.protocol, PROTOCOL_NAMES),
      setup: setupFrom(flags),
      webSearch: flags['web-search'],
      settings: ports.ownSettings,
    };
    checkAsk(ask, settings);
    const idle = unusedSetup(ask, settings);
    if (idle.length > 0) say(`The ${ask.protocol} protocol has no use for: ${idle.join(', ')}.`);

    const showProgress = searchProgress();
    const preparation: Preparation = await Preparation.open(folder, { ask, wanted }, settings, () =>
      showProgress(preparation.preview.progress),
    );
    await preparation.fitTo(() => ports.models(), settings);
    say(...contextLines(preparation.view.context));
    say(...maskLines(preparation.preview.masks));
    const { request, context } = await preparation.approve();
    const { firstCall } = preparation.view;
    if (firstCall) say(`Framing: ${estimateLine(firstCall.estimate)}`);
    await session.begin(ports, flags, request, context);
  });
