import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { CACHE } from './paths';

/** Best first. All are Apache-2.0, run on a CPU and were tuned on the ChatML template. */
const REPOSITORIES = [
  'Qwen/Qwen2.5-1.5B-Instruct',
  'HuggingFaceTB/SmolLM2-1.7B-Instruct',
  'HuggingFaceTB/SmolLM2-360M-Instruct',
  'HuggingFaceTB/SmolLM2-135M-Instruct',
];

const FILES = ['config.json', 'generation_config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

/** Without a template Ollama would hand the model bare text, which it continues and does not answer. */
const MODELFILE = `FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
`;

const nameOf = (repository: string): string => basename(repository).toLowerCase();

/** The models to try: all of them, or the one of this name. */
export function candidates(name?: string): string[] {
  const named = REPOSITORIES.filter((repository) => name === undefined || nameOf(repository) === name.toLowerCase());
  if (named.length === 0) {
    throw new Error(`There is no local model "${name}". Choose from ${REPOSITORIES.map(nameOf).join(', ')}.`);
  }
  return named;
}

/** The name of the best of these that the server has or that Hugging Face will give, once imported. */
export async function ensureModel(
  repositories: readonly string[],
  baseUrl: string,
  ollama: (args: string[]) => Promise<void>,
): Promise<string> {
  const { models } = (await (await fetch(`${baseUrl}/api/tags`)).json()) as { models: { name: string }[] };
  const isPresent = (name: string): boolean => models.some((model) => model.name === `${name}:latest`);
  // A model that is already here saves a download of gigabytes, and works with no network.
  const present = repositories.map(nameOf).find(isPresent);
  if (present) return present;

  for (const repository of repositories) {
    const folder = await mkdtemp(join(CACHE, 'weights-'));
    try {
      if (!(await download(repository, folder))) continue;
      await writeFile(join(folder, 'Modelfile'), MODELFILE);
      await ollama(['create', nameOf(repository), '--file', join(folder, 'Modelfile'), '--quantize', 'q8_0']);
      return nameOf(repository);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
  throw new Error('Hugging Face gave none of the models. Try again later, or use --stand-in.');
}

async function download(repository: string, folder: string): Promise<boolean> {
  for (const file of FILES) {
    const response = await fetch(`https://huggingface.co/${repository}/resolve/main/${file}`).catch(
      (cause: unknown) => {
        throw new Error('Hugging Face cannot be reached to download a model. Check the network, or use --stand-in.', {
          cause,
        });
      },
    );
    if (!response.ok || !response.body) {
      console.error(`${repository} is not available (HTTP ${response.status}).`);
      return false;
    }
    if (file === FILES[0]) console.error(`Downloading ${repository}. This happens once.`);
    await writeFile(join(folder, file), Readable.fromWeb(response.body as ReadableStream));
  }
  return true;
}
