import * as vscode from 'vscode';
import * as z from 'zod';
import { STOCK_STYLES, type StockStyle } from '../domain/decisions/planned-adr';
import { InputError } from '../domain/fault';
import { Prices } from '../domain/model-call';
import { MOST_ROUNDS, type Settings } from '../domain/settings';
import { shorten } from '../util/text';

/** A workspace must not be able to lift the cap, nor to get round it with a low price. */
const USER_ONLY = ['spendCap', 'stepCap', 'prices'];

const RelativePath = z.string().refine((path) => !/^\s*$|^[\\/]|^[a-z]:|(?:^|[\\/])\.\.(?:[\\/]|$)/i.test(path));

/** The editor only underlines a wrong value in settings.json, and hands it over all the same. */
function read<Value>(root: vscode.Uri, name: string, schema: z.ZodType<Value>, expected: string): Value {
  const value = USER_ONLY.includes(name)
    ? ownSetting(name)
    : vscode.workspace.getConfiguration('deliberate', root).get(name);
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const found = value === undefined ? 'missing' : shorten(JSON.stringify(value), 60);
  throw new InputError(`The setting deliberate.${name} must be ${expected}, but is ${found}. Correct it in Settings.`);
}

/** By folder. A run asks many times for each call, so as to follow a new cap at once. */
const known = new Map<string, Settings>();
// Added on loading, so it is told before any listener that could read the settings.
vscode.workspace.onDidChangeConfiguration(() => known.clear());

/** Throws an `InputError` that names the first wrong setting. */
export function readSettings(root: vscode.Uri): Settings {
  const settings = known.get(root.toString()) ?? checkedSettings(root);
  known.set(root.toString(), settings);
  return settings;
}

function checkedSettings(root: vscode.Uri): Settings {
  const count = (name: string, least: number): number =>
    read(root, name, z.int().min(least), `a whole number of at least ${least}`);
  const path = (name: string): string => read(root, name, RelativePath, 'a path inside the workspace folder');
  return {
    maxOptions: count('maxOptions', 2),
    contextTokens: count('contextTokens', 500),
    spendCap: read(root, 'spendCap', z.number().positive(), 'a number of dollars above 0'),
    stepCap: count('stepCap', 1),
    prices: read(root, 'prices', Prices, 'of the form { "MODEL": { "input": 1.25, "output": 10 } }'),
    rounds: read(root, 'rounds', z.int().min(1).max(MOST_ROUNDS), `a whole number from 1 to ${MOST_ROUNDS}`),
    length: read(root, 'length', z.enum(['full', 'short']), '"full" or "short"'),
    research: read(root, 'research', z.boolean(), 'true or false'),
    debateFolder: path('debateFolder'),
    challengePath: path('challengePath'),
  };
}

/** Undefined while a setting is wrong, for work that need not stop for it. Starting or resuming a run names it. */
export function validSettings(root: vscode.Uri): Settings | undefined {
  try {
    return readSettings(root);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function readAdrStyle(root: vscode.Uri): StockStyle {
  return read(root, 'adrStyle', z.enum(STOCK_STYLES), '"nygard" or "madr"');
}

/**
 * The user's own value of a setting, whatever the workspace says. Machine scope is not enough: the editor drops a
 * workspace's value only under the exact key, and lets `"deliberate": { "baseUrl": … }` through.
 */
export function ownSetting(name: string): unknown {
  const { globalValue, defaultValue } = vscode.workspace.getConfiguration('deliberate').inspect(name) ?? {};
  return globalValue ?? defaultValue;
}
