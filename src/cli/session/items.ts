import type { Deliberation } from '../../app/deliberate/deliberation';
import { apply, choose, comment, itemOf, takeBack } from '../../app/document/settle-items';
import { InputError } from '../../domain/fault';
import { isRoutine, itemStates, rewriteFor, type ItemState } from '../../domain/jobs/agenda-items';
import { reviewOf, type Conflict } from '../../domain/jobs/review';
import { agendaOf, type State } from '../../domain/journal/state';
import { listed, sameName } from '../../util/text';
import { pairIn, type ResumeFlags } from '../flags';
import { say } from '../terminal';

/** Settles a document's items, or a review's conflicts, as the flags say. */
export async function settleByFlags(job: Deliberation, flags: ResumeFlags): Promise<void> {
  if (agendaOf(job.state)) return settleItems(job, flags);
  if (flags.choose ?? flags.apply ?? flags.comment) {
    throw new InputError('--choose, --apply and --comment are for a document whose items have been listed.');
  }
  const { open = [], dismissed = [] } = reviewOf(job.state) ?? {};
  for (const given of flags.dismiss ?? []) {
    const [, place = '', reason = ''] = /^(.+?:\d+)=(.*)$/s.exec(given) ?? [];
    const conflicts = conflictsAt(place, [...open, ...dismissed], '--dismiss takes PATH:LINE=REASON', given);
    for (const { id } of conflicts) await job.dismissConflict(id, reason);
  }
  for (const place of flags.reopen ?? []) {
    const conflicts = conflictsAt(place, [...open, ...dismissed], '--reopen takes PATH:LINE');
    for (const conflict of conflicts) if (!open.includes(conflict)) await job.dismissConflict(conflict.id, undefined);
  }
}

/** @param place `PATH:LINE`, or an ADR's path for all the conflicts with it. */
export function conflictsAt(
  place: string,
  among: readonly Conflict[],
  usage: string,
  given = place,
): [Conflict, ...Conflict[]] {
  const [first, ...rest] = among.filter(({ path, line, rule }) => place === `${path}:${line}` || place === rule.path);
  if (!first) throw new InputError(`${usage} for a conflict of this review, not "${given}".`);
  return [first, ...rest];
}

async function settleItems(job: Deliberation, flags: ResumeFlags): Promise<void> {
  const { dismiss = [], reopen = [], apply: applies = [] } = flags;
  const comments = (flags.comment ?? []).map((given) => pairIn(given, '--comment takes ITEM=TEXT'));
  const choices = (flags.choose ?? []).map((given) => choiceIn(job.state, given));
  // A wrong number is refused before anything is changed.
  for (const id of [...dismiss, ...reopen, ...comments.map(([id]) => id), ...applies.filter((id) => id !== 'all')]) {
    itemOf(job.state, id);
  }
  const named = (id: string, isAmongAll: (entry: ItemState) => boolean): string[] =>
    id === 'all' ? itemStates(job.state).flatMap((entry) => (isAmongAll(entry) ? entry.item.id : [])) : [id];

  for (const id of reopen) await takeBack(job, id, 'open');
  for (const id of dismiss) await takeBack(job, id, 'dismissed');
  for (const [id, text] of comments) await comment(job, id, text);
  for (const [given, option] of choices) for (const id of named(given, isRoutine)) await choose(job, id, option);
  const edited = applies.flatMap((id) => named(id, ({ status }) => status === 'chosen'));
  for (const id of edited) if (await apply(job, id)) say(`Item ${id}: edited ${itemOf(job.state, id).path}`);

  const problems = [...reopen, ...dismiss, ...edited].flatMap((id) => {
    const { problem } = itemOf(job.state, id);
    return problem ? `Item ${id}: ${problem}` : [];
  });
  if (problems.length > 0) throw new Error(problems.join('\n'));
}

/** `ITEM` for its recommendation, or `ITEM=OPTION` with the option's number or name. */
function choiceIn(state: State, given: string): [id: string, option?: number] {
  if (given === 'all') return [given];
  if (!given.includes('=')) return [itemOf(state, given).item.id];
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
  for (const { item, status, choice, stale } of itemStates(state)) {
    if (status !== 'chosen' || !choice) continue;
    const before = stale ? rewriteFor(item, stale) : item.quote.text;
    say('', `--apply ${item.id} makes this edit:`, ...marked('-', before), ...marked('+', choice.rewrite));
  }
  say('', ...agenda.caveats, agenda.summary);
  if (!itemStates(state).some(({ status }) => status === 'open')) return;
  say(
    `To settle an item: deliberate resume ${state.id} --choose ITEM[=OPTION], or --dismiss ITEM`,
    `To deliberate on one: deliberate run --from ${state.id}:ITEM`,
  );
}
