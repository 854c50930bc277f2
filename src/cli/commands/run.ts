import { checkAsk, unusedSetup } from '../../app/deliberate/ask';
import { Preparation } from '../../app/deliberate/preparation';
import { beginDeliberation } from '../../app/history/stored';
import { DEFAULT_PROTOCOL, PROTOCOL_CHOICES } from '../../app/list-protocols';
import type { Ask } from '../../domain/brief';
import { maskLines } from '../../render/masks';
import { checkDecisionFlags } from '../decision';
import { dependenciesOf, historyOf } from '../dependencies';
import { checkExportFile } from '../export-file';
import { oneOf, parseWith, RUN_FLAGS, setupFrom } from '../flags';
import { estimateLine, searchProgress, showContext } from '../progress';
import { Session } from '../session';
import { askedIn, folderAt } from '../sources';
import { say } from '../terminal';

const PROTOCOL_NAMES = [DEFAULT_PROTOCOL, ...PROTOCOL_CHOICES.slice(1).map(({ name }) => name)] as const;

export const run = (args: string[]): Promise<number> =>
  Session.hold(args, async (session) => {
    const [typed, flags] = parseWith('question', args, RUN_FLAGS);
    const history = historyOf(flags);
    checkDecisionFlags(flags);
    checkExportFile(flags.export);
    const folder = await folderAt(flags.workspace ?? '.');
    const dependencies = dependenciesOf(flags, folder, session.interrupted);
    const settings = dependencies.settings();

    const { ask: asked, wanted } = await askedIn(folder, typed, flags);
    const ask: Ask = {
      ...asked,
      protocol: oneOf('protocol', flags.protocol, PROTOCOL_NAMES),
      setup: setupFrom(flags),
      webSearch: flags['web-search'],
      settings: dependencies.ownSettings,
    };
    checkAsk(ask, settings);
    const idle = unusedSetup(ask, settings);
    if (idle.length > 0) say(`The ${ask.protocol} protocol has no use for: ${idle.join(', ')}.`);

    const showProgress = searchProgress();
    const preparation: Preparation = await Preparation.open(folder, { ask, wanted }, settings, () =>
      showProgress(preparation.preview.progress),
    );
    await preparation.fitTo(() => dependencies.models(), settings);
    showContext(preparation.view.context);
    say(...maskLines(preparation.preview.masks));
    const { request, context } = await preparation.approve();
    const { firstCall } = preparation.view;
    if (firstCall) say(`Framing: ${estimateLine(firstCall.estimate)}`);

    const { deliberation, writer } = await beginDeliberation(history, dependencies, request, context);
    session.writer = writer;
    session.attend(deliberation);
    say(`Deliberation ${deliberation.state.id}`);
    if (!(await session.maySend(flags))) return;
    await deliberation.resume();
    await session.finish(deliberation, dependencies, flags);
  });
