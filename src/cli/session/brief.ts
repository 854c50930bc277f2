import type { BriefChanges } from '../../app/deliberate/change-brief';
import { unusedSetup } from '../../app/deliberate/check-input';
import type { Deliberation } from '../../app/deliberate/deliberation';
import { DEFAULT_PROTOCOL, PROTOCOL_CHOICES } from '../../app/list-protocols';
import { answerLines, type Ask, type Note } from '../../domain/deliberation/brief';
import { InputError } from '../../domain/fault';
import type { State } from '../../domain/journal/state';
import type { Settings } from '../../domain/settings';
import { BRIEF_FLAGS, flagChoice, type ResumeFlags, type RunFlags } from '../flags';
import { say } from '../terminal';
import { sayUnused } from './check-flags';

const PROTOCOL_NAMES = [DEFAULT_PROTOCOL, ...PROTOCOL_CHOICES.slice(1).map(({ name }) => name)] as const;

export function briefChangesFrom(flags: RunFlags | ResumeFlags): BriefChanges {
  const { protocol, rounds, preset, deep, 'all-fresh': allFresh, task } = flags;
  const setup = Object.entries({ rounds, preset, deep, allFresh, task }).filter(([, value]) => value !== undefined);
  if (flags.quick && (flags.stakes ?? flags['must-have'] ?? flags['nice-to-have'] ?? flags.fact ?? flags.without)) {
    throw new InputError('The quick answer comes before any change to the brief. Put that in the question instead.');
  }
  return {
    options: flags.option,
    stakes: flags.stakes,
    mustHaves: flags['must-have'],
    niceToHaves: flags['nice-to-have'],
    facts: flags.fact,
    without: flags.without,
    protocol: protocol === undefined ? undefined : flagChoice('protocol', protocol, PROTOCOL_NAMES),
    setup: Object.fromEntries(setup.map(([id, value]) => [id, String(value)])),
    webSearch: flags['web-search'],
  };
}

/** None once the debate has begun. That is no error, as the same command may be given again after a pause. */
export function changesOnResuming(
  { job, segments, brief, ask }: State,
  flags: ResumeFlags,
  settings: Settings,
): BriefChanges {
  if (job || segments.length > 0) {
    sayUnused('There is no brief to change now', flags, Object.keys(BRIEF_FLAGS));
    return {};
  }
  const changes = briefChangesFrom(flags);
  const { protocol = (brief ?? ask).protocol, setup = {} } = changes;
  sayUnusedSetup({ protocol, setup }, settings);
  return changes;
}

export function sayUnusedSetup(ask: Pick<Ask, 'protocol' | 'setup'>, settings: Settings): void {
  const idle = unusedSetup(ask, settings);
  if (idle.length > 0) say(`The ${ask.protocol} protocol has no use for: ${idle.join(', ')}.`);
}

/** Once a run has begun its brief stands, and a fact or a question for the speakers enters at the next phase. */
export async function addNotes(deliberation: Deliberation, flags: ResumeFlags): Promise<void> {
  const { brief, notes, segments, stage } = deliberation.state;
  const begun = brief !== undefined && segments.length > 0;
  const given = [
    ...(begun ? (flags.fact ?? []) : []).map((text): Note => ({ kind: 'fact', text })),
    ...(flags.ask ?? []).map((text): Note => ({ kind: 'question', text })),
  ];
  // The same command may be given again after a pause.
  const known = [...notes.map(({ text }) => text), ...(brief ? answerLines(brief) : [])];
  const fresh = given.filter(({ text }) => !known.includes(text));
  if (fresh.length > 0 && (!begun || stage === 'complete')) {
    throw new InputError(
      begun ? 'The debate is over. Use --follow-up or --evidence.' : '--ask is for a debate that has begun.',
    );
  }
  for (const note of fresh) await deliberation.note(note);
}
