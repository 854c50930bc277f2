import { isFound, isSourced } from '../domain/deliberation/blocks';
import type { Brief, Framing } from '../domain/deliberation/brief';
import type { Finding } from '../domain/deliberation/investigation';
import { BLANK_VERDICT, type Verdict } from '../domain/deliberation/verdict';
import { oneLine } from '../util/text';
import { listOf } from './common/result-fields';

const CAVEAT = 'This is the quick answer. Nobody argued against it, and no judge weighed it.';

/**
 * The quick answer as a result, with no further call. `framed` is the brief as framing proposed it, since the answer
 * knows nothing of what the user changed afterwards.
 */
export function quickVerdict({ quickAnswer }: Framing, framed: Brief, findings: readonly Finding[]): Verdict {
  const favoured = framed.options.find(({ id }) => id === quickAnswer.option);
  const name = favoured?.name ?? firstSentence(quickAnswer.text);
  const options = favoured ? framed.options.filter((option) => option.included || option === favoured) : [];
  const items = findings
    .filter(isSourced)
    .map(({ headline, text, quotes }) => ({ text: headline, detail: text, quotes }));
  // Nobody has said which of the other quoted lines the choice will change.
  const premises = findings.flatMap(({ kind, quotes }) => (kind === 'constraint' ? quotes.filter(isFound) : []));
  return {
    ...BLANK_VERDICT,
    headline: name,
    summary: quickAnswer.text,
    recommendation: { name, option: favoured?.id },
    caveats: [CAVEAT],
    options: options.map(({ id, name: optionName, summary }) => ({
      id,
      name: optionName,
      summary,
      pros: [],
      cons: [],
      risk: '',
      quotes: id === favoured?.id ? premises : [],
      puzzling: false,
    })),
    blocks: listOf('What the investigation found', 'neutral', items),
  };
}

function firstSentence(text: string): string {
  const [first] = new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(oneLine(text));
  return first?.segment.trim().replace(/[.。]$/, '') ?? '';
}
