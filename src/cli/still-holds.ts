import { needsReview, type Premise } from '../app/check/premises';
import { quoted } from '../app/check/report';
import { EvidenceReview, type PremiseAnswer } from '../app/check/still-holds';
import { InputError } from '../domain/fault';
import { placeOf } from '../domain/sources/quotes';
import type { Folder } from '../engine/ports/folder';
import { parsePlace, tidyPath } from '../util/paths';
import { oneLine } from '../util/text';
import { Keyboard, say } from './terminal';

const WIDTH = 200;

/**
 * Renews a record's evidence. It writes nothing unless every premise has its answer.
 * @param answers Each as `PATH:LINE=CHOICE`, where the place is the one that `check` names.
 */
export async function stillHolds(
  folder: Folder,
  path: string,
  { answers: given, solved }: { readonly answers: readonly string[]; readonly solved: boolean },
): Promise<void> {
  const review = await EvidenceReview.open(folder, path);
  const known = new Map<Premise, PremiseAnswer>(
    solved ? review.adr.premises.filter(needsReview).map((premise) => [premise, 'solved']) : [],
  );
  for (const text of given) {
    const [, place = '', choice = ''] = /^(.*?:[\d-]+)=(.*)$/.exec(text) ?? [];
    const premise = review.adr.premises.find(({ quote }) =>
      [placeOf(quote), `${quote.path}:${quote.from}`].includes(tidyPath(place)),
    );
    const answer = premise && (await answerFrom(review, choice, []));
    if (!premise || !answer) {
      const places = review.adr.premises.map(({ quote }) => placeOf(quote)).join(', ') || 'none';
      throw new InputError(
        `--answer takes PLACE=PATH:LINE, PLACE=solved or PLACE=drop, not "${text}". The places are: ${places}.`,
      );
    }
    known.set(premise, answer);
  }
  const keyboard = new Keyboard();
  const asked = review.answers((premise) => ask(review, premise, keyboard), known);
  const answers = (await asked.finally(() => keyboard.close())) ?? known;
  for (const [premise, answer] of answers) say(before(premise), `  ${outcome(answer)}`);
  say(
    (await review.renew(answers))
      ? `Renewed the evidence of ${oneLine(path)}.`
      : `${oneLine(path)} has no evidence to renew.`,
  );
}

const before = ({ quote }: Premise): string => `${placeOf(quote)} was ${quoted(quote, WIDTH)}`;

function outcome(answer: PremiseAnswer): string {
  if (answer === 'solved') return 'Marked as a problem that is now solved.';
  return answer === 'drop' ? 'Removed.' : `Taking ${placeOf(answer)}: ${quoted(answer, WIDTH)}`;
}

async function ask(review: EvidenceReview, premise: Premise, keyboard: Keyboard): Promise<PremiseAnswer> {
  const candidates = await review.candidatesFor(premise);
  say(before(premise), ...candidates.map((each, at) => `  ${at + 1}. ${placeOf(each)}: ${quoted(each, WIDTH)}`));
  const prompt = `  Which line is it now? Type ${candidates.length > 0 ? 'a number, ' : ''}PATH:LINE, solved or drop:`;
  for (;;) {
    // Where nobody is at the terminal, input may stay open for ever.
    const typed = process.stdin.isTTY ? await keyboard.ask(prompt) : undefined;
    if (typed === undefined) {
      const place = placeOf(premise.quote);
      throw new InputError(
        `It is not certain what ${place} has become, so nothing was changed. Add --answer ${place}=PATH:LINE, =solved or =drop.`,
      );
    }
    const answer = await answerFrom(review, typed, candidates).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      say(`  ${error.message}`);
    });
    if (answer) return answer;
  }
}

async function answerFrom(
  review: EvidenceReview,
  typed: string,
  candidates: readonly PremiseAnswer[],
): Promise<PremiseAnswer | undefined> {
  const word = typed.trim().toLowerCase();
  if (word === 'solved' || word === 'drop') return word;
  const { path, lines } = parsePlace(typed.trim());
  return lines ? review.linesAt(path, lines.from, lines.to) : candidates[Number(word) - 1];
}
