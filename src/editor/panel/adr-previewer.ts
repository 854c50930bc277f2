import * as vscode from 'vscode';
import { AdrSaver, PreviewChanged, type SavePorts } from '../../app/save-adr';
import type { AdrPreview } from '../../render/messages';
import { notify } from '../notifications';
import type { OpenDeliberation } from '../open-deliberations';
import { readAdrStyle } from '../settings';
import { tickStep } from '../walkthrough';
import type { Panel, Request } from './panel';

/** The panel's preview of an ADR. */
export class AdrPreviewer {
  /** Set while the preview is open. */
  private saver?: AdrSaver;
  private shown?: AdrPreview;
  private requested?: Request<'previewAdr'>;
  private saving = false;

  constructor(
    private readonly panel: Panel,
    private readonly opened: OpenDeliberation,
    private readonly maySendTo: SavePorts['maySendTo'],
  ) {}

  paint(): void {
    if (this.shown) this.show(this.shown);
  }

  /** An open preview follows a correction of the decision. */
  async update(): Promise<void> {
    if (this.saver && this.requested && !this.saving) await this.preview({ ...this.requested, sections: undefined });
  }

  async preview(choices: Request<'previewAdr'>): Promise<void> {
    this.requested = choices;
    const { deliberation, folder } = this.opened;
    const ports = { style: readAdrStyle(folder.root), maySendTo: this.maySendTo };
    const saver = (this.saver ??= new AdrSaver(deliberation, ports));
    const preview = await saver.preview(choices, (pending) => saver === this.saver && this.show(pending));
    if (preview && saver === this.saver) this.show(preview);
  }

  async save(request: Request<'saveAdr'>): Promise<void> {
    // The second click of a double click finds the save under way, or done.
    if (this.saving || !this.saver) return;
    this.saving = true;
    try {
      const { path, failure } = await this.saver.savePreviewed(request);
      this.close();
      tickStep('adr');
      if (failure) notify('warning', `Saved ${path}. ${failure.message}`);
      const uri = vscode.Uri.joinPath(this.opened.folder.root, path);
      await vscode.window.showTextDocument(uri, { viewColumn: this.panel.beside, preview: false });
    } catch (error) {
      if (error instanceof PreviewChanged) this.show(error.preview);
      throw error;
    } finally {
      this.saving = false;
    }
  }

  close(): void {
    this.saver?.stop();
    this.saver = this.shown = undefined;
    this.panel.post({ type: 'adr', preview: null });
  }

  private show(preview: AdrPreview): void {
    this.shown = preview;
    this.panel.post({ type: 'adr', preview });
  }
}
