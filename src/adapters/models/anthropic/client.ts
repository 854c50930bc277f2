import { BaseAnthropic, type ClientOptions } from '@anthropic-ai/sdk/client';
import { Messages } from '@anthropic-ai/sdk/resources/messages/messages';
import { Models } from '@anthropic-ai/sdk/resources/models';
import { serverRoot } from '../address';
import type { Endpoint } from '../endpoint';

/** The two parts of the SDK that are used, with nothing taken from the environment and no retries of its own. */
export class Client extends BaseAnthropic {
  readonly messages = new Messages(this);
  readonly models = new Models(this);
  declare private readonly _options: ClientOptions;

  constructor(readonly endpoint: Endpoint) {
    super({
      apiKey: endpoint.key,
      baseURL: serverRoot(endpoint.address).href,
      webhookKey: null,
      maxRetries: 0,
      // The watchdog keeps the deadlines, which end before the SDK's ten minutes for a response.
      streamIdleTimeout: null,
      openTelemetry: false,
      logLevel: 'off',
      // The global fetch, looked up each time: VS Code patches it for proxies and certificates.
      fetch: (url, init = {}) => endpoint.send(fetch, new URL(url instanceof Request ? url.url : url), init),
    });
    // The constructor fills these from ANTHROPIC_CUSTOM_HEADERS, which could replace even the key.
    this._options.defaultHeaders = endpoint.workspaceId
      ? { 'anthropic-workspace-id': endpoint.workspaceId }
      : undefined;
  }
}
