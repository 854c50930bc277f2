import { optionsOf, type Brief, type Setup } from '../../domain/deliberation/brief';
import { InputError } from '../../domain/fault';
import type { JournalEvent } from '../../domain/journal/events';
import { sameName } from '../../util/text';
import { amended } from './amendment';
import { distinct } from './check-input';

/** Edits to a brief, for a host that has no form to make them in. The lists add to what is there. */
export interface BriefChanges extends Partial<Pick<Brief, 'stakes' | 'protocol' | 'webSearch'>> {
  readonly options?: readonly string[];
  readonly mustHaves?: readonly string[];
  readonly niceToHaves?: readonly string[];
  readonly facts?: readonly string[];
  /** What is to be left out: an option, a criterion, a fact, or a finding by its id. */
  readonly without?: readonly string[];
  readonly setup?: Setup;
}

/** Making the same changes twice gives the same brief. `events` tell what any brief so far has held. */
export function withChanges(proposed: Brief, changes: BriefChanges, events: readonly JournalEvent[]): Brief {
  const { options = [], mustHaves = [], niceToHaves = [], facts = [], without = [] } = changes;
  const isGone = (text: string): boolean => without.some((name) => sameName(name, text));
  const findings = events.findLast((event) => event.type === 'framed')?.investigation?.findings ?? [];
  const findingIds = findings.map(({ id }) => id);
  checkKnown(without, [...findingIds, ...events.flatMap((event) => ('brief' in event ? namesIn(event.brief) : []))]);

  const lines = (field: 'mustHaves' | 'niceToHaves' | 'facts', added: readonly string[]): string[] =>
    distinct([...(proposed[field] ?? []).filter((line) => !isGone(line)), ...added]);
  const brief: Brief = {
    ...proposed,
    stakes: changes.stakes ?? proposed.stakes,
    options: proposed.options.map((option) => (isGone(option.name) ? { ...option, included: false } : option)),
    mustHaves: lines('mustHaves', mustHaves),
    niceToHaves: lines('niceToHaves', niceToHaves),
    facts: lines('facts', facts),
    struck: distinct([...(proposed.struck ?? []), ...findingIds.filter(isGone)]),
    protocol: changes.protocol ?? proposed.protocol,
    setup: { ...proposed.setup, ...changes.setup },
    webSearch: changes.webSearch ?? proposed.webSearch,
  };
  return distinct(options).reduce(withOption, brief);
}

const withOption = (brief: Brief, text: string): Brief =>
  optionsOf(brief).some(({ name }) => sameName(name, text)) ? brief : amended(brief, { kind: 'option', text });

const namesIn = ({ options, mustHaves, niceToHaves, facts = [] }: Brief): string[] => [
  ...options.map(({ name }) => name),
  ...mustHaves,
  ...niceToHaves,
  ...facts,
];

/** After a typo, the user would pay to have something argued that they meant to leave out. */
function checkKnown(names: readonly string[], known: readonly string[]): void {
  const unknown = names.find((name) => !known.some((other) => sameName(name, other)));
  if (unknown !== undefined) throw new InputError(`The brief has no option, criterion, fact or finding "${unknown}".`);
}
