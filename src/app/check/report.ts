import { sumBy } from 'es-toolkit';
import type { EvidenceQuote } from '../../adr/drift/comment';
import { placeOf } from '../../domain/sources/quotes';
import type { Remark, Report, ReportEntry } from '../../render/findings';
import { counted, shorten } from '../../util/text';
import type { CheckNote } from './notes';
import type { CheckedAdr, Premise } from './premises';

export interface CheckResult {
  /** The binding records that have an evidence comment. */
  readonly checked: readonly CheckedAdr[];
  /** The binding records with no premise to watch. */
  readonly unwatched: readonly string[];
  readonly unreadable: readonly { readonly path: string; readonly why: string }[];
  readonly notes: readonly CheckNote[];
  /** The workspace's path in its repository. */
  readonly prefix: string;
}

const CHANGED = { rule: { id: 'changed-premise', title: 'A premise has changed' }, level: 'error' } as const;
const UNCHECKED = { rule: { id: 'unchecked-premise', title: 'Could not be checked' }, level: 'warning' } as const;
const NOTE_TITLES: Record<CheckNote['kind'], string> = {
  'duplicate-number': 'Two ADRs have one number',
  'broken-link': 'A supersede link leads nowhere',
  'one-sided-link': 'A supersede link is one-sided',
  'missing-record': 'Code cites a missing ADR',
  'superseded-record': 'Code cites a superseded ADR',
};

/** A quote on one line of modest length. */
export const quoted = ({ quote }: EvidenceQuote, longest = 80): string => `"${shorten(quote, longest)}"`;

function describe(premise: Premise): string {
  const evidence = `The evidence at ${placeOf(premise.quote)}`;
  return premise.state === 'unchecked'
    ? `${evidence} could not be checked: ${premise.why}. It was ${quoted(premise.quote)}`
    : `${evidence} has changed or is gone: ${quoted(premise.quote)}`;
}

/** The problems with one record's evidence. Each finding is placed on the record, and points to the code. */
export function findingsOn({ record: { path, titleLine, evidence }, premises }: CheckedAdr): ReportEntry[] {
  if (evidence?.problem) return [{ ...UNCHECKED, path, line: evidence.start + 1, message: evidence.problem }];
  const failed = premises.filter(({ state }) => state !== 'holds');
  return failed.map((premise) => {
    const kind = premise.state === 'changed' ? CHANGED : UNCHECKED;
    return { ...kind, path, line: titleLine + 1, message: describe(premise), related: relatedTo(premise) };
  });
}

function relatedTo({ state, quote, became, copies = [] }: Premise): Remark[] {
  const at = ({ path, from }: EvidenceQuote, message: string): Remark => ({ path, line: from, message });
  const ofCopy =
    state === 'changed' ? 'This copy was there before, so the code has not moved here.' : 'It may have moved here.';
  return [
    became ? at(became, `It now reads ${quoted(became)}`) : at(quote, 'It stood here.'),
    ...copies.slice(0, 3).map((copy) => at(copy, ofCopy)),
  ];
}

function failures({ checked, unreadable }: CheckResult): Record<'changed' | 'unchecked', ReportEntry[]> {
  const findings = [
    ...unreadable.map(({ path, why }) => ({ ...UNCHECKED, path, message: `It cannot be read: ${why}.` })),
    ...checked.flatMap(findingsOn),
  ];
  return {
    changed: findings.filter(({ rule }) => rule === CHANGED.rule),
    unchecked: findings.filter(({ rule }) => rule === UNCHECKED.rule),
  };
}

const premiseCount = ({ checked }: CheckResult): number => sumBy(checked, ({ premises }) => premises.length);

export function reportOf(result: CheckResult, { strict = false } = {}): Report {
  const { checked, unwatched, notes, prefix } = result;
  const { changed, unchecked } = failures(result);
  const level = strict ? 'error' : 'note';
  const noted = notes.map(
    ({ kind, ...note }) => ({ ...note, rule: { id: kind, title: NOTE_TITLES[kind] }, level }) as const,
  );
  const counts = [
    `${changed.length} changed`,
    unchecked.length > 0 && `${unchecked.length} could not be checked`,
    notes.length > 0 && counted(notes.length, 'note'),
  ].filter(Boolean);
  const summary = [
    `Checked ${counted(premiseCount(result), 'quote')} in ${counted(checked.length, 'accepted ADR')}: ${counts.join(', ')}.`,
    unwatched.length > 0 &&
      `Not watched, as there is no evidence to check: ${counted(unwatched.length, 'binding ADR')}.`,
    checked.length + unwatched.length === 0 && 'No binding ADR was found, so nothing was watched.',
  ].filter((line) => line !== false);
  const findings = [...changed, ...unchecked, ...noted];
  return { title: 'Check of decisions', findings, summary, incomplete: unchecked.length > 0, prefix };
}

/** `failed` if a premise has changed, or if the check is strict and has a note. */
export function checkOutcome(result: CheckResult, { strict = false } = {}): 'passed' | 'failed' | 'incomplete' {
  const { changed, unchecked } = failures(result);
  if (changed.length > 0 || (strict && result.notes.length > 0)) return 'failed';
  return unchecked.length > 0 ? 'incomplete' : 'passed';
}

export function jsonOf(result: CheckResult): object {
  const changed = result.checked.flatMap(({ record, premises }) =>
    premises.flatMap(({ state, quote: { path, from, to, quote } }) =>
      state === 'changed' ? { adr: record.path, path, from, to, quote } : [],
    ),
  );
  return {
    records: result.checked.length,
    quotes: premiseCount(result),
    changed,
    unchecked: failures(result).unchecked.map(({ path, message }) => ({ adr: path, problem: message })),
    notes: result.notes,
    unwatched: result.unwatched,
  };
}
