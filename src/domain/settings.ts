import type { Prices } from './model-call';

export const QUESTION_CHARACTERS = 20_000;
export const SELECTION_BYTES = 200 * 1024;
export const FILE_BYTES = 1024 * 1024;
export const MOST_ROUNDS = 10;

export interface Settings {
  readonly maxOptions: number;
  readonly contextTokens: number;
  /** USD for one deliberation. */
  readonly spendCap: number;
  /** Stands in for the spending cap on a model with no known price. */
  readonly stepCap: number;
  /** These take the place of any list price. */
  readonly prices: Prices;
  readonly rounds: number;
  /** `short` suits a small model or a small window. */
  readonly length: 'full' | 'short';
  readonly research: boolean;
  readonly debateFolder: string;
  readonly challengePath: string;
}

export const DEFAULT_SETTINGS: Settings = {
  maxOptions: 12,
  contextTokens: 60_000,
  spendCap: 5,
  stepCap: 100,
  prices: {},
  rounds: 2,
  length: 'full',
  research: true,
  debateFolder: '.meta/debates',
  challengePath: 'tasks/artifacts/{task}/discussions/{date}-{topic}.md',
};
