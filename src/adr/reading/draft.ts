import { LINE_END } from '../../util/text';
import { isPlaceholder, plain } from '../document/markup';
import { bodySections, outlineOf, type Outline } from '../document/outline';
import { yStatementAt } from './options';
import { decisionOf, decisionSections, recordOf, writtenIn, type AdrRecord } from './record';

/** What a deliberation on a draft starts from. */
export interface Draft {
  readonly question: string;
  readonly options: string[];
  /** What its author leans to. Blank while the section is empty or holds only placeholders. */
  readonly decision: string;
}

const LONGEST_NAME = 80;

export function readDraft(path: string, text: string): Draft {
  const outline = outlineOf(path, text);
  const { title, options } = recordOf(outline);
  const context = bodySections(outline).find(({ topic }) => topic === 'context');
  const words = context ? writtenIn(outline, context).map(plain).join(' ') : '';
  const sentences = words.split(/(?<=[.!?])\s|(?<=[。？])/);
  const asked = sentences.findLast((sentence) => /[?？]$/.test(sentence));
  // A question such as "Which one should we use?" needs the title to make sense.
  const parts = title.endsWith('?') ? [title] : [isPlaceholder(title) ? '' : title, asked];
  const question = parts.filter(Boolean).join(': ');
  return { question, options: options.map(nameOfOption), decision: decisionOf(outline) };
}

/** A long item is a name and then its description, which the roles read in the draft itself. */
const nameOfOption = (option: string): string =>
  option.length > LONGEST_NAME ? (option.split(/: | [-–—] |\. |：/, 1)[0] ?? option) : option;

/** The draft as roles may see it: its Decision section is blank, and every other line is where it was. */
export function withoutDecision(path: string, text: string): string {
  const parts = text.split(new RegExp(`(${LINE_END.source})`));
  for (const { line, body, end } of decisionSections(outlineOf(path, text))) {
    parts[2 * line] = parts[2 * line]?.replace(/[:：].*/, '') ?? '';
    for (let hidden = body; hidden < end; hidden++) parts[2 * hidden] = '';
  }
  return parts.join('');
}

/** A record is open to deliberation while it says so, or says nothing and has no decision yet. */
export function isDraft({ status, title }: AdrRecord, outline: Outline): boolean {
  if (status !== 'unknown') return status === 'draft' || status === 'proposed';
  const isYStatement = decisionSections(outline).length === 0 && yStatementAt(outline) >= 0;
  return isPlaceholder(title) || (decisionOf(outline) === '' && !isYStatement);
}
