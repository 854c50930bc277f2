import type { Tier } from '../../engine/ports/model';

/** Where a provider is reached, and the key that belongs to that address. */
export type Connection =
  | { readonly provider: 'anthropic'; readonly baseUrl: string; readonly key: string }
  | { readonly provider: 'openai-compatible'; readonly baseUrl: string; readonly key?: string };

/** A model as a picker lists it. */
export interface ModelInfo {
  readonly id: string;
  readonly label: string;
  readonly detail: string;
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
