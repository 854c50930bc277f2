import { answerLines, optionsOf } from '../domain/brief';
import { includedItems } from '../domain/context';
import { isReview } from '../domain/current-review';
import { choiceOf, type LoggedDecision } from '../domain/decision';
import type { JournalEvent } from '../domain/events';
import { byKind, keptFindings } from '../domain/investigation';
import {
  agendaOf,
  constraintsOf,
  quoteCounts,
  savedAdr,
  titleOf,
  type Meter,
  type Segment,
  type State,
} from '../domain/state';
import { tokensIn } from '../domain/usage';
import { isoDate } from '../util/dates';
import { bullets, code, inline, section, sections } from '../util/markdown';
import { counted, dollars } from '../util/wording';
import { experimentMarkdown } from './experiment';
import { agendaItemsMarkdown, blockMarkdown, claimMarkdown, table, verdictMarkdown, type TableStyle } from './result';
import { reviewMarkdown } from './review';

const AMENDMENTS = {
  'follow-up': 'Follow-up',
  option: 'Added option',
  constraint: 'Changed constraint',
  evidence: 'New evidence',
};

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
      `_Deliberated by ${inline([...models].join(', '))} under the ${inline(segments[0].protocol)} protocol. Quotes: ${found} found, ${picked ? `${picked} picked from a menu, ` : ''}${struck} struck._`,
  )}\n`;
}

/** The result, then everything that was said. */
export function exportMarkdown(state: State): string {
  if (agendaOf(state)) return agendaMarkdown(state);
  if (isReview(state)) return reviewMarkdown(state);
  const { segments, meter } = state;
  return `${sections(
    summaryMarkdown(state).trimEnd(),
    briefMarkdown(state),
    ...state.experiments.map((experiment) => experimentMarkdown(experiment, 2)),
    ...segments.map(segmentMarkdown),
    `_${isoDate(state.createdAt)}: ${meterLine(meter)}._`,
  )}\n`;
}

export function agendaMarkdown(state: State): string {
  const agenda = agendaOf(state);
  if (!agenda) return '';
  return `${sections(`# ${inline(agenda.title)}: ${code(agenda.path)}`, agendaItemsMarkdown(agenda, state.settlements, 2) || 'Nothing to report.')}\n`;
}

export function logMarkdown(entries: readonly LoggedDecision[]): string {
  const rows = entries.map(({ at, question, choice, reason, deliberated, path = '' }) => [
    isoDate(at),
    question,
    choice,
    reason,
    deliberated ? 'yes' : 'no',
    path,
  ]);
  return `# Decision log\n\n${rows.length > 0 ? table(['Date', 'Question', 'Decision', 'Reason', 'Deliberated', 'Recorded in'], rows) : 'No decision has been made yet.'}\n`;
}

/** Everything that was sent to a model, as plain text. A prefix is shown once, however many calls began with it. */
export function sentText(events: readonly JournalEvent[]): string {
  const titled = (title: string, body: string): string => `${'='.repeat(100)}\n${title}\n${'='.repeat(100)}\n${body}`;
  const roles = new Map<string, string>();
  const parts = events.flatMap((event) => {
    if (event.type === 'prefix') {
      return titled(
        `Prefix ${event.id}`,
        sections(event.rules, event.context, `Tools: ${JSON.stringify(event.tools)}`),
      );
    }
    if (event.type === 'looked') {
      return titled(`Research result for ${roles.get(event.conversation)}: ${event.lookup.summary}`, event.lookup.text);
    }
    if (event.type !== 'sent') return [];
    roles.set(event.conversation, event.role);
    return titled(
      `${event.role}, to ${event.model} (${event.origin ?? event.provider}), after prefix ${event.prefix}`,
      event.prompt,
    );
  });
  return `${sections(...parts) || 'Nothing has been sent.'}\n`;
}

function decisionLine(state: State): string {
  const { decision, verdict } = state;
  const choice = decision && verdict && choiceOf(decision, verdict);
  if (!choice) return '';
  const adr = savedAdr(state).current;
  return [
    `**Decision: ${inline(choice)}**`,
    'reason' in decision && inline(decision.reason),
    adr && `See ${code(adr)}.`,
  ]
    .filter(Boolean)
    .join(' ');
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

function segmentMarkdown({ amendment, phases }: Segment): string {
  return sections(
    amendment && `## ${AMENDMENTS[amendment.kind]}: ${inline(amendment.text)}`,
    ...phases.map(({ title, blocks }) =>
      section(`## ${inline(title)}`, sections(...blocks.map(({ block }) => blockMarkdown(block, 3)))),
    ),
  );
}
