import type { ModelInfo, NamedServer } from './catalogue';
import { Endpoint } from './endpoint';
import { ChatClient } from './openai/client';
import { listChatModels } from './openai/directory';

const LOOK_MS = 2000;

/** The models of whichever of these answer. No key is sent: anything may be listening on such a port. */
export async function findLocalModels(
  servers: readonly NamedServer[],
): Promise<(ModelInfo & { server: NamedServer })[]> {
  const lists = servers.map(async (server) => {
    const client = new ChatClient(new Endpoint({ provider: 'openai-compatible', baseUrl: server.baseUrl }));
    const models = await listChatModels(client, AbortSignal.timeout(LOOK_MS)).catch(() => undefined);
    return (models ?? []).map((model) => ({ ...model, server }));
  });
  return (await Promise.all(lists)).flat();
}
