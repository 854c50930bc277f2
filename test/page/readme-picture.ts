// Renews media/screenshot.png from a real editor on the sample: npx tsx test/page/readme-picture.ts
import { join } from 'node:path';
import { ROOT } from '../../scripts/paths';
import { STAND_IN_BANNER } from '../../scripts/settings';
import { Editor } from '../support/vscode-editor';
import { Panel, SELECTION } from '../support/vscode-panel';
import { endSharedSession } from '../support/vscode-session';

async function shoot(editor: Editor): Promise<void> {
  const panel = new Panel(editor);
  await editor.page.setViewportSize({ width: 1280, height: 1000 });
  // The replies are scripted, and the picture must say so.
  await editor.evaluate((_, banner) => void (process.env.DELIBERATE_BANNER = banner), STAND_IN_BANNER);
  await editor.execute('workbench.action.closeSidebar');
  await editor.openFile(SELECTION.path, SELECTION);
  await editor.command('Deliberate on Selection');
  await panel.ask('Should the webhook queue stay in Postgres?', {
    options: ['Keep the queue in Postgres', 'Move deliveries to Amazon SQS'],
  });
  await editor.execute('vscode.setEditorLayout', { orientation: 0, groups: [{ size: 0.39 }, { size: 0.61 }] });
  await panel.press('Start');
  await panel.reach('Synthesis');
  await panel.press('Run');
  await panel.press('Send, and rule again');
  await panel.get('heading', 'It changed the verdict').waitFor();
  await editor.panel.getByText(STAND_IN_BANNER).scrollIntoViewIfNeeded();
  await editor.execute('notifications.clearAll');
  await editor.page.mouse.move(0, 0);
  await editor.page.screenshot({ path: join(ROOT, 'media', 'screenshot.png') });
}

const editor = new Editor({
  settings: { 'workbench.colorTheme': 'Dark Modern', 'editor.fontSize': 12, 'editor.renderWhitespace': 'none' },
  standIn: { firstTokenMs: 1000, tokensPerSecond: 120 },
});
void editor
  .open()
  .then(() => shoot(editor))
  .finally(() => editor.close().then(endSharedSession));
