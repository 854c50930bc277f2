import { choiceOf, reasonOf, type ListedDecision } from '../domain/decisions/decision';
import { decisionPredatesVerdict, savedAdr } from '../domain/decisions/logged';
import { answerLines, optionsOf } from '../domain/deliberation/brief';
import { byKind, keptFindings } from '../domain/deliberation/investigation';
import { itemStates } from '../domain/jobs/agenda-items';
import { isReview } from '../domain/jobs/review';
import type { JournalEvent } from '../domain/journal/events';
import { allSegments, constraintsOf, isFollowUp, quoteCounts } from '../domain/journal/segments';
import { agendaOf, titleOf, type Meter, type Segment, type State } from '../domain/journal/state';
import { tokensIn } from '../domain/model-call';
import { includedItems } from '../domain/sources/context';
import { bullets, code, inline, section, sections } from '../util/markdown';
import { counted, dollars, isoDate } from '../util/text';
import { experimentMarkdown } from './experiment';
import { agendaItemMarkdown, blockMarkdown, claimMarkdown, table, verdictMarkdown, type TableStyle } from './result';
import { reviewMarkdown } from './review';
import { AMENDMENT_LABELS, BEFORE_THE_CHANGE, logNotes, timelineMarkdown } from './timeline';

export function meterLine({ usage, usd, calls, unpriced, ms }: Meter): string {
  const tokens = tokensIn(usage);
  const parts = [
    `${Math.round(ms / 1000)} s`,
    counted(calls, 'call'),
    tokens > 0 && counted(tokens, 'token'),
    unpriced < calls && dollars(usd),
  ];
  return parts.filter(Boolean).join(', ');
}

/** The result, for a pull request. */
export function summaryMarkdown(state: State, style?: TableStyle): string {
  if (agendaOf(state)) return agendaMarkdown(state);
  if (isReview(state)) return reviewMarkdown(state);
  const { verdict, segments } = state;
  const { found, struck, picked } = quoteCounts(state);
  const models = new Set(segments.flatMap(({ cast }) => cast.map(({ model }) => model)));
  return `${sections(
    `## ${inline(titleOf(state))}`,
    inline(state.brief?.stakes ?? ''),
    decisionLine(state),
    section('Under these changed constraints:', bullets(constraintsOf(state).map(inline))),
    verdict ? verdictMarkdown(verdict, 3, style) : 'There is no result yet.',
    segments[0] &&
      !state.brief?.quick &&
      `_Deliberated by ${inline([...models].join(', '))} under the ${inline(segments[0].protocol)} protocol. Quotes: ${found} found, ${picked ? `${picked} picked from a menu, ` : ''}${struck} struck._`,
  )}\n`;
}

/** The result, then everything that was said. */
export function exportMarkdown(state: State): string {
  if (agendaOf(state) || isReview(state)) return summaryMarkdown(state);
  return `${sections(
    summaryMarkdown(state).trimEnd(),
    timelineMarkdown(state),
    briefMarkdown(state),
    ...state.experiments.map((experiment) => experimentMarkdown(experiment, 2)),
    ...allSegments(state).map((segment) => segmentMarkdown(segment, state)),
    `_${isoDate(state.createdAt)}: ${meterLine(state.meter)}._`,
  )}\n`;
}

export function agendaMarkdown(state: State): string {
  const agenda = agendaOf(state);
  if (!agenda) return '';
  const items = sections(...itemStates(state).map(agendaItemMarkdown));
  return `# ${inline(agenda.title)}: ${code(agenda.path)}\n\n${items || 'Nothing to report.'}\n`;
}

export function logMarkdown(entries: readonly ListedDecision[]): string {
  const rows = entries.map((entry) => [
    isoDate(entry.at),
    entry.question,
    entry.choice,
    entry.reason,
    entry.deliberated ? 'yes' : 'no',
    entry.path ?? '',
    logNotes(entry).join('; '),
  ]);
  const header = ['Date', 'Question', 'Decision', 'Reason', 'Deliberated', 'Recorded in', 'Notes'];
  return `# Decision log\n\n${rows.length > 0 ? table([header, ...rows]) : 'No decision has been made yet.'}\n`;
}

/** Everything that was sent to a model, as plain text. A prefix is shown once, however many calls began with it. */
export function sentText(events: readonly JournalEvent[]): string {
  const titled = (title: string, body: string): string => `${'='.repeat(100)}\n${title}\n${'='.repeat(100)}\n${body}`;
  const roles = new Map<string, string>();
  const parts = events.flatMap((event) => {
    if (event.type === 'prefix') {
      const { id, rules, context, tools } = event;
      return titled(`Prefix ${id}`, sections(rules, context, `Tools: ${JSON.stringify(tools)}`));
    }
    if (event.type === 'looked') {
      return titled(`Research result for ${roles.get(event.conversation)}: ${event.lookup.summary}`, event.lookup.text);
    }
    if (event.type !== 'sent') return [];
    const { conversation, role, model, origin, provider, prefix, prompt } = event;
    roles.set(conversation, role);
    return titled(`${role}, to ${model} (${origin ?? provider}), after prefix ${prefix}`, prompt);
  });
  return `${sections(...parts) || 'Nothing has been sent.'}\n`;
}

function decisionLine(state: State): string {
  const { decision, verdict } = state;
  const choice = decision && verdict && choiceOf(decision, verdict);
  if (!choice) return '';
  const adr = savedAdr(state).current;
  const parts = [
    `**Decision: ${inline(choice)}**`,
    decisionPredatesVerdict(state) && `_(${BEFORE_THE_CHANGE})_`,
    inline(reasonOf(decision)),
    adr && `See ${code(adr)}.`,
  ];
  return parts.filter(Boolean).join(' ');
}

function briefMarkdown({ brief, notes, context, investigation }: State): string {
  if (!brief) return '';
  const titled = (title: string, lines: readonly string[]): string => section(title, bullets(lines.map(inline)));
  return sections(
    '## Brief',
    bullets(optionsOf(brief).map(({ name, summary }) => `**${inline(name)}** ${inline(summary)}`)),
    ...byKind(keptFindings(investigation, brief)).map(({ title, findings }) =>
      section(`${title}:`, bullets(findings.map(claimMarkdown))),
    ),
    titled('Must have:', brief.mustHaves),
    titled('Nice to have:', brief.niceToHaves),
    titled('From the user:', [...answerLines(brief), ...notes.map(({ text }) => text)]),
    section('Context:', bullets(includedItems(context).map(({ path }) => code(path)))),
  );
}

function segmentMarkdown(segment: Segment, state: State): string {
  const { amendment, phases, verdict } = segment;
  const isElsewhere = isFollowUp(segment) || segment === state.segments.findLast((other) => !isFollowUp(other));
  return sections(
    amendment && `## ${AMENDMENT_LABELS[amendment.kind]}: ${inline(amendment.text)}`,
    state.setAside.includes(segment) && '_The present result does not rest on this part._',
    ...phases.map(({ title, blocks }) =>
      section(`## ${inline(title)}`, sections(...blocks.map(({ block }) => blockMarkdown(block, 3)))),
    ),
    verdict && !isElsewhere && section('## Verdict at that point', verdictMarkdown(verdict, 3)),
  );
}
