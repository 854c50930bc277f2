import type { Deliberation } from '../../app/deliberate/deliberation';
import { deliberationOn } from '../../app/document/deliberate-item';
import { apply, choose, comment, itemOf, takeBack, type Edited } from '../../app/document/settle-items';
import { InputError } from '../../domain/fault';
import { isRoutine, itemStates, textToReplace, type ItemState } from '../../domain/jobs/agenda-items';
import { reviewOf } from '../../domain/jobs/review';
import { agendaOf, type State } from '../../domain/journal/state';
import type { HistoryStore } from '../../engine/ports/journal';
import { listed, sameName } from '../../util/text';
import { pairIn, type ResumeFlags } from '../flags';
import { say } from '../terminal';
import { settleConflicts } from './conflicts';

/** Settles a document's items, or a review's conflicts, as the flags say. */
export async function settleByFlags(job: Deliberation, flags: ResumeFlags): Promise<void> {
  if (agendaOf(job.state)) return settleItems(job, flags);
  const review = reviewOf(job.state);
  if (flags.choose ?? flags.apply ?? flags.comment ?? (review ? undefined : (flags.dismiss ?? flags.reopen))) {
    throw new InputError(`${job.state.id} has no list of items to settle${job.state.job && !review ? ' yet' : ''}.`);
  }
  if (review) await settleConflicts(job, review, flags);
}

async function settleItems(job: Deliberation, flags: ResumeFlags): Promise<void> {
  const { dismiss = [], reopen = [] } = flags;
  const entries = itemStates(job.state).filter(({ item }) => !dismiss.includes(item.id));
  const idsOf = (test: (entry: ItemState) => boolean): string[] => entries.filter(test).map(({ item }) => item.id);
  const comments = (flags.comment ?? []).map((given) => pairIn(given, '--comment takes ITEM=TEXT'));
  const named = (flags.choose ?? []).filter((given) => given !== 'all').map((given) => choiceIn(job.state, given));
  const routine = flags.choose?.includes('all') ? idsOf(isRoutine) : [];
  const choices = new Map<string, number | undefined>([...routine.map((id) => [id, undefined] as const), ...named]);
  const hasChoice = (id: string): boolean =>
    choices.has(id) || (!!itemOf(job.state, id).choice && !reopen.includes(id));
  const applies = (flags.apply ?? []).flatMap((id) => (id === 'all' ? idsOf(({ item }) => hasChoice(item.id)) : id));

  // All is checked first, so that a refused command changes nothing.
  for (const id of [...dismiss, ...reopen, ...comments.map(([id]) => id)]) itemOf(job.state, id);
  const contested =
    dismiss.find((id) => [...reopen, ...choices.keys(), ...applies].includes(id)) ??
    named.find(([id, option]) => choices.get(id) !== option)?.[0];
  if (contested) throw new InputError(`The flags for item ${contested} contradict each other.`);
  const unchosen = applies.find((id) => !hasChoice(id));
  if (unchosen) throw new InputError(`Choose an option for item ${unchosen} first.`);

  const problems: string[] = [];
  const report = (id: string, edited: Edited | undefined): void => {
    const { path, problem } = itemOf(job.state, id);
    if (edited) say(`Item ${id}: edited ${path}`);
    else if (problem) problems.push(`Item ${id}: ${problem}`);
  };
  for (const id of reopen) report(id, await takeBack(job, id, 'open'));
  for (const id of dismiss) report(id, await takeBack(job, id, 'dismissed'));
  for (const [id, text] of comments) await comment(job, id, text);
  for (const [id, option] of choices) await choose(job, id, option);
  for (const id of applies) report(id, await apply(job, id));
  if (problems.length > 0) throw new Error(problems.join('\n'));
}

/** An item and its deliberation share one decision, so a second deliberation would overwrite the first one's. */
export async function checkItemIsFree(
  document: State,
  item: string,
  history: HistoryStore,
  own?: string,
): Promise<void> {
  const child = await deliberationOn(document, item, history);
  if (!child || child === own) return;
  throw new InputError(`Item ${item} has a deliberation already: deliberate resume ${child}`);
}

/** `ITEM` for its recommendation, or `ITEM=OPTION` with the option's number or name. */
function choiceIn(state: State, given: string): [id: string, option: number | undefined] {
  if (!given.includes('=')) return [itemOf(state, given).item.id, undefined];
  const [id, typed] = pairIn(given, '--choose takes ITEM or ITEM=OPTION');
  const names = itemOf(state, id).item.options.map(({ name }) => name);
  const option = names.findIndex((name, at) => sameName(name, typed) || String(at + 1) === typed.trim());
  if (option >= 0) return [id, option];
  throw new InputError(`The options of item ${id} are ${listed(names.map((name, at) => `${at + 1} (${name})`))}.`);
}

/** The edits that wait to be applied, and how to continue. */
export function sayItems(state: State): void {
  const agenda = agendaOf(state);
  if (!agenda) return;
  const marked = (sign: string, text: string): string[] => text.split('\n').map((line) => `  ${sign} ${line}`);
  const entries = itemStates(state);
  for (const entry of entries) {
    const { item, status, choice } = entry;
    if (status !== 'chosen' || !choice) continue;
    say(
      '',
      `--apply ${item.id} makes this edit:`,
      ...marked('-', textToReplace(entry)),
      ...marked('+', choice.rewrite),
    );
  }
  say('', ...agenda.caveats, agenda.summary);
  if (!entries.some(({ status }) => status === 'open')) return;
  say(
    `To settle an item: deliberate resume ${state.id} --choose ITEM[=OPTION], or --dismiss ITEM`,
    `To deliberate on one: deliberate run --from ${state.id}:ITEM`,
  );
}
