import { Fault } from '../../domain/fault';
import type { Tool } from '../../domain/turn';
import type { Model } from '../../engine/ports/model';
import { ANOTHER_MODEL } from './faults';

const CHECK: Tool = {
  name: 'submit_check',
  description: 'Confirms that the connection works.',
  schema: {
    type: 'object',
    properties: { ready: { type: 'boolean' } },
    required: ['ready'],
    additionalProperties: false,
  },
};

/** One tiny call with no workspace text. It finds what a model list cannot: billing, consent, a model that ignores tools. */
export async function tryOut(model: Model, signal: AbortSignal): Promise<void> {
  await model.ready(signal);
  const { turn } = await model.call(
    {
      prefix: {
        rules: 'This is a test of the connection.',
        context: '',
        researchTools: [],
        replyTools: [CHECK],
        reused: false,
      },
      prompt: `Say that you are ready. Finish by calling \`${CHECK.name}\`. If you cannot call tools, reply {"ready": true}.`,
      reply: CHECK,
      mayResearch: false,
      exchanges: [],
      outputLimit: 1000,
    },
    { signal, onReply: () => {} },
  );
  if (!turn.calls.some(({ name }) => name === CHECK.name)) {
    throw new Fault(
      'reply',
      `${model.id} answered, but not in the form that was asked for.`,
      `Try again, or ${ANOTHER_MODEL}.`,
    );
  }
}
