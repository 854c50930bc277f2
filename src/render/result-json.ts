import { choiceIn } from '../domain/decisions/decision';
import { currentEntry, decisionPredatesVerdict, ownReason } from '../domain/decisions/logged';
import { isFound, type Quote } from '../domain/deliberation/blocks';
import { isShown, recommendedOption, type Verdict } from '../domain/deliberation/verdict';
import { itemStates } from '../domain/jobs/agenda-items';
import { agendaOf, type State } from '../domain/journal/state';
import { timelineOf, type TimelineStep } from '../domain/journal/timeline';
import { agentPrompt } from './agents';

const evidenceOf = (quotes: readonly Quote[]): object[] =>
  quotes.filter(isFound).map(({ path, origin = 'file', from, to, text }) => ({ path, origin, from, to, text }));

/** All that a result holds, for `--json`. Scripts rely on these names, so they are spelled out apart from the journal's. */
export function resultJson(state: State, verdict: Verdict): Record<string, unknown> {
  const { headline, summary, problem, borrowed, caveats, confidence, hingesOn, givenUp, dissent, revisit } = verdict;
  return {
    headline,
    summary,
    problem,
    amended: recommendedOption(verdict)?.amended ?? null,
    borrowed,
    caveats,
    confidenceReasons: confidence ? [confidence.reason, ...confidence.doubts] : [],
    factors: verdict.factors.map((factor) => ({
      text: factor.text,
      shown: isShown(factor),
      evidence: evidenceOf(factor.claims.flatMap(({ quotes }) => quotes)),
    })),
    hingesOn,
    checks: verdict.verify.map(({ claim, check }) => ({ assumption: claim, check })),
    steps: verdict.steps.map(({ text, files }) => ({
      text,
      files: files.map(({ path }) => path),
      newFiles: files.flatMap(({ path, isNew }) => (isNew ? path : [])),
    })),
    sideFindings: verdict.sideFindings.map(({ text, quotes }) => ({ text, evidence: evidenceOf(quotes) })),
    options: verdict.options.map(({ name, summary: position, amended = null, pros, cons, risk }) => ({
      name,
      summary: position,
      amended,
      pros,
      cons,
      risk,
    })),
    experiments: state.experiments.map(({ id, question, command, outcomes, result }) => ({
      id,
      question,
      command,
      outcomes,
      result: result?.source.text ?? null,
    })),
    givenUp,
    dissent,
    revisit,
    tables: verdict.blocks.flatMap((block) =>
      block.kind === 'table' ? { title: block.title, columns: block.columns, rows: block.rows } : [],
    ),
    lists: verdict.blocks.flatMap((block) =>
      block.kind === 'list'
        ? {
            title: block.title,
            items: block.items.map(({ text, detail = '', by = null, quotes = [] }) => ({
              text,
              detail,
              by,
              evidence: evidenceOf(quotes),
            })),
          }
        : [],
    ),
    quickAnswer: state.framing?.quickAnswer.text ?? null,
    agentPrompt: agentPrompt(state) || null,
    decision: decisionJson(state),
    timeline: timelineOf(state).map((step) => stepJson(step, state)),
  };
}

/** A document's items and where each stands. Undefined until they have been listed. */
export function agendaJson(state: State): object | undefined {
  const agenda = agendaOf(state);
  const items = itemStates(state).map(({ item, status, choice, comment, problem }) => ({
    id: item.id,
    title: item.title,
    detail: item.detail,
    tags: item.tags,
    evidence: evidenceOf([item.quote]),
    options: item.options.map(({ name, summary, rewrite }) => ({ name, summary, rewrite })),
    recommendation: item.options[item.recommended]?.name ?? null,
    worthDeliberating: item.escalation?.why ?? null,
    status,
    choice: choice?.name ?? null,
    comment: comment || null,
    problem: problem || null,
    deliberation: state.settlements[item.id]?.deliberation ?? null,
  }));
  return agenda && { document: agenda.path, caveats: agenda.caveats, items };
}

function decisionJson(state: State): object | null {
  const entry = currentEntry(state);
  if (!entry) return null;
  return {
    choice: choiceIn(entry) ?? null,
    reason: ownReason(entry, state),
    predatesVerdict: decisionPredatesVerdict(state),
  };
}

function stepJson(step: TimelineStep, state: State): object {
  if (step.kind === 'adr') return { kind: 'adr', path: step.adr.path, removed: step.removed };
  const followed = step.followed?.headline ?? null;
  if (step.kind === 'decision') {
    const { entry, current } = step;
    return { kind: 'decision', choice: choiceIn(entry) ?? null, reason: ownReason(entry, state), followed, current };
  }
  const { number, amendment, verdict } = step.segment;
  const asked = { kind: amendment?.kind ?? 'verdict', number, text: amendment?.text ?? null };
  return { ...asked, followed, headline: verdict?.headline ?? null, status: step.status };
}
