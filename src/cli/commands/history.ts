import { share } from '../../app/agents/deliberations';
import { correctDecision, listDecisions } from '../../app/decide/log';
import { listDeliberations, type ListedDeliberation } from '../../app/history/list';
import { deleteDeliberation, readState } from '../../app/history/stored';
import { choiceIn, type ListedDecision } from '../../domain/decisions/decision';
import { InputError } from '../../domain/fault';
import { exportMarkdown, logMarkdown, sentText } from '../../render/deliberation';
import { BEFORE_THE_CHANGE, logNotes } from '../../render/timeline';
import { isoDate } from '../../util/text';
import { parse, parseWith, text, toggle } from '../flags';
import { printable, say } from '../terminal';
import { openFolder, historyOf, storedFolder } from '../wiring/storage';

const FLAGS = { workspace: text, history: text, search: text, decisions: toggle, all: toggle, json: toggle };

/** Lists the deliberations of a workspace, whether they began here or in the editor. */
export async function list(args: string[]): Promise<number> {
  const flags = parse(args, FLAGS);
  const folderUris = flags.all ? undefined : [(await openFolder(flags.workspace)).uri];
  if (flags.decisions) {
    if (flags.search !== undefined) {
      throw new InputError('--search looks through deliberations. Leave out --decisions.');
    }
    const decisions = await listDecisions(historyOf(flags), storedFolder, folderUris);
    console.log(
      flags.json
        ? JSON.stringify({ decisions: decisions.map(decisionJson) })
        : printable(logMarkdown(decisions).trimEnd()),
    );
    return 0;
  }
  const found = await listDeliberations(historyOf(flags), { folderUris, text: flags.search });
  if (flags.json) {
    const deliberations = found.map(({ id, title, status }) => ({ id, question: title, status }));
    console.log(JSON.stringify({ deliberations }));
    return 0;
  }
  const rows = found.map((listed) => {
    const { id, title, status, updatedAt, folder } = listed;
    const cells = [id, isoDate(updatedAt), status.padEnd(8), flags.all && folder.name, title];
    const note = noteOn(listed);
    return cells.filter(Boolean).join('  ') + (note ? `\n    ${note.replace(/\s+/g, ' ')}` : '');
  });
  const none = `No deliberation was found.${flags.all ? '' : ' --all also lists those of other folders.'}`;
  console.log(printable(rows.join('\n') || none));
  return 0;
}

function noteOn({ problem, choice, predatesVerdict, headline }: ListedDeliberation): string | undefined {
  if (choice === undefined) return problem ?? headline;
  return `Decided: ${choice}${predatesVerdict ? ` (${BEFORE_THE_CHANGE})` : ''}`;
}

function decisionJson(entry: ListedDecision): object {
  const { id, deliberation, at, question, reason, deliberated, path = null } = entry;
  return {
    id,
    deliberation,
    date: isoDate(at),
    question,
    choice: choiceIn(entry) ?? null,
    reason,
    deliberated,
    path,
    notes: logNotes(entry),
  };
}

/** Changes the words of an entry in the decision log. */
export async function correct(args: string[]): Promise<number> {
  const [id, flags] = parseWith('decision', args, { workspace: text, history: text, choice: text, reason: text });
  if ((flags.choice ?? flags.reason) === undefined) throw new InputError('Give the new --choice, or --reason.');
  const history = historyOf(flags);
  const decisions = await listDecisions(history, storedFolder, [(await openFolder(flags.workspace)).uri]);
  const decision = decisions.find((entry) => entry.id === id);
  if (!decision) throw new InputError(`This workspace has no decision ${id}. "list --decisions --json" has the ids.`);
  const { choice = decision.choice, reason = decision.reason } = flags;
  await correctDecision(history, storedFolder, decision, { choice, reason });
  say(`Corrected the decision on: ${decision.question}`);
  return 0;
}

/** Prints a deliberation as Markdown, finished or not, or with `--sent` all that went to a model. */
export async function exportStored(args: string[]): Promise<number> {
  const [id, flags] = parseWith('id', args, { history: text, sent: toggle });
  const history = historyOf(flags);
  const exported = flags.sent
    ? sentText((await history.read(id)).events)
    : exportMarkdown(await readState(history, id, storedFolder));
  process.stdout.write(printable(exported));
  return 0;
}

export async function deleteStored(args: string[]): Promise<number> {
  const [id, flags] = parseWith('id', args, { history: text });
  await deleteDeliberation(historyOf(flags), id);
  say(`Deleted ${id}. Its ADRs and its entry in the decision log stay.`);
  return 0;
}

/** Lets coding agents read a deliberation's outcome, or with `--stop` ends that. */
export async function shareStored(args: string[]): Promise<number> {
  const [id, flags] = parseWith('id', args, { history: text, stop: toggle });
  await share(historyOf(flags), id, !flags.stop);
  say(`Coding agents can ${flags.stop ? 'no longer' : 'now'} read the verdict, decision and steps of ${id}.`);
  return 0;
}
