import { join } from 'node:path';
import { onPath, runVisibly, withoutModelVariables } from './processes';
import { writeSettings } from './settings';

/** Desktop VS Code's command, where it can open a window. In a remote terminal, `code` only relays to another editor. */
export function findDesktop(): string | undefined {
  const hasScreen = process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
  const code = onPath('code');
  return hasScreen && !code?.includes('remote-cli') ? code : undefined;
}

export interface Visit {
  readonly home: string;
  readonly vsix: string;
  readonly workspace: string;
  readonly settings: Record<string, unknown>;
  readonly env?: NodeJS.ProcessEnv;
}

/** Keeps all it has under `home`, apart from the user's own editor. Resolves when the window is closed. */
export async function openDesktop(code: string, { home, vsix, workspace, settings, env }: Visit): Promise<void> {
  const userData = join(home, 'data');
  await writeSettings(join(userData, 'User'), settings);
  // On Windows the command is a batch file, which only a shell can run. No path there can hold a quotation mark.
  const shell = process.platform === 'win32';
  const quoted = (word: string): string => (shell ? `"${word}"` : word);
  const run = (...args: string[]): Promise<void> =>
    runVisibly(
      quoted(code),
      ['--user-data-dir', userData, '--extensions-dir', join(home, 'extensions'), ...args].map(quoted),
      {
        shell,
        env: { ...withoutModelVariables(), DELIBERATE_HISTORY: join(home, '.deliberate', 'history'), ...env },
      },
    );
  await run('--install-extension', vsix, '--force');
  await run('--new-window', '--wait', workspace);
}
