import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CodeServer, findCodeServer, NO_CODE_SERVER } from './code-server';
import { findDesktop, openDesktop, type Visit } from './desktop';
import { startLocalModel } from './local-model';
import { CACHE, ROOT, SAMPLE, temporaryFolder } from './paths';
import { addSampleChange } from './sample';
import { localServerSettings, SAMPLE_SETTINGS, STAND_IN_BANNER } from './settings';
import { packageExtension } from './vsix';

const USAGE = `Usage: npm start [-- OPTION...]
  --stand-in   scripted replies in place of a model, to see the flow at once
  --no-model   set up no local model; the first run asks for a key or a model
  --port N     the port for code-server (default: any free one)`;

/** Sized so that a small model on a laptop's processor reaches a verdict in minutes. */
const SMALL_MODEL = { 'deliberate.length': 'short', 'deliberate.rounds': 1, 'deliberate.contextTokens': 2000 };

interface Replies extends Partial<Pick<Visit, 'settings' | 'env'>> {
  readonly description: string;
}

async function standIn(): Promise<Replies> {
  const pace = ['--first-token-ms', '300', '--tokens-per-second', '300'];
  const args = ['-r', 'tsx/cjs', join('test', 'stand-in', 'main.ts'), ...pace];
  const server = spawn(process.execPath, args, { cwd: ROOT, stdio: ['ignore', 'pipe', 'inherit'] });
  process.once('exit', () => server.kill());
  const [url = ''] = /http:\S+/.exec(String(await once(server.stdout, 'data'))) ?? [];
  return {
    description: 'Replies are scripted and come from no model.',
    settings: localServerSettings(`${url}/v1`, 'scripted-stand-in'),
    env: { DELIBERATE_BANNER: STAND_IN_BANNER },
  };
}

async function localModel(): Promise<Replies> {
  const { baseUrl, model } = await startLocalModel().catch((error: Error) => {
    throw new Error(`The local model could not be set up. ${error.message}\n\n${USAGE}`);
  });
  return {
    description: `Replies come from ${model} on this machine. A model this small argues poorly.`,
    settings: { ...localServerSettings(baseUrl, model), ...SMALL_MODEL },
  };
}

/** Serves the editor until this process is ended. */
async function openInBrowser({ home, vsix, workspace, settings, env }: Visit, port: number): Promise<void> {
  const program = await findCodeServer();
  if (!program) throw new Error(`Desktop VS Code's \`code\` command was not found, and ${NO_CODE_SERVER}`);
  const server = new CodeServer(program, home);
  await server.configure(settings);
  await server.install(vsix);
  const password = randomBytes(12).toString('base64url');
  const address = await server.start({ password, port, env });
  console.log(`\nOpen      ${address}/?${new URLSearchParams({ folder: workspace })}\nPassword  ${password}`);
  console.log('\nPress Ctrl+C to stop.');
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      'stand-in': { type: 'boolean' },
      'no-model': { type: 'boolean' },
      port: { type: 'string', default: '0' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  if (!/^\d+$/.test(values.port)) throw new Error(`--port takes a whole number.\n\n${USAGE}`);

  // What a real model said is kept for the next start.
  const home = values['stand-in'] ? temporaryFolder() : join(CACHE, 'start');
  const workspace = join(home, 'parcelpost');
  if (!existsSync(workspace)) {
    await cp(SAMPLE, workspace, { recursive: true });
    try {
      addSampleChange(workspace);
    } catch {
      console.log('Git could not be run, so the sample has no change to review.');
    }
  }
  const vsix = join(temporaryFolder(), 'deliberate.vsix');
  console.log('Building the extension');
  await packageExtension(vsix);

  const ownModel = values['no-model'] ?? Boolean(process.env.ANTHROPIC_API_KEY);
  let replies: Replies = { description: 'The first run asks for your key, or lets you choose another model.' };
  if (values['stand-in']) replies = await standIn();
  else if (!ownModel) replies = await localModel();
  console.log(`${replies.description}\nSelect dispatchDue in src/dispatcher.js, and run "Deliberate on Selection".`);

  const settings = { ...SAMPLE_SETTINGS, ...replies.settings };
  const visit = { home, vsix, workspace, settings, env: replies.env };
  const desktop = findDesktop();
  if (!desktop) return openInBrowser(visit, Number(values.port));
  await openDesktop(desktop, visit);
  process.exit();
}

// The servers and temporary folders go on `exit`, which a signal alone would skip.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit());
main().catch((error: NodeJS.ErrnoException) => {
  console.error(error.code?.startsWith('ERR_PARSE_ARGS') ? `${error.message}\n\n${USAGE}` : error.message);
  process.exit(1);
});
