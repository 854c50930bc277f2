import * as z from 'zod';
import { Excerpt } from '../sources/context';
import { Claim } from './blocks';
import type { Brief } from './brief';

export const FindingKind = z.enum(['today', 'constraint', 'history', 'absent']);

const FINDING_TITLES: Readonly<Record<z.infer<typeof FindingKind>, string>> = {
  today: 'How it works today',
  constraint: 'Constraints and numbers',
  history: 'What was tried before',
  absent: 'Looked for and not found',
};

export const Finding = Claim.extend({ kind: FindingKind });
export type Finding = z.infer<typeof Finding>;

/** What a neutral role found in the code before the options were fixed. */
export const Investigation = z.object({
  findings: z.array(Finding),
  /** What it read beyond the context and marked as central. */
  passages: z.array(Excerpt),
  /** A line for each lookup. */
  research: z.array(z.string()),
});
export type Investigation = z.infer<typeof Investigation>;

export const findingId = (number: number): string => `Finding ${number}`;

/** The findings that the user has not struck. */
export const keptFindings = (investigation: Investigation | undefined, brief: Brief | undefined): Finding[] =>
  investigation?.findings.filter(({ id }) => !brief?.struck?.includes(id)) ?? [];

/** Each kind that has any findings, under its title. */
export function byKind(findings: readonly Finding[]): { title: string; findings: Finding[] }[] {
  return FindingKind.options
    .map((kind) => ({ title: FINDING_TITLES[kind], findings: findings.filter((finding) => finding.kind === kind) }))
    .filter((group) => group.findings.length > 0);
}
