import * as vscode from 'vscode';
import * as z from 'zod';
import { DEFAULT_MODELS, DEFAULT_URLS } from '../../adapters/models/catalogue';
import { Fault } from '../../domain/fault';
import { Tier } from '../../engine/ports/model';
import { ownSetting } from '../settings';

/** A tier, or the judge, who uses the strong tier unless given a model of its own. */
const ModelSlot = z.enum([...Tier.options, 'judge']);
export type ModelSlot = z.infer<typeof ModelSlot>;

const Typed = z.string().trim().default('');

/** A blank `model` or `baseUrl` is the provider's default. */
const Choice = z.object({
  provider: z.enum(['anthropic', 'openai-compatible', 'vscode']),
  model: Typed,
  baseUrl: Typed,
});
export type Choice = z.infer<typeof Choice>;

export type ModelChoices = Readonly<Record<Tier, Choice> & { judge?: Choice }>;

const ModelSettings = Choice.extend({ tiers: z.partialRecord(ModelSlot, Choice).default({}) });

function read(): z.ZodSafeParseResult<z.infer<typeof ModelSettings>> {
  return ModelSettings.safeParse(
    Object.fromEntries(Object.keys(ModelSettings.shape).map((key) => [key, ownSetting(key)])),
  );
}

export const affectsChoices = (change: vscode.ConfigurationChangeEvent): boolean =>
  Object.keys(ModelSettings.shape).some((key) => change.affectsConfiguration(`deliberate.${key}`));

/** The same choice for every tier, with the defaults filled in. */
export function everyTier(choice: Choice): ModelChoices {
  return {
    strong: withDefaults(choice, 'strong'),
    middle: withDefaults(choice, 'middle'),
    fast: withDefaults(choice, 'fast'),
  };
}

function withDefaults({ provider, model, baseUrl }: Choice, slot: ModelSlot): Choice {
  if (provider === 'vscode') return { provider, model, baseUrl: '' };
  const fallback = provider === 'anthropic' ? DEFAULT_MODELS[slot === 'judge' ? 'strong' : slot] : '';
  return { provider, model: model || fallback, baseUrl: baseUrl || DEFAULT_URLS[provider] };
}

/** Throws a `Fault` that names the first wrong setting. */
export function readChoices(): ModelChoices {
  const { data, error } = read();
  if (!data) {
    const [issue] = error.issues;
    const message = `The setting deliberate.${issue?.path.join('.')} is wrong. ${issue?.message}.`;
    throw new Fault('model', message, 'Correct it in Settings, or run "Deliberate: Choose Model".');
  }
  const own = ModelSlot.options.flatMap((slot) => {
    const choice = data.tiers[slot];
    return choice ? [[slot, withDefaults(choice, slot)] as const] : [];
  });
  return { ...everyTier(data), ...Object.fromEntries(own) };
}

/** The choices as far as they can be read, for a picker that must also work while they are wrong. */
export const presentChoices = (): Partial<ModelChoices> => (read().success ? readChoices() : {});

/** Without a slot, it is for every role. Blanks are written too, or a remote window would inherit local settings. */
export async function saveChoice(choice: Choice, slot?: ModelSlot): Promise<void> {
  const isUsual = choice.provider !== 'vscode' && choice.baseUrl === DEFAULT_URLS[choice.provider];
  const kept = isUsual ? { ...choice, baseUrl: '' } : choice;
  const values = slot ? { tiers: { ...read().data?.tiers, [slot]: kept } } : { ...kept, tiers: {} };
  for (const [key, value] of Object.entries(values)) {
    await vscode.workspace.getConfiguration('deliberate').update(key, value, vscode.ConfigurationTarget.Global);
  }
}
