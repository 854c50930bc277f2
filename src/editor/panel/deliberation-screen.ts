import * as vscode from 'vscode';
import { terminalDestination, updatedPause } from '../../app/deliberate/resuming';
import { PROTOCOL_CHOICES } from '../../app/list-protocols';
import { checkWebSource, sentExcerpts } from '../../app/open-source';
import { supersedingStart } from '../../app/review-changes/conflicts';
import { titleOf } from '../../domain/journal/state';
import type { Model } from '../../engine/ports/model';
import { agentPrompt } from '../../render/agents';
import { exportMarkdown, summaryMarkdown } from '../../render/deliberation';
import type { PageMessage, PanelStatus } from '../../render/messages';
import { askToConfirm } from '../notifications';
import type { Hold, OpenDeliberation } from '../open-deliberations';
import { validSettings } from '../settings';
import { openExport, showSent } from '../virtual-documents';
import { tickStep } from '../walkthrough';
import { AdrPreviewer } from './adr-previewer';
import { changeAgenda, escalate } from './agenda';
import { BriefEditor } from './brief-editor';
import { Feed } from './feed';
import { openAt, outsideError, pickFiles } from './open-file';
import { BANNER, requireModels, type Panel, type PanelServices, type Request, type Screen } from './panel';
import { pollReadOnly } from './read-only';

/** A deliberation in a panel: shows its journal as it grows, and turns the page's requests into its next steps. */
export class DeliberationScreen implements Screen {
  readonly id: string;
  private readonly opened: OpenDeliberation;
  private readonly feed: Feed;
  private readonly brief: BriefEditor;
  private readonly adr: AdrPreviewer;
  private readonly subscriptions: vscode.Disposable;
  /** Since the run last started or stopped. */
  private keyChanged = false;

  constructor(
    private readonly panel: Panel,
    private readonly hold: Hold,
    private readonly services: PanelServices,
  ) {
    const { opened } = hold;
    const { deliberation } = opened;
    this.id = opened.id;
    this.opened = opened;
    this.feed = new Feed(deliberation, (message) => panel.post(message));
    this.brief = new BriefEditor(panel, opened);
    this.adr = new AdrPreviewer(panel, opened, (model) => this.maySendTo(model));
    this.subscriptions = vscode.Disposable.from(
      this.feed,
      {
        dispose: deliberation.listen({
          logged: () => void this.adr.update().catch(panel.showError),
          active: () => this.showStatus({ keyChanged: false }),
        }),
      },
      ...(opened.condition.readOnly ? [pollReadOnly(panel, opened, services)] : []),
      services.models.onDidChange(() => this.showStatus({ keyChanged: true })),
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration('deliberate') && this.showStatus(),
      ),
    );
  }

  paint(): void {
    const { state, live, experiments } = this.opened.deliberation;
    this.feed.discard();
    this.panel.setTitle(titleOf(state));
    this.panel.post({ type: 'snapshot', protocols: PROTOCOL_CHOICES, status: this.status, state, live });
    this.brief.plan();
    this.adr.paint();
    this.panel.post({ type: 'trial', trial: experiments.trial ?? null });
  }

  async handle(message: PageMessage): Promise<void> {
    const { panel, opened } = this;
    const { state, events } = opened.deliberation;
    switch (message.type) {
      case 'open':
        return openAt(message, opened.folder, sentExcerpts(events), panel.beside);
      case 'openSource':
        checkWebSource(message.url, state);
        // The editor asks the user before it opens a browser.
        await vscode.env.openExternal(vscode.Uri.parse(message.url, true));
        return;
      case 'do':
        return this.copyOrShow(message.action);
      default:
        return opened.change(() => this.change(message));
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
    // A command runs only in view.
    void this.opened.deliberation.experiments.stop();
    this.brief.save();
    this.hold.release();
  }

  private async change(message: PageMessage): Promise<void> {
    const { panel, opened, services } = this;
    const { deliberation } = opened;
    switch (message.type) {
      case 'brief':
        return this.brief.edit(message.brief);
      case 'frameAgain':
        return this.run(() => deliberation.frameAgain(message.brief));
      case 'reword':
        return this.run(() => deliberation.reword(message.question));
      case 'start':
        // The second click of a double click finds it started.
        return this.run(async () => (deliberation.active ? undefined : deliberation.start(message.brief)));
      case 'resume':
        return this.run(() => deliberation.resume(message.answers));
      case 'amend':
        return this.run(() => deliberation.amend(message.amendment));
      case 'price':
        // With no model set up there is no price, and sending leads to setting one up.
        return panel.post({ type: 'prices', prices: await deliberation.amendmentPrices().catch(() => ({})) });
      case 'returnTo':
        return deliberation.returnTo(message.segment, message.keptAs);
      case 'drop':
        return deliberation.dropWhatIf(message.segment);
      case 'note':
        return deliberation.note(message.note);
      case 'conclude':
        await deliberation.conclude(message.answers);
        return deliberation.active ? undefined : this.run(() => deliberation.resume());
      case 'stop':
        return deliberation.stop();
      case 'withdraw':
        return deliberation.withdraw();
      case 'decide':
        await deliberation.decide(message.decision);
        return tickStep('decide');
      case 'runExperiment':
        return deliberation.experiments.run(message.id, message.command, message.approvals);
      case 'stopExperiment':
        return deliberation.experiments.stop();
      case 'discardOutput':
        return deliberation.experiments.discard();
      case 'sendResult':
        await deliberation.experiments.record(message.id, message.text);
        return this.run(() => deliberation.weighEvidence());
      case 'skipExperiment':
        await deliberation.experiments.skip(message.id);
        return deliberation.state.pause?.cause === 'experiment' ? this.run(() => deliberation.resume()) : undefined;
      case 'weighEvidence':
        return this.run(() => deliberation.weighEvidence());
      case 'addFiles': {
        const { paths, outside } = await pickFiles(opened.folder, 'Add files as evidence');
        if (outside > 0) throw outsideError(opened.folder);
        await deliberation.addFiles(paths);
        return paths.length > 0 ? this.run(() => deliberation.weighEvidence()) : undefined;
      }
      case 'previewAdr':
        return this.adr.preview(message);
      case 'saveAdr':
        return this.adr.save(message);
      case 'closeAdr':
        return this.adr.close();
      case 'choose':
      case 'apply':
      case 'dismiss':
      case 'comment':
        return changeAgenda(opened, message, panel.beside);
      case 'dismissConflict':
        return deliberation.dismissConflict(message.conflict, message.reason);
      case 'supersede': {
        const start = await supersedingStart(opened.folder, deliberation.state, message.conflict);
        await services.begin({ root: opened.folder.root, ...start });
        return;
      }
      case 'escalate':
        return escalate(opened, message.item, services);
      default:
      // A late message from the first screen. That screen has done its work.
    }
  }

  private async run(step: () => Promise<void>): Promise<void> {
    this.brief.save();
    const { strong } = await requireModels(this.services.models);
    if (await this.maySendTo(strong)) await step();
  }

  private async maySendTo(model: Model): Promise<boolean> {
    const before = terminalDestination(this.opened.deliberation.events, model);
    if (before === undefined) return true;
    const question = `In the terminal, this deliberation ran at ${before}. Send its text to ${model.origin ?? model.provider} now?`;
    return askToConfirm(question, 'Send');
  }

  private async copyOrShow(action: Request<'do'>['action']): Promise<void> {
    const { state, events } = this.opened.deliberation;
    if (action === 'export') await openExport(exportMarkdown(state), this.panel.beside);
    if (action === 'showSent') await showSent(this.id, events, this.panel.beside);
    if (action === 'copySummary') await vscode.env.clipboard.writeText(summaryMarkdown(state));
    if (action === 'copyForAgent') await vscode.env.clipboard.writeText(agentPrompt(state));
  }

  private get status(): PanelStatus {
    const { deliberation, condition, folder } = this.opened;
    const banner = [BANNER, damage(condition.damaged)].filter(Boolean).join(' ') || undefined;
    const settings = validSettings(folder.root);
    const pause = settings && updatedPause(deliberation.state, settings, this.keyChanged);
    return { active: deliberation.active, readOnly: condition.readOnly, banner, pause };
  }

  private showStatus({ keyChanged = this.keyChanged } = {}): void {
    this.keyChanged = keyChanged;
    // The page must never see a run that has ended beside a journal that says it is still going, or the reverse.
    this.feed.flush();
    this.panel.post({ type: 'status', status: this.status });
    this.panel.setTitle(titleOf(this.opened.deliberation.state));
    this.brief.plan();
  }
}

function damage(lines: readonly number[]): string | undefined {
  if (lines.length === 0) return undefined;
  const which = lines.length === 1 ? `Line ${lines[0]}` : `${lines.length} lines`;
  return `${which} of this deliberation's journal could not be read. The rest is shown; a lost step runs again on resuming.`;
}
