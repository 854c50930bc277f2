import * as vscode from 'vscode';
import { summaryMarkdown } from '../../deliberation/report';
import { titleOf } from '../../engine/state';
import { PROTOCOL_CHOICES } from '../../protocols';
import { exportDeliberation, showSent } from '../exports';
import type { Hold, Sitting } from '../sitting';
import { tickStep } from '../walkthrough';
import { AdrReview } from './adr-review';
import { applyChoice, chooseFor, followUndo } from './agenda';
import { BriefDesk } from './brief-desk';
import { escalate, reportToParent } from './escalation';
import { Feed } from './feed';
import { follow } from './follow';
import type { PageMessage, Standing } from './messages';
import { openAt, openSource } from './opening';
import { BANNER, requireModels, type Panel, type Request, type Screen, type Surroundings } from './panel';

/** A deliberation in a panel: shows its journal as it grows, and turns the page's requests into its next steps. */
export class DeliberationScreen implements Screen {
  readonly id: string;
  private readonly sitting: Sitting;
  private readonly feed: Feed;
  private readonly brief: BriefDesk;
  private readonly adr: AdrReview;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly panel: Panel,
    private readonly hold: Hold,
    private readonly surroundings: Surroundings,
  ) {
    const { sitting } = hold;
    const { deliberation } = sitting;
    this.id = sitting.id;
    this.sitting = sitting;
    this.feed = new Feed(deliberation, (message) => panel.post(message));
    this.brief = new BriefDesk(panel, sitting);
    this.adr = new AdrReview(panel, sitting);
    const plan = (): void => this.brief.plan();
    this.subscriptions = vscode.Disposable.from(
      this.feed,
      { dispose: deliberation.listen({ active: () => this.showStanding() }) },
      sitting.condition.readOnly ? follow(panel, sitting, surroundings) : followUndo(sitting),
      surroundings.models.onDidChange(plan),
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('deliberate') && plan()),
    );
  }

  paint(): void {
    const { state, live } = this.sitting.deliberation;
    this.feed.discard();
    this.panel.entitle(titleOf(state));
    this.panel.post({ type: 'snapshot', protocols: PROTOCOL_CHOICES, standing: this.standing, state, live });
    this.brief.plan();
    this.adr.paint();
  }

  handle(message: PageMessage): Promise<void> {
    const { panel, sitting, surroundings } = this;
    const { state } = sitting.deliberation;
    switch (message.type) {
      case 'open': {
        const { folder } = sitting;
        return openAt(message, { ...surroundings, folder, context: state.context, viewColumn: panel.beside });
      }
      case 'openSource':
        return openSource(message.url, state);
      case 'do':
        return this.share(message.action);
      default:
        sitting.checkWritable();
        return sitting.during(() => this.change(message));
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.brief.save();
    this.hold.release();
  }

  private async change(message: PageMessage): Promise<void> {
    const { panel, sitting, surroundings } = this;
    const { deliberation } = sitting;
    switch (message.type) {
      case 'brief':
        return this.brief.edit(message.brief);
      case 'frameAgain':
        return this.run(() => deliberation.frameAgain(message.brief));
      case 'start':
        return this.run(() => deliberation.start(message.brief));
      case 'resume':
        return this.run(() => deliberation.resume(message.answers));
      case 'amend':
        return this.run(() => deliberation.amend(message.amendment));
      case 'note':
        return deliberation.note(message.note);
      case 'conclude':
        await deliberation.conclude();
        return deliberation.active ? undefined : this.run(() => deliberation.resume());
      case 'stop':
        return deliberation.stop();
      case 'withdraw':
        return deliberation.withdraw();
      case 'decide':
        await deliberation.decide(message.decision);
        tickStep('decide');
        return reportToParent(sitting, surroundings.docket);
      case 'previewAdr':
        return this.adr.preview(message);
      case 'saveAdr':
        return this.adr.save(message);
      case 'closeAdr':
        return this.adr.close();
      case 'choose':
        return chooseFor(sitting, message);
      case 'apply':
        return applyChoice(sitting, message.item, panel.beside);
      case 'dismiss':
        return deliberation.settle(message.item, { status: message.dismissed ? 'dismissed' : 'open' });
      case 'comment':
        return deliberation.settle(message.item, { comment: message.text });
      case 'escalate':
        return escalate(sitting, message.item, surroundings);
      default:
      // A late message from the first screen. That screen has done its work.
    }
  }

  private async run(step: () => Promise<void>): Promise<void> {
    this.brief.save();
    await requireModels(this.surroundings.models);
    await step();
  }

  private async share(action: Request<'do'>['action']): Promise<void> {
    const { state, events } = this.sitting.deliberation;
    if (action === 'export') await exportDeliberation(state, this.panel.beside);
    if (action === 'showSent') await showSent(events, this.surroundings.readouts, this.panel.beside);
    if (action === 'copySummary') await vscode.env.clipboard.writeText(summaryMarkdown(state));
  }

  private get standing(): Standing {
    const { deliberation, condition } = this.sitting;
    const banner = [BANNER, damage(condition.damaged)].filter(Boolean).join(' ') || undefined;
    return { active: deliberation.active, readOnly: condition.readOnly, banner };
  }

  private showStanding(): void {
    // The page must never see a run that has ended beside a journal that says it is still going, or the reverse.
    this.feed.flush();
    this.panel.post({ type: 'standing', standing: this.standing });
    this.panel.entitle(titleOf(this.sitting.deliberation.state));
    this.brief.plan();
  }
}

function damage(lines: readonly number[]): string | undefined {
  if (lines.length === 0) return undefined;
  const which = lines.length === 1 ? `Line ${lines[0]}` : `${lines.length} lines`;
  return `${which} of this deliberation's journal could not be read. The rest is shown; a lost step runs again on resuming.`;
}
