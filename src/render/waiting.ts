import type { Live } from '../domain/events';
import { advice, ANOTHER_MODEL, remedyIn, type Host } from '../domain/remedy';
import { counted, listed } from '../util/wording';

type Call = NonNullable<Live['call']>;

function elapsed(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  return seconds < 120 ? counted(seconds, 'second') : counted(Math.floor(seconds / 60), 'minute');
}

/** What a model is doing while it has no words to show, or a slow one while it writes. */
export function activityLine({ doing, isLocal, tokens, startedAt }: Call, now: number): string {
  switch (doing) {
    case 'waiting':
      return isLocal ? `Waiting for the server to read the prompt, ${elapsed(now - startedAt)} so far.` : 'Thinking…';
    case 'queued':
      return 'Waiting for its turn on the server.';
    case 'thinking':
      return `Thinking, about ${counted(tokens, 'token')} so far.`;
    case 'writing':
      return `Writing, about ${counted(tokens, 'token')} so far.`;
  }
}

export const silentCalls = (lives: Iterable<Live>): Call[] =>
  [...lives].flatMap(({ call, done }) => (call?.silentSince !== undefined && !done ? call : []));

/** One notice for all the speakers whose model is silent. */
export function silenceNotice(calls: readonly Call[], now: number, host: Host): string {
  const models = listed([...new Set(calls.map(({ model }) => model))]);
  const since = Math.min(...calls.map(({ silentSince = now }) => silentSince));
  const outlook = calls.every(({ isLocal }) => isLocal)
    ? 'A local model can take many minutes to read a prompt, so the run keeps waiting, for half an hour at most.'
    : 'A model can think for minutes, so the run keeps waiting, and pauses by itself within five.';
  const stop = { editor: 'press Stop', terminal: 'press Ctrl+C' };
  const waysOut = advice`Or ${stop}, and then resume, or ${ANOTHER_MODEL}. Finished steps are kept.`;
  return `Nothing has come from ${models} for ${elapsed(now - since)}. ${outlook} ${remedyIn(host, waysOut)}`;
}
