import * as z from 'zod';
import { Quote, type Claim } from '../../domain/deliberation/blocks';
import { Question } from '../../domain/deliberation/pause';
import { Confidence, Verdict } from '../../domain/deliberation/verdict';

export const IssueKind = z.enum(['error', 'gap', 'counterpoint', 'suggestion', 'user decision']);
export const IssueStatus = z.enum(['resolved', 'open', 'for the user', 'blocked']);

const Topic = z.object({
  id: z.string(),
  title: z.string(),
  answer: z.string(),
  quotes: z.array(Quote),
  /** `rechecked`: by the challenger, since it was last answered. `reopened`: a resource under it has changed. */
  status: z.enum(['answered', 'rechecked', 'reopened']),
  /** The challenger's word on whether its quotes show its answer. */
  shown: z.boolean().optional(),
});
export type Topic = z.infer<typeof Topic>;

const Issue = z.object({
  id: z.string(),
  title: z.string(),
  topics: z.array(z.string()),
  kind: IssueKind,
  /** Whether the answer cannot be relied on while it stands. */
  material: z.boolean(),
  evidence: z.string(),
  quotes: z.array(Quote),
  impact: z.string(),
  wanted: z.string(),
  whyOnlyNow: z.string(),
  status: IssueStatus,
  /** The synthesizer's latest response, and the challenger's latest remark on it. */
  response: z.string(),
  remark: z.string(),
});
export type Issue = z.infer<typeof Issue>;

/** The content hash of each file when it was last checked, by path. */
export const Hashes = z.record(z.string(), z.string());

/** All that the two roles share. The coordinator, which is code, holds it and numbers what is in it. */
export const ChallengeState = z.object({
  goal: z.string().default(''),
  constraints: z.array(z.string()).default([]),
  nonGoals: z.array(z.string()).default([]),
  headline: z.string().default(''),
  summary: z.string().default(''),
  ...Verdict.pick({ problem: true, steps: true, sideFindings: true, hingesOn: true }).shape,
  verify: Verdict.shape.verify.default([]),
  topics: z.array(Topic).default([]),
  assumptions: z.array(z.string()).default([]),
  limits: z.array(z.string()).default([]),
  issues: z.array(Issue).default([]),
  hashes: Hashes.default({}),
  /** Resources that have changed since the context was gathered. */
  changed: z.array(z.string()).default([]),
  decisions: z.array(z.string()).default([]),
  /** What the user was asked and did not answer. */
  leftOpen: z.array(Question).default([]),
  plannedChange: z.string().default(''),
  /** One conversation has played both roles. */
  simulated: z.boolean().optional(),
  rating: Confidence.pick({ level: true, reason: true }).optional(),
});
export type ChallengeState = z.infer<typeof ChallengeState>;

export const UNANSWERED: ChallengeState = ChallengeState.parse({});

export const claimOf = ({ id, title, answer, quotes }: Topic): Claim => ({ id, headline: title, text: answer, quotes });

export const reopened = ({ topics }: ChallengeState): Topic[] => topics.filter(({ status }) => status === 'reopened');

export const unresolved = ({ issues }: ChallengeState): Issue[] => issues.filter(({ status }) => status !== 'resolved');

/** The answer and the ledger, without the remarks, which a model words anew each time. */
export function substanceOf({ headline, summary, topics, steps, issues }: ChallengeState): string {
  return JSON.stringify([
    headline,
    summary,
    topics.map(({ answer }) => answer),
    steps,
    issues.map(({ id, status }) => [id, status]),
  ]);
}
