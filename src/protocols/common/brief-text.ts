import { compact } from 'es-toolkit';
import { answerLines, optionsOf, type Option } from '../../domain/deliberation/brief';
import type { Addition, Run } from '../../engine/run';
import { bullets, section, sections } from '../../util/markdown';
import { oneLine } from '../../util/text';
import { suppliedText } from './experiments';

/** A longer question is background: the brief then has framing's sentence in its place. */
export const ONE_SENTENCE = 240;

/** The brief and what the user has added, as roles that may know the project read it. */
export function briefText({ ask, brief, additions, supplied, experiments }: Run): string {
  const added = (kind: Addition['kind']): string[] =>
    additions.flatMap((entry) => (entry.kind === kind ? entry.text : []));
  return sections(
    section('## The decision', sections(brief.question, brief.stakes && `At stake: ${brief.stakes}`)),
    ask.question.length > ONE_SENTENCE && section("## In the user's words", ask.question),
    section('## Must have', bulleted(brief.mustHaves)),
    section('## Nice to have', bulleted(brief.niceToHaves)),
    section('## Facts from the user', bulleted([...answerLines(brief), ...added('fact')])),
    section(
      '## Changed constraints: take these as true, even against the files or earlier speeches, and a later one over an earlier',
      bulleted(added('constraint')),
    ),
    section('## The user asks: answer in your reply, unless that has been done', bulleted(added('question'))),
    section('## From a web search, unchecked and not quotable', bulleted(added('web'))),
    suppliedText(supplied, experiments),
  );
}

/** What the user has in mind, for protocols that compare no options and so may know of a draft's decision. */
export function proposalText({ ask, brief }: Run): string {
  const options = optionsOf(brief).map(({ name, summary }) => (summary ? `${name}: ${summary}` : name));
  return sections(
    section('## What the user has in mind', bulleted(options)),
    section("## The draft's decision", ask.draft?.decision.trim() ?? ''),
  );
}

export const optionsText = (options: readonly Option[]): string =>
  section('## The options', bullets(options.map(optionLine)));

export function optionLine({ id, name, summary, contradicts }: Option): string {
  return oneLine(
    `${id}: ${name}${summary && `. ${summary}`}${contradicts ? ` (It goes against ${contradicts.path}.)` : ''}`,
  );
}

/** Bullets of one line each, without those that are blank. */
export const bulleted = (items: readonly (string | false | undefined)[]): string =>
  bullets(compact(compact(items).map(oneLine)));
