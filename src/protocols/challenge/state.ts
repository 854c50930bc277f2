import * as z from 'zod';
import { Quote, type Claim } from '../../domain/deliberation/blocks';
import { Question } from '../../domain/deliberation/pause';
import { Level, Verdict } from '../../domain/deliberation/verdict';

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

/** All that the two roles share. The coordinator, which is code, holds it and numbers what is in it. */
export const ChallengeState = z.object({
  goal: z.string(),
  constraints: z.array(z.string()),
  nonGoals: z.array(z.string()),
  headline: z.string(),
  summary: z.string(),
  ...Verdict.pick({ problem: true, steps: true, sideFindings: true, hingesOn: true }).shape,
  verify: Verdict.shape.verify.default([]),
  topics: z.array(Topic),
  assumptions: z.array(z.string()),
  limits: z.array(z.string()),
  issues: z.array(Issue),
  /** The content hash of each file when it was last checked, by path. */
  hashes: z.record(z.string(), z.string()),
  /** Resources that have changed since the context was gathered. */
  changed: z.array(z.string()),
  decisions: z.array(z.string()),
  /** What the user was asked and did not answer. */
  leftOpen: z.array(Question).default([]),
  plannedChange: z.string(),
  /** One conversation has played both roles. */
  simulated: z.boolean().optional(),
  rating: z.object({ level: Level, reason: z.string() }).optional(),
});
export type ChallengeState = z.infer<typeof ChallengeState>;

export const UNANSWERED: ChallengeState = {
  goal: '',
  constraints: [],
  nonGoals: [],
  headline: '',
  summary: '',
  problem: '',
  steps: [],
  sideFindings: [],
  hingesOn: '',
  verify: [],
  topics: [],
  assumptions: [],
  limits: [],
  issues: [],
  hashes: {},
  changed: [],
  decisions: [],
  leftOpen: [],
  plannedChange: '',
};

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
