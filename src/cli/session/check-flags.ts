import { existsSync } from 'node:fs';
import type { Decision } from '../../domain/decisions/decision';
import { InputError } from '../../domain/fault';
import type { Flags, ResumeFlags } from '../flags';
import { say } from '../terminal';
import { adrChoicesFrom } from './save-adr';

const AMENDING: readonly (keyof ResumeFlags)[] = [
  'follow-up',
  'constraint',
  'evidence',
  'file',
  'what-if',
  'back-to',
  'question',
  'fact',
  'ask',
];

/** Refuses a wrong flag before the run, when that costs nothing. */
export function checkFlags(flags: Flags, kind: 'deliberation' | 'job', decision?: Decision): void {
  if (kind === 'job') checkJobFlags(flags);
  else checkDecisionFlags(flags, decision);
  checkExportFile(flags.export);
  adrChoicesFrom(flags);
}

function checkDecisionFlags({ decide, direction, reason }: Flags, decision: Decision | undefined): void {
  if (decide !== undefined && direction !== undefined) throw new InputError('Give --decide or --direction, not both.');
  if ((decide ?? direction)?.trim() === '') throw new InputError('Say what you decide.');
  if (reason !== undefined && (decide ?? direction) === undefined && (!decision || decision.kind === 'open')) {
    throw new InputError('--reason needs a decision. Add --decide or --direction.');
  }
}

/** A review or a document's agenda has no verdict. */
function checkJobFlags(flags: Flags): void {
  if ((flags.decide ?? flags.direction ?? flags.reason) !== undefined) {
    throw new InputError(
      "There is no verdict to decide on here. Dismiss a review's conflict with --dismiss, and decide a document's items with --choose.",
    );
  }
  sayUnused('There is no verdict here', flags, ['option', 'quick', 'save-adr', 'preview-adr']);
}

export function checkJobAmendments(flags: ResumeFlags): void {
  const given = AMENDING.find((name) => name in flags);
  if (given) throw new InputError(`--${given} is for a deliberation, and this is a review or a document's list.`);
}

export function sayUnused(why: string, flags: Flags, names: readonly string[]): void {
  const idle = names.filter((name) => name in flags);
  if (idle.length > 0) say(`${why}, so no use for: ${idle.map((flag) => `--${flag}`).join(', ')}.`);
}

function checkExportFile(file: string | undefined): void {
  if (file === undefined) return;
  if (!file.trim() || file === '-') throw new InputError('--export takes a file. "deliberate export ID" prints it.');
  if (existsSync(file)) throw new InputError(`${file} exists, and an export overwrites nothing. Name another file.`);
}
