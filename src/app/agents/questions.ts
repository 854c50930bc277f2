import { isEqual } from 'es-toolkit';
import pLimit from 'p-limit';
import type { Ask } from '../../domain/deliberation/brief';
import { InputError } from '../../domain/fault';
import type { State } from '../../domain/journal/state';
import { EventLog } from '../../engine/event-log';
import type { Folder } from '../../engine/ports/folder';
import type { Shares } from '../../engine/ports/journal';
import { Gate } from '../../privacy/gate';
import { DEFAULT_PROTOCOL } from '../../protocols';
import { oneLine, withoutDirectionControls } from '../../util/text';
import { admittedAsk, checkAsk } from '../deliberate/check-input';
import { firstContext } from '../deliberate/first-call';
import type { StartRequest } from '../deliberate/preparation';
import { newId } from '../history/stored';
import { sharedWithAgents } from './deliberations';
import type { AgentWorkspace } from './workspace';

/** An agent in a loop must not bury the history. */
const MOST_WAITING = 10;

interface AgentQuestion {
  readonly question: string;
  readonly options?: readonly string[];
  readonly files?: readonly string[];
}

const inTurn = pLimit(1);

/**
 * Puts a question into the history for a person to start, and gives its id. Nothing is sent. Asking the same again
 * gives the same id. Calls take turns, so that this and the limit hold for calls that arrive together.
 */
export function putQuestion(workspace: AgentWorkspace, question: AgentQuestion): Promise<string> {
  return inTurn(put, workspace, question);
}

async function put(workspace: AgentWorkspace, { question, options = [], files = [] }: AgentQuestion): Promise<string> {
  const { history } = workspace;
  const { shares } = history;
  const { folder, paths } = await locateFiles(workspace, files);
  const settings = workspace.settings(folder);
  const typed: Ask = {
    question: withoutDirectionControls(question),
    options: options.map(oneLine),
    protocol: DEFAULT_PROTOCOL,
    setup: {},
  };
  checkAsk(typed, settings);
  // The editor gathers afresh, but the terminal starts from what the journal holds.
  const context = await firstContext(folder, typed, { files: paths.map((path) => ({ path })) }, settings);
  const ask = admittedAsk(typed, context, settings);

  const waiting = (await sharedWithAgents(workspace)).filter(({ stage }) => stage === 'asked');
  for (const { id } of waiting) {
    const earlier = (await history.read(id)).events.find((event) => event.type === 'asked')?.ask;
    const before = [earlier?.question, earlier?.options, (await shares.get(id))?.asked?.files];
    if (isEqual(before, [ask.question, ask.options, paths])) return id;
  }
  if (waiting.length >= MOST_WAITING) {
    throw new InputError(`${MOST_WAITING} questions are already waiting. Ask the user to start or delete some.`);
  }

  const id = newId();
  await shares.set(id, { asked: { files: paths } });
  const journal = await history.create(id);
  await EventLog.begin(journal, id, folder, { type: 'asked', ask, context }).finally(() => journal.close());
  return id;
}

/** One refusal for a file that is missing, private or outside, so that it tells nothing about the file. */
async function locateFiles(
  workspace: AgentWorkspace,
  files: readonly string[],
): Promise<{ folder: Folder; paths: string[] }> {
  const places = await Promise.all(files.map((file) => workspace.locate(file)));
  const folder = places[0]?.folder ?? workspace.folders[0];
  const gate = new Gate(folder);
  const paths = new Set<string>();
  for (const [index, place] of places.entries()) {
    if (place?.folder.uri !== folder.uri || 'refused' in (await gate.read(place.path))) {
      const file = oneLine(files[index] ?? '');
      throw new InputError(`${file} is no text file of ${folder.name} that may be sent. Leave it out and ask again.`);
    }
    paths.add(place.path);
  }
  return { folder, paths: [...paths] };
}

/** The first screen of a question that an agent put and nobody has started. Undefined for any other deliberation. */
export async function waitingQuestion(shares: Shares, { id, stage, ask }: State): Promise<StartRequest | undefined> {
  const asked = stage === 'asked' ? (await shares.get(id))?.asked : undefined;
  return (
    asked && {
      ask,
      wanted: { files: asked.files.map((path) => ({ path })) },
      origin: 'A coding agent asks this. It will be able to read the verdict, your decision and the steps.',
    }
  );
}
