import type { AgendaItem } from '../../domain/agenda';
import type { Job } from '../../engine/protocol';
import { listed } from '../../util/wording';
import { raised, THRESHOLD } from '../common/signals';
import { FINDINGS, OPEN_QUESTIONS, readDocument, type SaidItem } from './agenda';

/** The signals that make an item worth deliberating, in words; or undefined if it is not. */
function weight(item: SaidItem): string | undefined {
  const names = raised(item.signals);
  return names.length >= THRESHOLD && !item.obviousWinner ? listed(names) : undefined;
}

export const openQuestions = (path: string): Job =>
  readDocument(
    {
      phase: { key: 'open-questions', title: 'Open questions' },
      noun: 'open question',
      reply: OPEN_QUESTIONS,
      task: 'Find the questions that it leaves open: those it asks, those it marks as to be decided, and choices that it needs but never makes. Leave out what the document or an accepted ADR already settles.',
      tags: () => [],
      escalation(item): AgendaItem['escalation'] {
        const signals = weight(item);
        return signals
          ? { protocol: 'advocates', why: `This question is ${signals}, with no obvious winner.`, automatic: false }
          : undefined;
      },
    },
    path,
  );

export const reviewDocument = (path: string): Job =>
  readDocument(
    {
      phase: { key: 'review', title: 'Review' },
      noun: 'finding',
      reply: FINDINGS,
      task: 'Review it as the engineer who must build from it. Report where it contradicts itself, the code or an accepted ADR, where it could not work, and where two readers would build different things. Leave out matters of style. Call a finding confirmed only if the files prove it.',
      tags: ({ priority, verdict }) => [priority, verdict],
      escalation(item): AgendaItem['escalation'] {
        const grave = item.verdict === 'confirmed' && item.priority !== 'P2' && item.design;
        const signals = grave && weight(item);
        if (!signals) return undefined;
        return {
          protocol: 'advocates',
          why: `This is a confirmed ${item.priority} design finding that is ${signals}, with no obvious fix.`,
          automatic: true,
        };
      },
    },
    path,
  );
