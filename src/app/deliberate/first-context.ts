import type { Ask } from '../../domain/brief';
import type { Context } from '../../domain/context';
import type { Settings } from '../../domain/settings';
import type { Folder } from '../../engine/ports/folder';
import { gather, type ContextRequest, type Searching } from '../../evidence/gather';
import { distinct } from './ask';

/** What the user pointed to, besides asking. */
export type Wanted = Omit<ContextRequest, 'question' | 'options' | 'draft' | 'settings' | 'tokens'>;

type Asked = Pick<Ask, 'question' | 'options' | 'draft'>;

export function contextRequest(ask: Asked, wanted: Wanted | undefined, settings: Settings): ContextRequest {
  const { question, options, draft } = ask;
  return {
    ...wanted,
    question,
    options: distinct(options),
    draft: draft?.path,
    tokens: settings.contextTokens,
    settings,
  };
}

/** The context that a deliberation would begin with. It needs no model, and stores and sends nothing. */
export function firstContext(
  folder: Folder,
  ask: Asked,
  wanted: Wanted,
  settings: Settings,
  searching?: Searching,
): Promise<Context> {
  return gather(folder, contextRequest(ask, wanted, settings), searching);
}
