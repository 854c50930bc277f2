import * as z from 'zod';
import type { Claim } from '../../domain/deliberation/blocks';
import type { Step, StepContext } from '../../engine/roles';
import { each, prose, ReplyKind, several, type Ids, type ReplyOf } from '../../engine/steps/reply';
import { citations, idsOf, nonBlank } from '../common/claims';
import { actions, problem, readActions } from '../common/result-fields';
import { promptFor, type Move, type MoveInput } from './move';
import { claimOf, unresolved, type ChallengeState, type Topic } from './state';

export const ANSWER_WORDS = 650;

const topicAnswer = { answer: prose(700, 'Complete in itself, and concrete.'), quotes: citations() };
const newTopic = z.object({ title: prose(80, 'A few words.'), ...topicAnswer });
const whole = {
  headline: prose(120, 'The answer in under twelve words.'),
  summary: prose(500, 'The answer in two or three sentences.'),
  assumptions: several(
    prose(200, 'One line.'),
    [0, 5],
    'What you assume, and each default that you chose for a small, reversible matter.',
  ),
  limits: several(prose(200, 'One line.'), [0, 4], 'What this answer does not cover or could not establish.'),
  ...actions,
};

const answerShape = z.object({
  problem,
  goal: prose(240, 'What a good answer achieves.'),
  constraints: several(prose(160, 'One line.'), [0, 5], 'What binds the answer.'),
  nonGoals: several(prose(160, 'One line.'), [0, 3], 'What is out of scope.'),
  topics: several(newTopic, [1, 6], 'Every part of the question, each with its answer.'),
  ...whole,
});

export const ANSWER = new ReplyKind('answer', "The synthesizer's first answer.", () => answerShape);

const revisionShape = ({ issues, topics }: { issues?: Ids; topics?: Ids }) =>
  z.object({
    issues: each(
      issues,
      () =>
        z.object({
          why: prose(320, 'What you changed, or your evidence.'),
          quotes: citations(),
          response: z.enum(['accept', 'reject', 'reframe', 'pass up']),
        }),
      'Each issue that is not resolved, by id.',
    ),
    topics: each(topics, () => z.object(topicAnswer), 'The whole answer again, by topic id.'),
    newTopics: several(newTopic, [0, 2], 'Only if an issue shows a part of the question to be missing.'),
    ...whole,
  });

export const REVISION = new ReplyKind(
  'revision',
  "The synthesizer's response to the issues, and its whole answer again.",
  revisionShape,
);

const RESPONSES = { accept: 'Accepted', reject: 'Rejected', reframe: 'Reframed', 'pass up': 'Passed up to the user' };

export function answer(input: MoveInput): Step<z.infer<typeof answerShape>, Move> {
  return {
    role: input.role,
    reply: ANSWER.for({}),
    prompt: promptFor(
      input,
      `You are the synthesizer. Split the question into its topics and answer them all now, as a plan that someone could act on. If the user has something in mind, harden that rather than replace it. Look facts up rather than ask for them, and where a choice is small and reversible, pick a default and record it. An independent challenger will attack whatever you leave vague. Stay under ${ANSWER_WORDS} words.`,
    ),
    read(reply, stepContext) {
      const scope = { constraints: nonBlank(reply.constraints), nonGoals: nonBlank(reply.nonGoals) };
      const state = { ...input.state, ...scope, problem: reply.problem, goal: reply.goal };
      return withAnswer(state, reply, reply.topics, [], stepContext);
    },
  };
}

export function revision(input: MoveInput): Step<ReplyOf<typeof REVISION>, Move> {
  const { role, state } = input;
  return {
    role,
    reply: REVISION.for({ issues: idsOf(unresolved(state)), topics: idsOf(state.topics) }),
    prompt: promptFor(
      input,
      `You are the synthesizer. Accept each issue and fix the answer, reject it with evidence, or reframe it if it asks the wrong thing. Pass it up only if it is a weighty choice that is the user's to make. Do not give way just to end the exchange. Then give the whole answer again, complete in itself: it replaces the current one. Stay under ${ANSWER_WORDS} words.`,
    ),
    read(reply, stepContext) {
      const responses: Claim[] = [];
      const issues = state.issues.map((issue) => {
        const said = reply.issues[issue.id];
        if (!said) return issue;
        const response = `${RESPONSES[said.response]}. ${said.why}`;
        const quotes = stepContext.check(said.quotes);
        responses.push({ id: issue.id, headline: RESPONSES[said.response], text: said.why, quotes });
        const fresh = quotes.filter((quote) => !issue.quotes.some(({ text }) => text === quote.text));
        return { ...issue, response, remark: '', quotes: [...issue.quotes, ...fresh] };
      });
      const topics = state.topics.map(({ id, title }) => ({ title, answer: '', quotes: [], ...reply.topics[id] }));
      return withAnswer({ ...state, issues }, reply, [...topics, ...reply.newTopics], responses, stepContext);
    },
  };
}

/** Enters a whole answer, in place of the one before. `responses` are those to the issues. */
function withAnswer(
  before: ChallengeState,
  reply: z.infer<z.ZodObject<typeof whole>>,
  said: readonly z.infer<typeof newTopic>[],
  responses: readonly Claim[],
  { check, say }: StepContext,
): Move {
  const topics = said.map(({ title, answer: text, quotes }, index): Topic => ({
    id: `T${index + 1}`,
    title,
    answer: text,
    quotes: check(quotes),
    status: 'answered',
  }));
  const { headline, summary } = reply;
  const assumptions = nonBlank(reply.assumptions);
  const claims = [...responses, ...topics.map(claimOf)];
  const limits = nonBlank(reply.limits);
  return {
    speech: say({ lead: summary, claims, remarks: { Assumes: assumptions.join(' ') } }),
    state: { ...before, ...readActions(reply, check), headline, summary, topics, assumptions, limits },
  };
}
