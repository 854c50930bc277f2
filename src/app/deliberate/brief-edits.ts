import { nextOptionId, type Brief, type Option, type Setup } from '../../domain/deliberation/brief';
import type { JournalEvent } from '../../domain/journal/events';
import { sameName } from '../../util/text';

/** A brief as a framing proposed it, and as the user left it. */
interface Revision {
  readonly proposed: Brief;
  edited: Brief;
}

/** A new framing's brief, with all that the user has changed in the earlier ones. The rest is proposed anew. */
export function withUserEdits(framed: Brief, events: readonly JournalEvent[]): Brief {
  const revisions = revisionsIn(events);
  const latest = revisions.at(-1)?.edited;
  if (!latest) return framed;
  const text = (field: 'question' | 'stakes'): string =>
    revisions.some(({ proposed, edited }) => proposed[field] !== edited[field]) ? latest[field] : framed[field];
  const lines = (field: 'mustHaves' | 'niceToHaves'): string[] => {
    const added = revisions.flatMap(({ proposed, edited }) => without(edited[field], proposed[field]));
    const removed = revisions.flatMap(({ proposed, edited }) => without(proposed[field], edited[field]));
    const own = latest[field].filter((line) => added.includes(line));
    return [...own, ...without(framed[field], [...added, ...removed])];
  };
  return {
    ...framed,
    question: text('question'),
    stakes: text('stakes'),
    mustHaves: lines('mustHaves'),
    niceToHaves: lines('niceToHaves'),
    options: withUnticked(framed.options, latest.options, revisions),
  };
}

/** The protocol's fields that the user has set in any brief so far. */
export function userSetup(events: readonly JournalEvent[]): Setup {
  const changes = revisionsIn(events).flatMap(({ proposed, edited }) =>
    Object.entries(edited.setup).filter(([id, value]) => value !== proposed.setup[id]),
  );
  return Object.fromEntries(changes);
}

function revisionsIn(events: readonly JournalEvent[]): Revision[] {
  const revisions: Revision[] = [];
  for (const event of events) {
    const revision = revisions.at(-1);
    if (event.type === 'framed') revisions.push({ proposed: event.brief, edited: event.brief });
    else if (event.type === 'revised' && revision) revision.edited = event.brief;
  }
  return revisions;
}

const without = (lines: readonly string[], others: readonly string[]): string[] =>
  lines.filter((line) => !others.some((other) => sameName(line, other)));

/** Framing keeps the ticked options itself. One that the user wrote or unticked stays too, and stays unticked. */
function withUnticked(framed: readonly Option[], latest: readonly Option[], revisions: readonly Revision[]): Option[] {
  const same = (a: Option, b: Option): boolean =>
    a.name === b.name && a.summary === b.summary && a.included === b.included;
  const touched = revisions.flatMap(({ proposed, edited }) =>
    edited.options.filter((option) => !proposed.options.some((other) => same(option, other))),
  );
  const unticked = latest.filter((option) => !option.included && touched.some((other) => same(option, other)));
  const options = framed.filter(({ name }) => !unticked.some((own) => sameName(own.name, name)));
  for (const option of unticked) {
    options.push(options.some(({ id }) => id === option.id) ? { ...option, id: nextOptionId(options) } : option);
  }
  return options;
}
