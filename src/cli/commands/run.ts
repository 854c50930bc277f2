import { checkAsk, contextBudget, distinct, firstCall, newId } from '../../app/deliberate/ask';
import { Deliberation } from '../../app/deliberate/deliberation';
import type { Ask } from '../../domain/brief';
import { includedItems, isChosen } from '../../domain/context';
import { Fault, InputError } from '../../domain/fault';
import { gather } from '../../evidence/gather';
import { DEFAULT_PROTOCOL, PROTOCOL_CHOICES, protocolNamed } from '../../protocols';
import { dependenciesOf, historyOf } from '../dependencies';
import { oneOf, parseRun, setupFrom } from '../flags';
import { estimateLine, showContext } from '../progress';
import { Session } from '../session';
import { draftFrom, fileFrom, folderAt } from '../sources';
import { say } from '../terminal';

const PROTOCOL_NAMES = [DEFAULT_PROTOCOL, ...PROTOCOL_CHOICES.slice(1).map(({ name }) => name)] as const;

export const run = (args: string[]): Promise<number> =>
  Session.hold(args, async (session) => {
    const { question: typed, flags } = parseRun(args);
    const root = flags.workspace ?? '.';
    const folder = await folderAt(root);
    const dependencies = dependenciesOf(flags, folder, session.interrupted);
    const settings = dependencies.settings();

    const draft = flags.draft === undefined ? undefined : await draftFrom(folder, root, flags.draft);
    const named = [...(draft ? [draft.path] : []), ...(flags.file ?? [])];
    const files = await Promise.all(named.map((file) => fileFrom(folder, root, file)));
    if (!typed.trim() && files.length === 0) {
      throw new InputError('Give a question, or a --file or --draft that raises one.');
    }
    const ask: Ask = {
      question: typed || (draft?.question ?? ''),
      options: flags.option ?? draft?.options ?? [],
      protocol: oneOf('protocol', flags.protocol, PROTOCOL_NAMES),
      setup: setupFrom(flags),
      webSearch: flags['web-search'],
      settings: dependencies.ownSettings,
      draft: draft && { path: draft.path, decision: draft.decision },
    };
    checkAsk(ask, settings);
    const taken = protocolNamed(ask.protocol)
      .fields(ask.setup, settings)
      .map(({ id }) => id);
    const idle = Object.keys(ask.setup).filter((id) => !taken.includes(id));
    if (idle.length > 0) say(`The ${ask.protocol} protocol has no use for: ${idle.join(', ')}.`);

    // A model that cannot be opened pauses the run below, where what was asked is already safe in the journal.
    const models = await dependencies.models().catch((error: unknown) => {
      if (error instanceof Fault) return undefined;
      throw error;
    });
    const context = await gather(folder, {
      question: ask.question,
      options: distinct(ask.options),
      files,
      draft: draft?.path,
      settings,
      tokens: await contextBudget(models, settings),
    });
    showContext(context);
    if (!ask.question.trim() && !includedItems(context).some(isChosen)) {
      throw new InputError('None of the files that you named can be sent, so nothing raises a question. Give one.');
    }
    if (models) say(`Framing: ${estimateLine(firstCall(ask, context, models, settings).estimate)}`);

    const id = newId();
    const journal = (session.writer = await historyOf(flags).create(id));
    const deliberation = await Deliberation.begin({ ...dependencies, journal }, id, ask, context);
    session.attend(deliberation);
    say(`Deliberation ${id}`);
    if (!(await session.maySend(flags))) return;
    await deliberation.resume();
    await session.finish(deliberation, dependencies, flags);
  });
