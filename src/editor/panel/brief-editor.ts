import { debounce } from 'es-toolkit';
import type { Brief } from '../../domain/deliberation/brief';
import type { OpenDeliberation } from '../open-deliberations';
import type { Panel } from './panel';

const SAVE_AFTER_MS = 600;

/** The brief while the user edits it: its plan follows every change, and the journal follows when the typing pauses. */
export class BriefEditor {
  private unsaved?: Brief;
  private readonly saveSoon = debounce(() => this.save(), SAVE_AFTER_MS);
  private latest = 0;

  constructor(
    private readonly panel: Panel,
    private readonly opened: OpenDeliberation,
  ) {}

  edit(brief: Brief): void {
    this.unsaved = brief;
    this.saveSoon();
    this.plan();
  }

  plan(): void {
    const { deliberation } = this.opened;
    const brief = this.unsaved ?? deliberation.state.brief;
    if (!brief || deliberation.state.stage !== 'brief') return;
    const turn = ++this.latest;
    deliberation.plan(brief).then(
      (plan) => turn === this.latest && this.panel.post({ type: 'plan', plan }),
      (error: unknown) => turn === this.latest && this.panel.showError(error),
    );
  }

  save(): void {
    const { opened, unsaved: brief } = this;
    this.saveSoon.cancel();
    this.unsaved = undefined;
    if (!brief || opened.deliberation.state.stage !== 'brief') return;
    opened.change((deliberation) => deliberation.revise(brief)).catch(this.panel.showError);
  }
}
