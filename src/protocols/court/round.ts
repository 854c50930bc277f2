import { optionsOf } from '../../domain/deliberation/brief';
import type { PhaseName } from '../../domain/journal/events';
import type { Run } from '../../engine/run';
import { section, sections } from '../../util/markdown';
import { oneLine } from '../../util/text';
import { briefText, optionsText } from '../common/brief-text';
import { repeated } from '../common/phases';
import type { Transcript, TranscriptView } from '../common/transcript';

export interface Round {
  readonly run: Run;
  readonly transcript: Transcript;
  readonly number: number;
  readonly from: 'rebuttals' | 'questions';
  /** Why the judge called it. Blank in the first round. */
  readonly openPoint: string;
}

export function phasesIn(round: number): Record<'rebuttals' | 'questions' | 'leaning' | 'lastWords', PhaseName> {
  return {
    rebuttals: repeated({ key: 'rebuttals', title: 'Rebuttals' }, 'round', round),
    questions: repeated({ key: 'questions', title: 'Questions' }, 'round', round),
    leaning: repeated({ key: 'leaning', title: 'Leaning' }, 'round', round),
    lastWords: repeated({ key: 'last-words', title: 'Last words' }, 'round', round),
  };
}

/** The case so far, then the task. */
export function promptFor({ run, transcript, openPoint }: Round, task: string, view?: TranscriptView): string {
  return sections(
    briefText(run),
    optionsText(optionsOf(run.brief)),
    transcript.text(view),
    section('## This round was called to settle', oneLine(openPoint)),
    section('## Your task', task),
  );
}
