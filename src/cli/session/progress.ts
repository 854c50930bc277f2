import type { Deliberation } from '../../app/deliberate/deliberation';
import { isFound, type Block, type Claim } from '../../domain/deliberation/blocks';
import type { Brief } from '../../domain/deliberation/brief';
import { byKind, keptFindings } from '../../domain/deliberation/investigation';
import type { Estimate, Plan } from '../../domain/deliberation/plan';
import type { JournalEvent, Live } from '../../domain/journal/events';
import type { SearchProgress } from '../../domain/sources/context';
import { placeOf } from '../../domain/sources/quotes';
import { searchedSoFar } from '../../render/context';
import { duration, price } from '../../render/estimate';
import { activityLine, silenceNotice, silentCalls } from '../../render/waiting';
import { oneLine } from '../../util/text';
import { say } from '../terminal';

/** Prints a run as it happens: phases, research, retries, and the headlines of each speech. */
export function printProgress(deliberation: Deliberation): void {
  const before = new Map<string, Live>();
  const waits = new WaitReporter();
  deliberation.listen({
    event: (event) => say(...linesFor(event).map((line) => line.replaceAll('\n', ' '))),
    live(live) {
      const { research = [], retry } = before.get(live.key) ?? {};
      before.set(live.key, live);
      const name = live.speaker.title;
      say(...live.research.slice(research.length).map((summary) => `  ${oneLine(`${name}: ${summary}`)}`));
      say(...waits.linesFor(live));
      if (live.retry && live.retry !== retry) {
        say(`  ${oneLine(`${name}: ${live.retry.reason}`)} Trying again (${live.retry.attempt} of ${live.retry.of}).`);
      }
    },
  });
}

/** Prints how far a slow search has come, every few seconds. */
export function searchProgress(): (progress: SearchProgress | undefined) => void {
  let due = 0;
  return (progress) => {
    if (!progress || Date.now() < due) return;
    due = Date.now() + 3000;
    say(searchedSoFar(progress));
  };
}

export function showPlan({ estimate, fields, warnings, writes }: Plan): void {
  say(
    ...fields
      .filter(({ value }) => value)
      .map(
        ({ label, value, choices }) =>
          `  ${label}: ${oneLine(choices?.find((choice) => choice.value === value)?.label ?? value)}`,
      ),
    `Expected: ${estimateLine(estimate)}`,
    writes && `Writes ${writes}`,
    ...warnings,
  );
}

export const estimateLine = (estimate: Estimate): string => `${price(estimate)}, ${duration(estimate)}`;

export const briefLines = (brief: Brief): string[] =>
  [
    brief.question,
    ...brief.options.map(
      ({ name, included, contradicts }) =>
        `  ${included ? '[x]' : '[ ]'} ${name}${contradicts ? ` (goes against ${contradicts.path})` : ''}`,
    ),
    ...brief.mustHaves.map((line) => `  Must have: ${line}`),
    ...brief.niceToHaves.map((line) => `  Nice to have: ${line}`),
    ...(brief.facts ?? []).map((line) => `  Fact: ${line}`),
  ].map((line) => line.replaceAll('\n', ' '));

function linesFor(event: JournalEvent): string[] {
  switch (event.type) {
    case 'framed': {
      const { brief, framing, investigation } = event;
      return [
        ...byKind(keptFindings(investigation, brief)).flatMap(({ title, findings }) => [
          '',
          title,
          ...findings.map(claimLine),
        ]),
        '',
        ...briefLines(brief),
        `  Quick answer: ${framing.quickAnswer.text}`,
        ...framing.advice.map((advice) => `  ${advice}`),
        ...(framing.suggestion.protocol === brief.protocol
          ? []
          : [`  Suggested protocol: ${framing.suggestion.protocol}. ${framing.suggestion.why}`]),
      ];
    }
    case 'cast':
      return [
        '',
        'Cast',
        ...event.cast.map(
          ({ title, model, access, problem, isolated }) =>
            `  ${title}: ${model}, ${problem ? 'not ready' : 'ready'}, ${isolated ? 'isolated' : 'not isolated'}. ${access}.`,
        ),
      ];
    case 'phase':
      return ['', event.title];
    case 'shown':
      return blockLines(event.block).map((line) => `  ${line}`);
    case 'verdict':
      return event.verdict.caveats.map((caveat) => `Note: ${caveat}`);
    case 'written':
      return [`Wrote ${event.path}`];
    default:
      return [];
  }
}

function blockLines(block: Block): string[] {
  switch (block.kind) {
    case 'speech':
      return [`${block.speaker.title}: ${block.lead}`, ...block.claims.map(claimLine)];
    case 'examination':
      return block.answers.length > 0
        ? [`${block.speaker.title}: ${block.question}`, ...block.answers.map(({ claim }) => claimLine(claim))]
        : [];
    case 'ledger':
      return [block.entries.map(({ id, status }) => `${id} ${status}`).join(', ')];
    case 'list':
      return block.items.map(({ text, url }) => (url ? `${text} ${url}` : text));
    default:
      return [];
  }
}

function claimLine({ id, headline, quotes }: Claim): string {
  const places = quotes.map((quote) =>
    isFound(quote) ? `${placeOf(quote)}${quote.picked ? ', picked' : ''}` : 'a quote was struck',
  );
  return `  ${id} ${headline} [${places.join(', ') || 'unsourced'}]`;
}

const REPORT_MS = 30_000;

/** Gives the lines that tell of a long wait: one notice of a silence, and now and then what a slow model has done. */
export class WaitReporter {
  private readonly steps = new Map<string, Live>();
  private reportedAt = 0;

  linesFor(live: Live, now = Date.now()): string[] {
    const wasSilent = silentCalls(this.steps.values()).length > 0;
    this.steps.set(live.key, live);
    const silent = silentCalls(this.steps.values());
    if (silent.length > 0 && !wasSilent) return [oneLine(silenceNotice(silent, 'terminal'))];

    const { call, speaker } = live;
    const isWorking = call?.doing === 'thinking' || call?.doing === 'writing';
    if (!isWorking || call.isSilent || now - Math.max(call.startedAt, this.reportedAt) < REPORT_MS) return [];
    this.reportedAt = now;
    return [`  ${oneLine(speaker.title)}: ${activityLine(call, now)}`];
  }
}
