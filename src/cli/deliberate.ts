import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { planAdr, writeAdr } from '../adr/writing/save';
import { gather } from '../context/gather';
import { checkAsk, contextBudget, distinct, firstCall, newId } from '../deliberation/ask';
import { Deliberation, type Ports } from '../deliberation/deliberation';
import type { Amendment, Ask } from '../engine/brief';
import { isoDate } from '../engine/dates';
import { Fault, InputError } from '../engine/fault';
import type { Folder } from '../engine/ports/folder';
import type { Models } from '../engine/ports/model';
import { ADR_KEY, foldAll } from '../engine/state';
import { History, type Writer } from '../history/history';
import { DEFAULT_PROTOCOL, PROTOCOL_CHOICES } from '../protocols';
import { connectionFrom, modelsFor } from './connection';
import { carryOn, decide, isYes } from './dialogue';
import { exitCodeFor, messageOf } from './exit';
import {
  answersFrom,
  oneOf,
  parseResume,
  parseRun,
  settingsFrom,
  setupFrom,
  type Flags,
  type ResumeFlags,
} from './flags';
import { printJson, printResult, sayWhereItStands } from './outcome';
import { estimateLine, follow, showContext } from './progress';
import { draftFrom, fileFrom, folderAt } from './sources';
import { Keyboard, say } from './terminal';

/** What one command has opened, so that however it ends, all is closed and its outcome is printed. */
interface Sitting {
  readonly keyboard: Keyboard;
  /** To add to the brief. */
  options?: readonly string[];
  interrupted?: boolean;
  writer?: Writer;
  deliberation?: Deliberation;
}

export const run = (args: string[]): Promise<number> =>
  sit(args, async (sitting) => {
    const { question: typed, flags } = parseRun(args);
    const root = flags.workspace ?? '.';
    const folder = await folderAt(root);
    const { history, ports } = worldOf(flags, folder);
    const settings = ports.settings();

    const draft = flags.draft === undefined ? undefined : await draftFrom(folder, root, flags.draft);
    const files = await Promise.all(
      [...(draft ? [draft.path] : []), ...(flags.file ?? [])].map((file) => fileFrom(folder, root, file)),
    );
    if (!typed.trim() && files.length === 0)
      throw new InputError('Give a question, or a --file or --draft that raises one.');
    const protocol = oneOf('protocol', flags.protocol, [
      DEFAULT_PROTOCOL,
      ...PROTOCOL_CHOICES.slice(1).map(({ name }) => name),
    ]);
    const given = { question: typed || (draft?.question ?? ''), options: flags.option ?? draft?.options ?? [] };
    const ask = {
      ...given,
      protocol,
      setup: setupFrom(flags),
      webSearch: flags['web-search'],
      settings: { spendCap: settings.spendCap, length: settings.length, research: settings.research },
      draft: draft && { path: draft.path, decision: draft.decision },
    };
    checkAsk(ask, settings);

    // A model that cannot be opened pauses the run below, where what was asked is already safe in the journal.
    const models = await ports
      .models()
      .catch((error: unknown) => (error instanceof Fault ? undefined : Promise.reject(error)));
    const tokens = await contextBudget(models, settings);
    const context = await gather(folder, {
      question: ask.question,
      options: distinct(ask.options),
      files,
      draft: draft?.path,
      settings,
      tokens,
    });
    showContext(context);
    if (models) say(`Framing: ${estimateLine(firstCall(ask, context, models, settings).estimate)}`);

    const id = newId();
    sitting.writer = await history.create(id);
    const deliberation = attend(
      sitting,
      await Deliberation.begin({ ...ports, journal: sitting.writer }, id, ask, context),
    );
    say(`Deliberation ${id}`);
    if (!flags.yes && !isYes(await sitting.keyboard.ask('Send this? [Y/n]'), true)) return;
    await deliberation.resume();
    await finish(sitting, deliberation, folder, flags);
  });

export const resume = (args: string[]): Promise<number> =>
  sit(args, async (sitting) => {
    const { id, flags } = parseResume(args);
    const { events, damaged, writer } = await historyOf(flags).open(id);
    sitting.writer = writer;
    if (!writer)
      throw new InputError(`Deliberation ${id} is open in another window or terminal. Close it there first.`);
    if (damaged.length > 0) say(`Damaged lines of the journal were skipped: ${damaged.join(', ')}.`);

    const {
      folder: { uri },
      ask,
    } = foldAll(events);
    const folder = await folderAt(flags.workspace ?? (uri.startsWith('file:') ? fileURLToPath(uri) : '.'));
    const deliberation = attend(
      sitting,
      await Deliberation.reopen({ ...worldOf(flags, folder, ask.settings).ports, journal: writer }, events),
    );

    const { stage, segments } = deliberation.state;
    const complete = stage === 'complete';
    // The same command may be given again after a pause, and must not pay for an amendment twice.
    const amendments = amendmentsFrom(flags, segments.length > 0).filter(
      ({ kind, text }) => !segments.some(({ amendment }) => amendment?.kind === kind && amendment.text === text),
    );
    const provider = events.findLast((event) => event.type === 'sent')?.provider;
    if (
      (!complete || amendments.length > 0) &&
      !flags.provider &&
      provider &&
      provider !== connectionFrom(flags).provider
    ) {
      throw new InputError(`This deliberation ran on ${provider}. Say with --provider where its text may go now.`);
    }
    if (flags.conclude && segments.length === 0)
      throw new InputError('The run has not begun, so there is nothing to conclude.');
    if (segments.length === 0) sitting.options = flags.option;

    if (flags.conclude) await deliberation.conclude();
    await deliberation.resume(answersFrom(flags));
    for (const amendment of amendments) {
      if (deliberation.state.stage === 'complete') await deliberation.amend(amendment);
      else say(`There is no result yet, so this was not added: ${amendment.text}`);
    }
    await finish(sitting, deliberation, folder, flags);
  });

function amendmentsFrom({ option = [], 'follow-up': followUp, constraint }: ResumeFlags, begun: boolean): Amendment[] {
  return [
    ...(begun ? option : []).map((text): Amendment => ({ kind: 'option', text })),
    ...(constraint === undefined ? [] : [{ kind: 'constraint' as const, text: constraint }]),
    ...(followUp === undefined ? [] : [{ kind: 'follow-up' as const, text: followUp }]),
  ];
}

const historyOf = (flags: Flags): History => new History(flags.history ?? join(homedir(), '.deliberate', 'history'));

function worldOf(
  flags: Flags,
  folder: Folder,
  begunWith?: Ask['settings'],
): { history: History; ports: Omit<Ports, 'journal'> } {
  const history = historyOf(flags);
  const settings = settingsFrom(flags, begunWith);
  const connection = connectionFrom(flags);
  adrStyleOf(flags);
  let models: Promise<Models> | undefined;
  return {
    history,
    ports: {
      folder,
      log: history.log(folder.uri),
      settings: () => settings,
      models: () => (models ??= modelsFor(connection, flags.model)),
    },
  };
}

const adrStyleOf = (flags: Flags): 'nygard' | 'madr' => oneOf('adr-style', flags['adr-style'], ['nygard', 'madr']);

function attend(sitting: Sitting, deliberation: Deliberation): Deliberation {
  sitting.deliberation = deliberation;
  follow(deliberation);
  // A signal that came between two runs must stop the next.
  deliberation.listen({ active: (active) => void (active && sitting.interrupted && deliberation.stop()) });
  return deliberation;
}

async function finish(sitting: Sitting, deliberation: Deliberation, folder: Folder, flags: Flags): Promise<void> {
  const keyboard = flags.yes ? undefined : sitting.keyboard;
  await carryOn(deliberation, keyboard, sitting.options);
  const { stage, verdict, decision } = deliberation.state;
  if (stage !== 'complete' || !verdict) return;
  if (!flags.json) printResult(deliberation.state);

  const wanted = keyboard && !decision && (await decide(deliberation, verdict, keyboard));
  if ((!flags['save-adr'] && !wanted) || deliberation.state.files[ADR_KEY]) return;
  const plan = await planAdr(folder, deliberation.state, {
    date: isoDate(Date.now()),
    style: adrStyleOf(flags),
    status: 'proposed',
  });
  await deliberation.saveAdr(plan.path, plan.text, () => writeAdr(folder, plan));
}

async function sit(args: readonly string[], command: (sitting: Sitting) => Promise<void>): Promise<number> {
  const sitting: Sitting = { keyboard: new Keyboard() };
  const interrupt = (): void => {
    sitting.interrupted = true;
    sitting.keyboard.close();
    void sitting.deliberation?.stop();
  };
  // Only once: a second signal ends the process, and the journal survives that too.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, interrupt);
  const json = args.includes('--json');
  try {
    await command(sitting);
    const state = sitting.deliberation?.state;
    if (state) sayWhereItStands(state);
    if (json) printJson(state);
    return state?.stage === 'complete' ? 0 : 1;
  } catch (error) {
    say(messageOf(error));
    if (json) printJson(sitting.deliberation?.state, messageOf(error));
    return exitCodeFor(error);
  } finally {
    sitting.keyboard.close();
    await sitting.writer?.close();
  }
}
