import type { ProtocolChoice } from '../domain/deliberation/plan';
import { InputError } from '../domain/fault';
import type { JobRequest } from '../domain/jobs/job';
import type { Context } from '../domain/sources/context';
import type { Job, Protocol } from '../engine/protocol';
import { listed } from '../util/text';
import { advocates } from './advocates';
import { challenge } from './challenge';
import { court } from './court';
import { debate } from './debate';
import { openQuestions, reviewDocument } from './documents';
import { FOLLOW_UP } from './follow-up';
import { reviewChanges } from './review-changes';

/** The protocols that the user chooses from. The first is the default. */
export const PROTOCOLS: readonly Protocol[] = [court, advocates, debate, challenge].map((protocol) => ({
  ...protocol,
  // Any result can be followed up, and only a reply that is in the prefix from the start can use its cache.
  replies: [...protocol.replies, FOLLOW_UP],
}));

export const DEFAULT_PROTOCOL = court.name;

export function jobFor(request: JobRequest, context: Context): Job {
  switch (request.job) {
    case 'open-questions':
      return openQuestions(request.document);
    case 'review-document':
      return reviewDocument(request.document);
    case 'review-changes':
      return reviewChanges(request, context);
  }
}

export const PROTOCOL_CHOICES: readonly ProtocolChoice[] = PROTOCOLS.map(
  ({ name, title, purpose, options, asksQuestions }) => ({
    name,
    title,
    purpose,
    asksQuestions,
    comparesOptions: options !== undefined,
  }),
);

export function protocolNamed(name: string): Protocol {
  const protocol = PROTOCOLS.find((candidate) => candidate.name === name);
  if (protocol) return protocol;
  throw new InputError(
    `There is no protocol "${name}". The protocols are ${listed(PROTOCOLS.map((known) => known.name))}.`,
  );
}
