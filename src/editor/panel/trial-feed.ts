import type { Deliberation } from '../../app/deliberate/deliberation';
import type { Panel } from './panel';

const REDRAW_MS = 100;

/** Shows a running experiment's output in the panel. A command runs only in view, so closing the panel stops it. */
export class TrialFeed {
  private timer?: NodeJS.Timeout;
  private readonly stopListening: () => void;

  constructor(
    private readonly panel: Panel,
    private readonly experiments: Deliberation['experiments'],
  ) {
    this.stopListening = experiments.onTrialChange(() => (this.timer ??= setTimeout(() => this.paint(), REDRAW_MS)));
  }

  paint(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.panel.post({ type: 'trial', trial: this.experiments.trial ?? null });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.stopListening();
    void this.experiments.stop();
  }
}
