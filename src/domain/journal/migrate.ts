import { cloneDeepWith } from 'es-toolkit';
import { isObject } from '../../util/json';
import { slug } from '../../util/slug';

// Upgrades events of journal versions 1 and 2 as they are read. The file is never rewritten. A resumed journal has new
// events after its old ones, so every upgrade must leave a new event as it is. Version 1 only lacks `calling` events.

type Stored = Record<string, unknown>;

/** The events of today's format that an old one stands for. They are validated afterwards. */
export function migrateEvent(event: unknown): unknown[] {
  if (!isObject(event)) return [event];
  switch (event.type) {
    case 'asked':
      return [withOrigins(asJobRequest(event) ?? event)];
    case 'segment':
      return [DOCUMENT_JOBS.has(event.protocol) ? { type: 'running', at: event.at } : event];
    case 'shown':
      return isAgenda(event.block) ? [] : [withOrigins(event)];
    case 'cast':
      return [withPhaseKeys(event)];
    case 'verdict':
      return [withOrigins(asJobResult(event) ?? { ...event, verdict: upgradedVerdict(event.verdict) })];
    default:
      return [event];
  }
}

/** A document command was a protocol, whose verdict was blank but for an agenda. */
const DOCUMENT_JOBS = new Map<unknown, { job: string; title: string }>([
  ['open-questions', { job: 'open-questions', title: 'Open questions' }],
  ['review', { job: 'review-document', title: 'Review' }],
]);

const isAgenda = (block: unknown): block is Stored => isObject(block) && block.kind === 'agenda';

function asJobRequest({ ask, context, at }: Stored): Stored | undefined {
  const { protocol, document } = isObject(ask) ? ask : ({} as Stored);
  const known = DOCUMENT_JOBS.get(protocol);
  const request = { job: known?.job, document };
  return known && { type: 'requested', at, request, title: `${known.title}: ${String(document)}`, context };
}

function asJobResult({ verdict, at }: Stored): Stored | undefined {
  const { blocks, headline, summary, caveats } = isObject(verdict) ? verdict : ({} as Stored);
  const agenda = Array.isArray(blocks) ? blocks.find(isAgenda) : undefined;
  return agenda && { type: 'finished', at, result: { ...agenda, headline, summary, caveats } };
}

/** Text that was not from a file had a made-up path, and no origin. */
function withOrigins(event: Stored): unknown {
  return cloneDeepWith(event, (part: unknown) => {
    if (!isObject(part) || typeof part.path !== 'string' || typeof part.text !== 'string') return undefined;
    if (/^Pasted source \d+$/.test(part.path)) return { origin: 'pasted', ...part };
    return part.path === 'Other ADRs' ? { origin: 'listing', ...part } : part;
  });
}

/** A phase's key was the slug of its title. */
function withPhaseKeys(event: Stored): Stored {
  if (!Array.isArray(event.outline)) return event;
  const named = (title: unknown): unknown => (typeof title === 'string' ? { key: slug(title), title } : title);
  return { ...event, outline: event.outline.map(named) };
}

const ORDER_CAVEAT = 'The order of the speeches changed the verdict';

function upgradedVerdict(verdict: unknown): unknown {
  if (!isObject(verdict)) return verdict;
  const { options, blocks, caveats } = verdict;
  if (!Array.isArray(options) || !Array.isArray(blocks) || !Array.isArray(caveats)) return verdict;
  // A caveat's first words stood for this flag.
  const orderMattered = caveats.some((caveat) => String(caveat).startsWith(ORDER_CAVEAT));
  return {
    ...verdict,
    options: options.map(withCons),
    blocks: blocks.map(withRole),
    ...(orderMattered && { orderMattered }),
  };
}

/** An option had one drawback in place of its cons. */
function withCons(option: unknown): unknown {
  return isObject(option) && option.drawback ? { cons: [option.drawback], ...option } : option;
}

const LIST_ROLES: Stored = { good: 'upheld', warning: 'unresolved' };

/** A list's colour stood for its role. */
function withRole(block: unknown): unknown {
  const role = isObject(block) && block.kind === 'list' && LIST_ROLES[String(block.tone)];
  return role ? { role, ...block } : block;
}
