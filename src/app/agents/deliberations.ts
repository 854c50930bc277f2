import { InputError } from '../../domain/fault';
import type { HistoryStore } from '../../engine/ports/journal';
import { Gate } from '../../privacy/gate';
import { deliberationForAgent, deliberationsForAgent } from '../../render/agents';
import { listDeliberations, type ListedDeliberation } from '../history/list';
import { checkStored, readState } from '../history/stored';
import type { AgentWorkspace } from './workspace';

/** Lets coding agents read a deliberation, or stops that. */
export async function share(history: HistoryStore, id: string, isShared: boolean): Promise<void> {
  await checkStored(history, id);
  if (!isShared) await history.shares.remove(id);
  else if (!(await history.shares.get(id))) await history.shares.set(id, {});
}

/** The workspace's deliberations that an agent asked for or that the user has shared, the latest first. */
export async function sharedWithAgents({ history, folders }: AgentWorkspace): Promise<ListedDeliberation[]> {
  const shared: ListedDeliberation[] = [];
  for (const listed of await listDeliberations(history, { folderUris: folders.map(({ uri }) => uri) })) {
    if (listed.folder.uri && !listed.problem && (await history.shares.get(listed.id))) shared.push(listed);
  }
  return shared;
}

/** One deliberation, or without an id the list of those that may be read. */
export async function readDeliberation(workspace: AgentWorkspace, id?: string): Promise<string> {
  const shared = await sharedWithAgents(workspace);
  if (!id) return throughGates(workspace, deliberationsForAgent(shared));
  const listed = shared.find((candidate) => candidate.id === id);
  if (!listed) {
    throw new InputError(
      'No deliberation of this workspace with that id is shared with agents. The user can share one with "Deliberate: Share with Coding Agents" or "deliberate share ID".',
    );
  }
  const state = await readState(workspace.history, id, workspace.folderAt);
  return throughGates(workspace, deliberationForAgent(state, listed.status));
}

/** A file may have been made private since the deliberation ran. */
async function throughGates({ folders }: AgentWorkspace, text: string): Promise<string> {
  let passed = text;
  for (const folder of folders) passed = await new Gate(folder).output(passed);
  return passed;
}
