import { isEqual } from 'es-toolkit';
import * as vscode from 'vscode';
import type { OpenDeliberation } from '../open-deliberations';
import type { Panel, PanelServices } from './panel';

const LOOK_AGAIN_MS = 2000;

/** For a read-only deliberation: shows what another window has added, and takes over once it lets go. */
export function pollReadOnly(panel: Panel, opened: OpenDeliberation, services: PanelServices): vscode.Disposable {
  let following = true;
  const look = async (): Promise<void> => {
    const hold = await services.openDeliberations.open(opened.id);
    const { condition, deliberation } = hold.opened;
    const changed =
      condition.readOnly !== opened.condition.readOnly ||
      deliberation.events.length !== opened.deliberation.events.length ||
      !isEqual(deliberation.state.logged, opened.deliberation.state.logged);
    if (following && changed) services.showDeliberation(panel, hold);
    else hold.release();
  };
  const timer = setInterval(() => {
    if (!panel.visible) return;
    look().catch((error: unknown) => {
      clearInterval(timer);
      panel.showError(error);
    });
  }, LOOK_AGAIN_MS);
  return new vscode.Disposable(() => {
    following = false;
    clearInterval(timer);
  });
}
