import { withHiddenShown, type Proposal } from '../domain/deliberation/experiment';
import { sameName } from '../util/text';
import type { EventLog } from './event-log';

/** Journals proposed experiments, and gives their ids. A question that was proposed before keeps its experiment. */
export async function propose(eventLog: EventLog, by: string, proposals: readonly Proposal[]): Promise<string[]> {
  const ids: string[] = [];
  for (const proposal of proposals.filter(({ question, command }) => question.trim() && command.trim())) {
    const { experiments } = eventLog.state;
    const known = experiments.find(({ question }) => sameName(question, proposal.question));
    const id = known?.id ?? `E${experiments.length + 1}`;
    const command = withHiddenShown(proposal.command).trim();
    if (!known) await eventLog.append({ type: 'proposed', id, by, proposal: { ...proposal, command } });
    ids.push(id);
  }
  return ids;
}
