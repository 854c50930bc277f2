import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { condaPrefix } from './conda';
import { candidates, ensureModel } from './local-model-weights';
import { CACHE } from './paths';
import { freePort, onPath, runVisibly, scrubbedEnvironment } from './processes';

const HOME = join(CACHE, 'ollama-home');
const START_MS = 30_000;

export interface LocalModel {
  readonly baseUrl: string;
  readonly model: string;
  stop(): Promise<void>;
}

interface Options {
  readonly port?: number;
  readonly window?: number;
  /** In place of the best model that can be had. */
  readonly name?: string;
}

/**
 * Serves a small model on loopback, with an Ollama and a model store of the project's own. The first call installs
 * what is missing. The server ends with this process at the latest.
 */
export async function startLocalModel({ port = 0, window = 8192, name }: Options = {}): Promise<LocalModel> {
  const repositories = candidates(name);
  const ollama = await findOllama();
  const address = `127.0.0.1:${port || (await freePort())}`;
  const baseUrl = `http://${address}`;
  if (await answers(baseUrl)) throw new Error(`Something already listens on ${address}. Choose another port.`);

  mkdirSync(HOME, { recursive: true });
  const env = scrubbedEnvironment({
    HOME,
    USERPROFILE: HOME,
    OLLAMA_HOST: address,
    OLLAMA_NO_CLOUD: '1',
    OLLAMA_CONTEXT_LENGTH: String(window),
    OLLAMA_KEEP_ALIVE: '1h',
    // On a CPU, flash attention makes reading a prompt slower.
    OLLAMA_FLASH_ATTENTION: '0',
  });
  const log = join(HOME, 'server.log');
  const output = openSync(log, 'w');
  const server = spawn(ollama, ['serve'], { env, stdio: ['ignore', output, output] });
  const closed = once(server, 'close');
  const kill = (): void => void server.kill();
  process.once('exit', kill);
  const stop = async (): Promise<void> => {
    process.off('exit', kill);
    kill();
    await closed;
  };

  try {
    for (const deadline = Date.now() + START_MS; !(await answers(baseUrl)); await sleep(100)) {
      if (server.exitCode !== null || Date.now() > deadline) throw new Error(`Ollama did not start. See ${log}.`);
    }
    const model = await ensureModel(repositories, baseUrl, (args) => runVisibly(ollama, args, { env }));
    return { baseUrl, model, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function findOllama(): Promise<string> {
  const installed = onPath('ollama');
  if (installed) return installed;
  const prefix = await condaPrefix('ollama-0.24.0', 'ollama=0.24.0=cpu*');
  if (!prefix) throw new Error('A local model needs Ollama. Install it, or micromamba, which can then fetch it.');
  return join(prefix, 'bin', 'ollama');
}

const answers = (url: string): Promise<boolean> =>
  fetch(url, { method: 'HEAD' }).then(
    () => true,
    () => false,
  );

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      port: { type: 'string', default: '0' },
      window: { type: 'string', default: '8192' },
      model: { type: 'string' },
    },
  });
  if (!/^\d+$/.test(values.port) || !/^\d+$/.test(values.window)) {
    throw new Error('--port and --window take whole numbers.');
  }
  const local = await startLocalModel({ port: Number(values.port), window: Number(values.window), name: values.model });
  console.log(`--provider openai-compatible --base-url ${local.baseUrl} --model ${local.model}`);
  console.error('Ready. Ctrl+C stops the server.');
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  await local.stop();
}

if (require.main === module) {
  main().catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
