import type { Live } from '../../domain/journal/events';
import { activityLine, silenceNotice, silentCalls } from '../../render/waiting';
import { oneLine } from '../../util/text';

const REPORT_MS = 30_000;

/** Gives the lines that tell of a long wait: one notice of a silence, and now and then what a slow model has done. */
export class WaitReporter {
  private readonly steps = new Map<string, Live>();
  private reportedAt = 0;

  linesFor(live: Live, now = Date.now()): string[] {
    const wasSilent = silentCalls(this.steps.values()).length > 0;
    this.steps.set(live.key, live);
    const silent = silentCalls(this.steps.values());
    if (silent.length > 0 && !wasSilent) return [oneLine(silenceNotice(silent, 'terminal'))];

    const { call, speaker } = live;
    const isWorking = call?.doing === 'thinking' || call?.doing === 'writing';
    if (!isWorking || call.isSilent || now - Math.max(call.startedAt, this.reportedAt) < REPORT_MS) return [];
    this.reportedAt = now;
    return [`  ${oneLine(speaker.title)}: ${activityLine(call, now)}`];
  }
}
