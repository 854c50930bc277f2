import type { BriefChanges } from '../../app/deliberate/change-brief';
import type { Deliberation } from '../../app/deliberate/deliberation';
import { DEFAULT_PROTOCOL, PROTOCOL_CHOICES } from '../../app/list-protocols';
import { answerLines, type Note } from '../../domain/deliberation/brief';
import { InputError } from '../../domain/fault';
import { flagChoice, type ResumeFlags, type RunFlags } from '../flags';

const PROTOCOL_NAMES = [DEFAULT_PROTOCOL, ...PROTOCOL_CHOICES.slice(1).map(({ name }) => name)] as const;

export function briefChangesFrom(flags: RunFlags | ResumeFlags): BriefChanges {
  const { protocol, rounds, preset, deep, 'all-fresh': allFresh, task } = flags;
  const setup = Object.entries({ rounds, preset, deep, allFresh, task }).filter(([, value]) => value !== undefined);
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

/** Once a run has begun its brief stands, and a fact or a question for the speakers enters at the next phase. */
export async function addNotes(deliberation: Deliberation, flags: ResumeFlags): Promise<void> {
  const { brief, job, notes, segments, stage } = deliberation.state;
  const begun = brief !== undefined && segments.length > 0;
  const given = [
    ...(begun || job ? (flags.fact ?? []) : []).map((text): Note => ({ kind: 'fact', text })),
    ...(flags.ask ?? []).map((text): Note => ({ kind: 'question', text })),
  ];
  // The same command may be given again after a pause.
  const known = [...notes.map(({ text }) => text), ...(brief ? answerLines(brief) : [])];
  const fresh = given.filter(({ text }) => !known.includes(text));
  if (fresh.length > 0 && (!begun || stage === 'complete')) {
    throw new InputError(
      'Only a debate that is under way takes this. After its result, use --follow-up or --evidence.',
    );
  }
  for (const note of fresh) await deliberation.note(note);
}
