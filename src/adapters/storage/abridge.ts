import { EMPTY_STATE } from '../../domain/state';
import { NEWLINE } from './json-lines';

/** These go by how the writer begins a line. One that begins otherwise is kept whole. */
const UNLISTED = /^\{"type":"(?:prefix|sent|calling|called|looked|step|shown|cast|phase)"/;
const ASKED = '{"type":"asked","ask":';

const NO_CONTEXT = Buffer.from(`,"context":${JSON.stringify(EMPTY_STATE.context)}`);

/**
 * A journal without the context and the transcript. They are nearly all of its bytes and no part of its card, so a
 * listing need not parse them. The last whole line stays, for its time.
 */
export function abridged(journal: Buffer): Buffer {
  const lastBreak = journal.lastIndexOf(NEWLINE);
  const kept: Buffer[] = [];
  for (let start = 0, end = 0; start < journal.length; start = end) {
    end = journal.indexOf(NEWLINE, start) + 1 || journal.length;
    const opening = journal.toString('latin1', start, start + ASKED.length);
    if (opening === ASKED) kept.push(...withoutContext(journal.subarray(start, end)));
    else if (end > lastBreak || !UNLISTED.test(opening)) kept.push(journal.subarray(start, end));
  }
  return Buffer.concat(kept);
}

/** Quotes inside a JSON string are escaped, so no text can pass for one of these keys. */
function withoutContext(asked: Buffer): Buffer[] {
  const [from, to] = [asked.indexOf(',"context":{'), asked.lastIndexOf(',"at":')];
  return from > 0 && to > from ? [asked.subarray(0, from), NO_CONTEXT, asked.subarray(to)] : [asked];
}
