import { advice, ANOTHER_MODEL, remedyIn, type Host } from '../domain/fault';
import type { Live } from '../domain/journal/events';
import { counted, elapsed, listed } from '../util/text';

type OpenCall = NonNullable<Live['call']>;

/** What a model is doing while it has no words to show, or a slow one while it writes. */
export function activityLine({ doing, isLocal, tokens, startedAt }: OpenCall, now: number): string {
  const waited = elapsed(Math.max(0, Math.round((now - startedAt) / 1000)));
  switch (doing) {
    case 'waiting':
      return isLocal ? `Waiting for the server to read the prompt, ${waited} so far.` : 'Thinking…';
    case 'queued':
      return 'Waiting for its turn on the server.';
    case 'thinking':
      return `Thinking, about ${counted(tokens, 'token')} so far.`;
    case 'writing':
      return `Writing, about ${counted(tokens, 'token')} so far.`;
  }
}

export const silentCalls = (lives: Iterable<Live>): OpenCall[] =>
  [...lives].flatMap(({ call, done }) => (call?.isSilent && !done ? call : []));

/** One notice for all the speakers whose model is silent. */
export function silenceNotice(calls: readonly OpenCall[], host: Host): string {
  const models = listed([...new Set(calls.map(({ model }) => model))]);
  const outlook = calls.every(({ isLocal }) => isLocal)
    ? 'A local model can take many minutes to read a prompt, so the run keeps waiting, for half an hour at most.'
    : 'A model can think for minutes, so the run keeps waiting, and pauses by itself within five.';
  const stop = { editor: 'press Stop', terminal: 'press Ctrl+C' };
  const waysOut = advice`You can also ${stop} and resume later, or stop and ${ANOTHER_MODEL}. Finished steps are kept.`;
  return `Nothing has come from ${models} for over 90 seconds. ${outlook} ${remedyIn(host, waysOut)}`;
}
