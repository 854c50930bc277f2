import * as vscode from 'vscode';
import { isLoopback, parseAddress } from '../../adapters/models/address';
import type { Connection, ModelInfo } from '../../adapters/models/catalogue';
import { Fault, needsKey } from '../../domain/fault';
import { waitFor, withoutLinks } from '../notifications';

export type Server = Pick<Connection, 'provider' | 'baseUrl'>;

/** A key is stored under its origin, so a changed setting can never send it anywhere else. */
const KEY = 'key for ';
const WORKSPACE = 'workspace for ';

const originOf = ({ baseUrl }: Server): string => parseAddress(baseUrl).origin;

/** API keys, in the editor's secret storage. */
export class Keys {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  async connection(server: Server): Promise<Connection> {
    const origin = originOf(server);
    const key = (await this.secrets.get(KEY + origin)) ?? '';
    return { ...server, key, workspaceId: await this.secrets.get(WORKSPACE + origin) };
  }

  /** The origins that have a key. */
  async origins(): Promise<string[]> {
    return (await this.secrets.keys()).filter((name) => name.startsWith(KEY)).map((name) => name.slice(KEY.length));
  }

  async remove(origin: string): Promise<void> {
    await this.secrets.delete(KEY + origin);
    await this.secrets.delete(WORKSPACE + origin);
  }

  /**
   * What a server offers. If it wants a key, or another one, the user is asked. Undefined if they back out.
   * @param keyFirst Some services list their models to anyone, and want a key only for a call.
   */
  async models(server: Server, keyFirst = false): Promise<ModelInfo[] | undefined> {
    const connection = await this.connection(server);
    if (keyFirst && !connection.key) return this.ask(server);
    const answer = await modelsOrRefusal(connection);
    if (!(answer instanceof Fault)) return answer;
    if (answer.kind === 'workspace') return this.askWorkspace(connection, answer.message);
    return this.ask(server, connection.key ? answer.message : undefined);
  }

  /** For "Set API Key": a stored key that lacks only its workspace need not be pasted again. */
  async replace(server: Server): Promise<ModelInfo[] | undefined> {
    const connection = await this.connection(server);
    const mayLackWorkspace = server.provider === 'anthropic' && connection.key;
    const answer = mayLackWorkspace ? await modelsOrRefusal(connection).catch(() => undefined) : undefined;
    const lacksWorkspace = answer instanceof Fault && answer.kind === 'workspace';
    return lacksWorkspace ? this.askWorkspace(connection, answer.message) : this.ask(server);
  }

  /** Asks until the server takes the key or the user backs out. A key that the server refuses is not stored. */
  async ask(server: Server, refusal?: string): Promise<ModelInfo[] | undefined> {
    const address = parseAddress(server.baseUrl);
    const exposed = address.protocol === 'http:' && !isLoopback(address);
    const { key: stored } = await this.connection(server);
    const typed = await vscode.window.showInputBox({
      title: `API key for ${address.origin}`,
      prompt: withoutLinks(
        refusal ??
          `It is kept in the editor's secret storage, and sent${exposed ? ', unencrypted,' : ''} to this address only.`,
      ),
      placeHolder: stored ? 'Paste a new key, or leave this empty to keep the stored one' : 'Paste the key',
      password: true,
      ignoreFocusOut: true,
    });
    const key = typed?.trim();
    return key ? this.check({ provider: server.provider, baseUrl: server.baseUrl, key }) : undefined;
  }

  private async askWorkspace(connection: Connection, refusal: string): Promise<ModelInfo[] | undefined> {
    const typed = await vscode.window.showInputBox({
      title: `Workspace ID for ${originOf(connection)}`,
      prompt: withoutLinks(`${refusal} The Claude Console has it under Settings, Workspaces.`),
      placeHolder: 'Paste the ID, or leave this empty to enter another key',
      ignoreFocusOut: true,
    });
    if (typed === undefined) return undefined;
    return typed.trim() ? this.check({ ...connection, workspaceId: typed.trim() }) : this.ask(connection);
  }

  private async check(connection: Connection): Promise<ModelInfo[] | undefined> {
    // A server that is down says nothing about the key, which should not have to be fetched and pasted again.
    const answer = await modelsOrRefusal(connection).catch(async (error: unknown) => {
      if (!(error instanceof Fault && error.kind === 'stopped')) await this.store(connection);
      throw error;
    });
    if (answer instanceof Fault) {
      return answer.kind === 'key'
        ? this.ask(connection, answer.message)
        : this.askWorkspace(connection, answer.message);
    }
    await this.store(connection);
    return answer;
  }

  private async store(connection: Connection): Promise<void> {
    const { key = '', workspaceId } = connection;
    const origin = originOf(connection);
    await (workspaceId ? this.secrets.store(WORKSPACE + origin, workspaceId) : this.secrets.delete(WORKSPACE + origin));
    await this.secrets.store(KEY + origin, key);
  }
}

async function modelsOrRefusal(connection: Connection): Promise<ModelInfo[] | Fault> {
  const { listModels } = await import('../../adapters/models');
  try {
    return await waitFor(`Asking ${parseAddress(connection.baseUrl).host} for its models`, (signal) =>
      listModels(connection, signal),
    );
  } catch (error) {
    if (error instanceof Fault && needsKey(error.kind)) return error;
    throw error;
  }
}
