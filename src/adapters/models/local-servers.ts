import { DEFAULT_URLS, type ModelInfo } from './catalogue';
import { Endpoint } from './endpoint';
import { listOffers } from './openai/directory';

const LOOK_MS = 2000;

export interface LocalServer {
  readonly name: string;
  readonly baseUrl: string;
}

export const USUAL_SERVERS: readonly LocalServer[] = [
  { name: 'Ollama', baseUrl: DEFAULT_URLS['openai-compatible'] },
  { name: 'LM Studio', baseUrl: 'http://127.0.0.1:1234' },
  { name: 'llama.cpp', baseUrl: 'http://127.0.0.1:8080' },
  { name: 'vLLM', baseUrl: 'http://127.0.0.1:8000' },
];

/** The models of whichever of these answer. No key is sent: anything may be listening on such a port. */
export async function localOffers(servers: readonly LocalServer[]): Promise<(ModelInfo & { server: LocalServer })[]> {
  const lists = servers.map(async (server) => {
    const endpoint = new Endpoint({ provider: 'openai-compatible', baseUrl: server.baseUrl });
    const offers = await listOffers(endpoint, AbortSignal.timeout(LOOK_MS)).catch(() => []);
    return offers.map((offer) => ({ ...offer, server }));
  });
  return (await Promise.all(lists)).flat();
}
