import { gather } from '../context/gather';
import { checkAsk, contextBudget, distinct, firstCall, newId } from '../deliberation/ask';
import { Deliberation } from '../deliberation/deliberation';
import type { Ask } from '../engine/brief';
import { isChosen } from '../engine/context';
import { Fault, InputError } from '../engine/fault';
import { includedItems } from '../engine/prefix';
import { DEFAULT_PROTOCOL, PROTOCOL_CHOICES, protocolNamed } from '../protocols';
import { oneOf, parseRun, setupFrom } from './flags';
import { estimateLine, showContext } from './progress';
import { Sitting } from './sitting';
import { draftFrom, fileFrom, folderAt } from './sources';
import { say } from './terminal';
import { historyOf, worldOf } from './world';

const PROTOCOL_NAMES = [DEFAULT_PROTOCOL, ...PROTOCOL_CHOICES.slice(1).map(({ name }) => name)] as const;

export const run = (args: string[]): Promise<number> =>
  Sitting.hold(args, async (sitting) => {
    const { question: typed, flags } = parseRun(args);
    const root = flags.workspace ?? '.';
    const folder = await folderAt(root);
    const world = worldOf(flags, folder, sitting.interrupted);
    const settings = world.settings();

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
      settings: world.ownSettings,
      draft: draft && { path: draft.path, decision: draft.decision },
    };
    checkAsk(ask, settings);
    const taken = protocolNamed(ask.protocol)
      .fields(ask.setup, settings)
      .map(({ id }) => id);
    const idle = Object.keys(ask.setup).filter((id) => !taken.includes(id));
    if (idle.length > 0) say(`The ${ask.protocol} protocol has no use for: ${idle.join(', ')}.`);

    // A model that cannot be opened pauses the run below, where what was asked is already safe in the journal.
    const models = await world.models().catch((error: unknown) => {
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
    const journal = (sitting.writer = await historyOf(flags).create(id));
    const deliberation = await Deliberation.begin({ ...world, journal }, id, ask, context);
    sitting.attend(deliberation);
    say(`Deliberation ${id}`);
    if (!(await sitting.maySend(flags))) return;
    await deliberation.resume();
    await sitting.finish(deliberation, world, flags);
  });
