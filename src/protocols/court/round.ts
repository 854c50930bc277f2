import { optionsOf } from '../../domain/brief';
import type { Run } from '../../engine/run';
import { bullets, oneLine, section, sections } from '../../util/markdown';
import { briefText, optionLine } from '../common/brief-text';
import type { Reading, Transcript } from '../common/transcript';

export interface Round {
  readonly run: Run;
  readonly transcript: Transcript;
  readonly number: number;
  readonly from: 'rebuttals' | 'questions';
  /** Why the judge called it. Blank in the first round. */
  readonly openPoint: string;
}

export function titlesOf(round: number): Record<'rebuttals' | 'questions' | 'leaning' | 'lastWords', string> {
  const titled = (name: string): string => (round === 1 ? name : `${name}, round ${round}`);
  return {
    rebuttals: titled('Rebuttals'),
    questions: titled('Questions'),
    leaning: titled('Leaning'),
    lastWords: titled('Last words'),
  };
}

/** The case so far, then the task. */
export function promptFor({ run, transcript, openPoint }: Round, task: string, reading?: Reading): string {
  return sections(
    briefText(run),
    section('## The options', bullets(optionsOf(run.brief).map(optionLine))),
    transcript.text(reading),
    section('## This round was called to settle', oneLine(openPoint)),
    section('## Your task', task),
  );
}
