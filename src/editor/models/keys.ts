import * as vscode from 'vscode';
import type { Connection, ModelInfo } from '../../adapters/models/catalogue';
import { serverRoot } from '../../adapters/models/endpoint';
import { Fault } from '../../domain/fault';
import { withoutLinks } from '../notices';
import { waitFor } from './waiting';

export type Server = Pick<Connection, 'provider' | 'baseUrl'>;

/** A key is stored under its origin, so a changed setting can never send it anywhere else. */
const secretName = ({ baseUrl }: Server): string => `key for ${serverRoot(baseUrl).origin}`;

/** API keys, in the editor's secret storage. */
export class Keys {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  async connection(server: Server): Promise<Connection> {
    return { ...server, key: (await this.secrets.get(secretName(server))) ?? '' };
  }

  /** What a server offers. If it wants a key, or another one, the user is asked. Undefined if they back out. */
  async offers(server: Server): Promise<ModelInfo[] | undefined> {
    const connection = await this.connection(server);
    const answer = await offersOrRefusal(connection);
    if (!(answer instanceof Fault)) return answer;
    const offers = await this.ask(server, connection.key ? answer.message : undefined);
    return offers === 'removed' ? undefined : offers;
  }

  /** Asks until the server takes the key or the user backs out. A key that the server refuses is not stored. */
  async ask(server: Server, refusal?: string): Promise<ModelInfo[] | 'removed' | undefined> {
    const { origin, protocol, hostname } = serverRoot(server.baseUrl);
    const stored = await this.secrets.get(secretName(server));
    const exposed = protocol === 'http:' && !/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
    const typed = await vscode.window.showInputBox({
      title: `API key for ${origin}`,
      prompt: withoutLinks(
        refusal ??
          `It is kept in the editor's secret storage, and sent${exposed ? ', unencrypted,' : ''} to this address only.`,
      ),
      placeHolder: stored ? 'Paste a new key, or leave this empty to remove the stored one' : 'Paste the key',
      password: true,
      ignoreFocusOut: true,
    });
    if (typed === undefined) return undefined;
    const key = typed.trim();
    if (!key) {
      await this.secrets.delete(secretName(server));
      return 'removed';
    }

    const store = (): Thenable<void> => this.secrets.store(secretName(server), key);
    // A server that is down says nothing about the key, which should not have to be fetched and pasted again.
    const answer = await offersOrRefusal({ ...server, key }).catch(async (error: unknown) => {
      if (!(error instanceof Fault && error.kind === 'stopped')) await store();
      throw error;
    });
    if (answer instanceof Fault) return this.ask(server, answer.message);
    await store();
    return answer;
  }
}

async function offersOrRefusal(connection: Connection): Promise<ModelInfo[] | Fault> {
  const { listModels } = await import('../../adapters/models');
  try {
    return await waitFor(`Asking ${serverRoot(connection.baseUrl).host} for its models`, (signal) =>
      listModels(connection, signal),
    );
  } catch (error) {
    if (error instanceof Fault && error.kind === 'key') return error;
    throw error;
  }
}
