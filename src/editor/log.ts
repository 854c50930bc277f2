import * as vscode from 'vscode';
import type { Deliberation } from '../app/deliberate/deliberation';
import type { JournalEvent } from '../domain/journal/events';
import { tokensIn } from '../domain/model-call';

// People paste logs into bug reports. So nothing here comes from a file, a model or the user: only our own names, and numbers.

let opened: vscode.LogOutputChannel | undefined;
const channel = (): vscode.LogOutputChannel =>
  (opened ??= vscode.window.createOutputChannel('Deliberate', { log: true }));

function describe(event: JournalEvent): string | undefined {
  switch (event.type) {
    case 'segment':
      return `began ${event.protocol}, version ${event.version}`;
    case 'phase':
      return `began the phase ${event.key}`;
    case 'sent':
      return `asked ${event.model}`;
    case 'called': {
      const { input, output, cacheRead, cacheWrite } = event.usage;
      const tokens = `${input} in, ${cacheWrite} cached, ${cacheRead} from the cache, ${output} out`;
      const ending = event.fault ? `call failed (${event.fault})` : 'call finished';
      return tokensIn(event.usage) > 0 ? `${ending}: ${tokens}` : ending;
    }
    case 'paused':
      return `paused (${event.pause.fault ?? event.pause.cause})`;
    case 'running':
    case 'framed':
    case 'verdict':
    case 'written':
      return event.type;
    default:
      return undefined;
  }
}

export function logEvents(deliberation: Deliberation): void {
  deliberation.listen({
    event(event) {
      const line = describe(event);
      if (line) channel().info(`${deliberation.state.id} ${line}`);
    },
  });
}

/** Logs where it happened, without the message, which may quote a file. */
export function logDefect(error: unknown): void {
  if (!(error instanceof Error)) return channel().error(`A ${typeof error} was thrown.`);
  const frames = (error.stack ?? '').replace(error.message, '').split('\n');
  channel().error([error.name, ...frames.filter((line) => line.startsWith('    at '))].join('\n'));
}
