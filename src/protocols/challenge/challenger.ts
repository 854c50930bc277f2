import { mapKeys, mapValues, uniq } from 'es-toolkit';
import * as z from 'zod';
import type { Step } from '../../engine/roles';
import { each, NONE, oneOf, prose, ReplyKind, several, yesOrNo, type Ids } from '../../engine/steps/reply';
import { counted, sameName } from '../../util/text';
import { citations, idsOf, rating } from '../common/claims';
import { mayPropose, proposals } from '../common/experiments';
import { readUncertainties, shownByQuotes, uncertainties } from '../common/result-fields';
import { promptFor, type Move, type MoveInput } from './move';
import { IssueKind, IssueStatus, unresolved, type Issue, type Topic } from './state';

export const CHALLENGE_WORDS = 350;
export const RECHECK_WORDS = 300;

const NEW = 'new';

const challengeShape = ({ topics, known }: { topics?: Ids; known?: Ids }) =>
  z.object({
    issues: several(
      z.object({
        title: prose(100, 'The problem in under twelve words.'),
        id: oneOf(known && [NEW, ...known], `"${NEW}", or the id of an earlier issue that has come back.`),
        topics: several(oneOf(topics, "A topic's id."), [1, 3], 'What it bears on.'),
        kind: IssueKind,
        evidence: prose(320, 'What shows it.'),
        quotes: citations(),
        impact: prose(200, 'What goes wrong if it stands.'),
        material: yesOrNo('Whether the answer cannot be relied on while it stands.'),
        wanted: prose(200, 'The response that would resolve it.'),
        whyOnlyNow: prose(160, 'After the first pass, why it was not raised before. Otherwise empty.'),
      }),
      [0, 8],
      'Every problem that you see, gravest first. Empty if there is none.',
    ),
  });

export const CHALLENGE = new ReplyKind('challenge', 'The problems that the challenger sees.', challengeShape);

export function objections(input: MoveInput): Step<z.infer<ReturnType<typeof challengeShape>>, Move> {
  const { role, state, pass } = input;
  const scope =
    pass === 1
      ? 'List every problem that you see, all at once: you will be asked why if you raise one later.'
      : 'Issues that are not resolved stand, so do not repeat them. List only problems that are new or have come back, and say why each appears only now.';
  return {
    role,
    reply: CHALLENGE.for({ topics: idsOf(state.topics), known: idsOf(state.issues) }),
    prompt: promptFor(
      input,
      `You are the challenger, and you did not write this answer. Try to break it: check its facts against the files, and look for what it leaves out and for the case in which it fails. ${scope} Raise none to seem thorough. Stay under ${CHALLENGE_WORDS} words.`,
    ),
    read(reply, { check, say }) {
      const issues = new Map(state.issues.map((issue) => [issue.id, issue]));
      const raised = new Map<string, Issue>();
      for (const said of reply.issues) {
        // An issue that comes back keeps its number, also when the model fails to say that it is the same.
        const same = issues.get(said.id) ?? [...issues.values()].find(({ title }) => sameName(title, said.title));
        const id = same?.id ?? `D${issues.size + 1}`;
        const whyOnlyNow = pass === 1 ? '' : said.whyOnlyNow.trim() || 'No reason was given.';
        const issue: Issue = {
          ...said,
          id,
          whyOnlyNow,
          topics: uniq(said.topics),
          material: said.material || (same?.material ?? false),
          quotes: check(said.quotes),
          status: 'open',
          response: same?.response ?? '',
          remark: '',
        };
        issues.set(id, issue);
        raised.set(id, issue);
      }
      const claims = Array.from(raised.values(), ({ id, title, evidence, impact, quotes }) => ({
        id,
        headline: title,
        text: `${evidence} ${impact}`,
        quotes,
      }));
      const lead = raised.size === 0 ? 'No new issue.' : `${counted(raised.size, 'issue')}.`;
      return { speech: say({ lead, claims }), state: { ...state, issues: [...issues.values()] } };
    },
  };
}

const recheckShape = ({ issues, topics, mayMeasure }: { issues?: Ids; topics?: Ids; mayMeasure?: boolean }) =>
  z.object({
    issues: each(
      issues,
      () => z.object({ why: prose(200, 'One sentence.'), status: IssueStatus }),
      'Each issue that was not resolved, by id.',
    ),
    rechecked: each(topics, () => yesOrNo('Whether you have checked its current answer.'), 'Each topic, by id.'),
    shown: each(topics, () => shownByQuotes, "Each topic's current answer, by id."),
    ending: z.enum(['continue', 'sufficient', 'needs user', 'blocked']),
    why: prose(300, 'Why the pass ends so.'),
    nextIssue: oneOf(issues && [...issues, NONE], 'To continue: a material issue that is still open.'),
    plannedChange: prose(240, 'To continue: what the next pass should change. Otherwise empty.'),
    questions: several(
      z.object({
        question: prose(240, 'The choice, for someone who has not followed the exchange.'),
        options: several(
          z.object({ label: prose(80, 'A few words.'), effect: prose(200, 'What follows from it.') }),
          [2, 3],
          'The one that you recommend comes first.',
        ),
      }),
      [0, 3],
      'If the user is needed: all of their choices at once.',
    ),
    ...uncertainties,
    experiments: proposals(mayMeasure),
    confidence: rating,
  });

export type Recheck = z.infer<ReturnType<typeof recheckShape>>;

export const RECHECK = new ReplyKind('recheck', "The challenger's marks, and how the pass ends.", recheckShape);

export function recheck(input: MoveInput): Step<Recheck, Move & { reply: Recheck }> {
  const { run, role, state } = input;
  const mayMeasure = mayPropose(run.settings);
  return {
    role,
    reply: RECHECK.for({ issues: idsOf(unresolved(state)), topics: idsOf(state.topics), mayMeasure }),
    prompt: promptFor(
      input,
      `You are the challenger. Check every topic of the current answer again, and mark each issue by what the answer now says, not by what the synthesizer promises. Then end the pass in one of four ways:
- sufficient: every material issue is resolved and you have rechecked every topic.
- continue: a material issue is still open, and you can name the change that would resolve it.
- needs user: a weighty choice is the user's to make. Facts and small defaults are not.
- blocked: something that is needed cannot be had.
Rate your confidence in the answer as it stands. Stay under ${RECHECK_WORDS} words.`,
    ),
    read(reply, { say }) {
      const topics = state.topics.map((topic): Topic => {
        if (topic.status === 'reopened') return topic;
        return { ...topic, shown: reply.shown[topic.id], status: reply.rechecked[topic.id] ? 'rechecked' : 'answered' };
      });
      const issues = state.issues.map((issue) => {
        const mark = reply.issues[issue.id];
        return mark ? { ...issue, status: mark.status, remark: mark.why } : issue;
      });
      const marks = mapKeys(reply.issues, ({ status }, id) => `${id} ${status}`);
      return {
        reply,
        speech: say({ lead: reply.why, remarks: mapValues(marks, ({ why }) => why) }),
        state: { ...state, ...readUncertainties(reply), rating: reply.confidence, plannedChange: '', topics, issues },
      };
    },
  };
}
