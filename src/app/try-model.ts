import * as z from 'zod';
import { advice, ANOTHER_MODEL, Fault } from '../domain/fault';
import type { Tool } from '../domain/model-call';
import type { Exchange, Model, Prefix } from '../engine/ports/model';
import { rulesFor } from '../engine/steps/prefix';
import { each, oneOf, prose, ReplyKind, several } from '../engine/steps/reply';
import { citations } from '../protocols/common/claims';

const TURNS = 4;
const OUTPUT_TOKENS = { reply: 600, thinking: 4000 };

const FILE = '### notes.md (lines 1-1): the only file\n```\nThe shop sends about forty orders a day by email.\n```';

const LOOKUP: Tool = {
  name: 'read_file',
  description: 'Reads a file.',
  schema: z.toJSONSchema(z.object({ path: z.string(), from: z.number().int().min(1).optional() })),
};

/** It has what real replies have: a key for each id, choices, bounded text and lists, and a quote. */
const CHECK = new ReplyKind('check', 'Answers the test.', () =>
  z.object({
    volume: oneOf(['low', 'high'], 'How many orders the shop has.'),
    options: each(['A', 'B'], () => several(prose(60, 'A few words.'), [1, 1], 'One advantage.'), 'By option.'),
    quotes: citations(1),
  }),
).for({});

const PREFIX: Prefix = {
  rules: rulesFor(false),
  context: FILE,
  researchTools: [LOOKUP],
  replyTools: [CHECK.exact],
  reused: false,
};

const FINISH = `Finish by calling \`${CHECK.exact.name}\`.`;
const PROMPT = `This is a test of the connection. Should the shop (A) keep email, or (B) move to a queue? Look nothing up.\n\n${FINISH}`;

/**
 * A small step with no workspace text, shaped like a real one, so that a model which passes can take part in a run. It
 * also finds what a list of models cannot, such as billing and consent. Throws a `Fault`.
 */
export async function tryModel(model: Model, signal: AbortSignal): Promise<void> {
  await model.ready(signal);
  const exchanges: Exchange[] = [];
  for (let turns = 0; turns < TURNS; turns++) {
    const { turn } = await model.call(
      {
        prefix: PREFIX,
        prompt: PROMPT,
        reply: CHECK.exact,
        mayResearch: turns === 0,
        exchanges: [...exchanges],
        outputLimit: OUTPUT_TOKENS.reply + (model.thinks ? OUTPUT_TOKENS.thinking : 0),
      },
      { signal, onReply: () => {} },
    );
    const submitted = turn.calls.find(({ name }) => name === CHECK.exact.name);
    const { error } = CHECK.schema.safeParse(submitted?.input);
    if (!error) return;
    const text = submitted ? z.prettifyError(error) : 'There is nothing more to look up.';
    exchanges.push({ turn, results: turn.calls.map(({ id }) => ({ id, text, isError: true })), reminder: FINISH });
  }
  throw new Fault(
    'reply',
    `${model.id} answers, but in ${TURNS} tries it gave no reply in the form that a deliberation needs.`,
    advice`To continue, ${ANOTHER_MODEL}.`,
  );
}
