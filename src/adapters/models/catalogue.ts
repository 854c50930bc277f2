import type { Tier } from '../../engine/ports/model';

export type Transport = (url: URL, init: RequestInit) => Promise<Response>;

/** Where a provider is reached, and the key that belongs to that address. */
export interface Connection {
  readonly provider: 'anthropic' | 'openai-compatible';
  readonly baseUrl: string;
  readonly key?: string;
  /** The Anthropic workspace to act in, for a key that is not tied to one. */
  readonly workspaceId?: string;
  /** Sends the requests through a proxy. The editor needs none, as it applies its own proxy settings. */
  readonly proxy?: Transport;
}

/** A model as a picker lists it. */
export interface ModelInfo {
  readonly id: string;
  readonly label: string;
  readonly detail: string;
  /** Where a local server sends this model's requests, if it does not run the model itself. */
  readonly remoteHost?: string;
}

export const DEFAULT_MODELS: Readonly<Record<Tier, string>> = {
  strong: 'claude-opus-5-6',
  middle: 'claude-sonnet-5-6',
  fast: 'claude-haiku-5-5',
};

export const DEFAULT_URLS: Readonly<Record<Connection['provider'], string>> = {
  anthropic: 'https://api.anthropic.com',
  'openai-compatible': 'http://127.0.0.1:11434',
};

export interface NamedServer {
  readonly name: string;
  readonly baseUrl: string;
}

/** The OpenAI-compatible services that have one address for everyone. Azure has one for each customer. */
export const HOSTED_SERVICES: readonly NamedServer[] = [
  { name: 'OpenAI', baseUrl: 'https://api.openai.com/v1' },
  { name: 'Gemini', baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai' },
  { name: 'OpenRouter', baseUrl: 'https://openrouter.ai/api/v1' },
  { name: 'Mistral', baseUrl: 'https://api.mistral.ai/v1' },
  { name: 'DeepSeek', baseUrl: 'https://api.deepseek.com' },
];

export const LOCAL_SERVERS: readonly NamedServer[] = [
  { name: 'Ollama', baseUrl: DEFAULT_URLS['openai-compatible'] },
  { name: 'LM Studio', baseUrl: 'http://127.0.0.1:1234' },
  { name: 'llama.cpp', baseUrl: 'http://127.0.0.1:8080' },
  { name: 'vLLM', baseUrl: 'http://127.0.0.1:8000' },
];
