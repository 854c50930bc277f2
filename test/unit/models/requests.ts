import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import * as z from 'zod';
import { Fault } from '../../../src/domain/fault';
import type { Tool } from '../../../src/domain/model-call';
import type { CallOptions, ModelRequest, Prefix } from '../../../src/engine/ports/model';

export const KEY = ['dummy', 'key', 'for', 'tests'].join('-');
export const NEVER = new AbortController().signal;
export const QUIETLY: CallOptions = { signal: NEVER, onReply: () => {} };

const tool = (name: string, shape: z.ZodRawShape): Tool => ({
  name,
  description: `Does ${name}.`,
  schema: z.toJSONSchema(z.object(shape)),
});

export const REPLY = tool('submit_view', {
  text: z.string().describe('Your view, in a paragraph.'),
  quotes: z.array(z.object({ path: z.string(), line: z.number(), text: z.string() })).max(2),
});

const CODE = Array.from({ length: 80 }, (_, n) => `const attemptsForTenant${n} = await queue.retryDelivery(${n});`);

export const PREFIX: Prefix = {
  rules: 'Argue in good faith.',
  context: `### src/queue.js (lines 1-80): selected\n\n\`\`\`\n${CODE.join('\n')}\n\`\`\``,
  researchTools: [tool('search_files', { text: z.string() })],
  replyTools: [REPLY, tool('submit_other', { note: z.string() })],
  reused: true,
};

export const request = (changes: Partial<ModelRequest> = {}): ModelRequest => ({
  prefix: PREFIX,
  prompt: 'Give your view.\n\nFinish by calling `submit_view`.',
  reply: REPLY,
  mayResearch: false,
  exchanges: [],
  outputLimit: 4000,
  ...changes,
});

export async function faultFrom(attempt: Promise<unknown>): Promise<Fault> {
  const outcome = await attempt.catch((error: unknown) => error);
  assert.ok(outcome instanceof Fault, `Expected a fault, and got ${String(outcome)}`);
  return outcome;
}

/** Runs a test against a loopback server of its own. */
export async function withServer(listener: RequestListener, test: (url: string) => Promise<void>): Promise<void> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    await test(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  } finally {
    server.close().closeAllConnections();
  }
}
