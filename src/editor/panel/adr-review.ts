import * as vscode from 'vscode';
import { checkFree, planAdr, type AdrPlan } from '../../adr/writing/save';
import { InputError } from '../../domain/fault';
import { isoDate } from '../../util/dates';
import { applyAdr } from '../adr/save';
import type { OpenDeliberation } from '../open-deliberation';
import { readAdrStyle } from '../settings';
import { tickStep } from '../walkthrough';
import type { Panel, Request } from './panel';

type Choices = Omit<Request<'previewAdr'>, 'type'>;

/** The ADR between its preview and its file. */
export class AdrReview {
  private shown?: AdrPlan;
  private latest = 0;

  constructor(
    private readonly panel: Panel,
    private readonly opened: OpenDeliberation,
  ) {}

  paint(): void {
    if (this.shown) this.show(this.shown);
  }

  async preview(choices: Choices): Promise<void> {
    const turn = ++this.latest;
    const plan = await this.plan(choices);
    if (turn === this.latest) this.show(plan);
  }

  /** Plans again, as an index may have changed since the preview. The text is the user's, as it stands. */
  async save(request: Request<'saveAdr'>): Promise<void> {
    const { deliberation, folder } = this.opened;
    if (!this.shown) throw new InputError('Preview the ADR before saving it.');
    if (!/\S/.test(request.text)) throw new InputError('The ADR has no text. Write some, or close the preview.');
    const { before, path } = this.shown;
    const plan = await this.plan(request, request.text);
    if (plan.path !== path) {
      if (plan.before === undefined) await checkFree(folder, plan.path);
      this.show(await this.plan(request));
      throw new InputError('The number, the links and the index follow the new path. Look them over, then save.');
    }
    if (plan.before !== undefined && plan.before !== before) {
      throw new InputError(`${plan.path} has changed since this preview, so it was left alone. Preview it again.`);
    }
    await deliberation.saveAdr(plan.path, plan.text, () => applyAdr(folder.root, folder, plan));
    this.close();
    tickStep('adr');
    const uri = vscode.Uri.joinPath(folder.root, path);
    await vscode.window.showTextDocument(uri, { viewColumn: this.panel.beside, preview: false });
  }

  close(): void {
    this.latest++;
    this.shown = undefined;
    this.panel.post({ type: 'adr', preview: null });
  }

  private plan({ status, path, sections, supersedes }: Choices, text?: string): Promise<AdrPlan> {
    const { deliberation, folder } = this.opened;
    const options = { date: isoDate(Date.now()), style: readAdrStyle(folder.root), status, path, sections, supersedes };
    return planAdr(folder, deliberation.state, { ...options, text });
  }

  private show(plan: AdrPlan): void {
    this.shown = plan;
    this.panel.post({ type: 'adr', preview: plan });
  }
}
