import { execFile, spawn } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { condaPrefix } from './conda';
import { killGroup, onPath, scrubbedEnvironment } from './processes';
import { writeSettings } from './settings';

const VERSION = '4.114.0';

export const NO_CODE_SERVER =
  'code-server is missing. Install micromamba, with which this script installs it, or put code-server ' +
  `${VERSION} or later on the PATH. It runs on Linux and macOS, and on Windows under WSL.`;

export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  readonly path: string | undefined;
}

/** The version that the project is tested on where it can be had, or else the user's own. */
export async function findCodeServer(): Promise<Program | undefined> {
  if (process.platform === 'win32') return undefined;
  const prefix = await condaPrefix(`code-server-${VERSION}`, `code-server=${VERSION}`);
  if (prefix) {
    // Not conda's wrapper script, which splits arguments at spaces.
    return {
      command: join(prefix, 'bin', 'node'),
      args: [join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js')],
      path: [join(prefix, 'bin'), process.env.PATH].join(delimiter),
    };
  }
  const command = onPath('code-server');
  return command ? { command, args: [], path: process.env.PATH } : undefined;
}

/** A code-server on loopback that keeps all it has under `home`, and sees nothing of the user's own editor. */
export class CodeServer {
  readonly userData: string;
  readonly extensions: string;
  stop = (): void => {};

  constructor(
    private readonly program: Program,
    private readonly home: string,
  ) {
    this.userData = join(home, 'data');
    this.extensions = join(home, 'extensions');
  }

  async install(vsix: string): Promise<void> {
    const args = this.args('--install-extension', vsix, '--force');
    await promisify(execFile)(this.program.command, args, { env: this.environment() });
  }

  /** The extension's settings go where a remote window itself stores those of machine scope. */
  async configure(settings: Record<string, unknown>): Promise<void> {
    const scopeOf = (name: string): string => (name.startsWith('deliberate.') ? 'Machine' : 'User');
    for (const scope of ['User', 'Machine']) {
      const own = Object.entries(settings).filter(([name]) => scopeOf(name) === scope);
      await writeSettings(join(this.userData, scope), Object.fromEntries(own));
    }
  }

  /** Gives its address. Without a password, anyone on this machine can use it while it runs. */
  async start(options: { password?: string; port?: number; env?: NodeJS.ProcessEnv }): Promise<string> {
    const { password, port = 0, env } = options;
    const args = this.args(
      `--auth=${password ? 'password' : 'none'}`,
      `--bind-addr=127.0.0.1:${port}`,
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-proxy',
      '--disable-getting-started-override',
    );
    const child = spawn(this.program.command, args, {
      env: { ...this.environment(), ...env, PASSWORD: password },
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.stop = () => {
      process.off('exit', this.stop);
      killGroup(child);
    };
    // Ahead of whatever removes its folder.
    process.prependOnceListener('exit', this.stop);

    return new Promise((resolve, reject) => {
      let said = '';
      const onLine = (line: string): void => {
        said = `${said}\n${line}`.slice(-2000);
        const address = /listening on (http:\/\/[\d.:]+)/.exec(line)?.[1];
        if (address) resolve(address);
      };
      for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', onLine);
      child.once('error', reject).once('close', () => reject(new Error(`code-server did not start:${said}`)));
    });
  }

  private args(...rest: string[]): string[] {
    return [
      ...this.program.args,
      `--user-data-dir=${this.userData}`,
      `--extensions-dir=${this.extensions}`,
      `--config=${join(this.home, 'config.yaml')}`,
      ...rest,
    ];
  }

  private environment(): NodeJS.ProcessEnv {
    return scrubbedEnvironment({ PATH: this.program.path, HOME: this.home, EXTENSIONS_GALLERY: '{}' });
  }
}
