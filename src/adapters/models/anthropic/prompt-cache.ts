import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type { Prefix } from '../../../engine/ports/model';

/** A little under the hour that an entry lasts. */
const WARM_MS = 55 * 60_000;

/** A call's part in keeping its prefix cached. */
export interface Admission {
  /** The response has begun, so the entry can be read. */
  begun(): void;
  /** The call is over, whether or not it began. */
  leave(): void;
}

/**
 * Which prefixes one model has cached. An entry can be read only once the response that writes it has begun, and
 * calls sent before then each pay for a write. So over a cold prefix one call goes ahead and the others wait for it.
 */
export class PromptCacheGate {
  private readonly warmUntil = new Map<string, number>();
  private readonly warming = new Set<string>();
  private readonly changes = new EventEmitter().setMaxListeners(0);

  /** Resolves when the call may be sent. Rejects if the signal aborts first. */
  async admit(prefix: Prefix, signal: AbortSignal): Promise<Admission | undefined> {
    if (!prefix.reused) return undefined;
    const id = fingerprint(prefix);
    while (this.warming.has(id)) await once(this.changes, id, { signal });

    const sentAt = Date.now();
    for (const [other, until] of this.warmUntil) if (until <= sentAt) this.warmUntil.delete(other);
    let leading = !this.warmUntil.has(id);
    if (leading) this.warming.add(id);

    // If the leader leaves before it has begun, the prefix is still cold and the next in line leads.
    const leave = (): void => {
      if (!leading) return;
      leading = false;
      this.warming.delete(id);
      this.changes.emit(id);
    };
    const begun = (): void => {
      this.warmUntil.set(id, sentAt + WARM_MS);
      leave();
    };
    return { begun, leave };
  }
}

const fingerprint = ({ rules, context, researchTools, replyTools, webSearches }: Prefix): string =>
  createHash('sha256')
    .update(JSON.stringify([rules, researchTools, replyTools, webSearches]))
    .update(context)
    .digest('hex');
