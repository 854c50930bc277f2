import type { Boundary } from './prompt';

const lifeOf = ({ marker }: Boundary) => (marker?.ttl === '1h' ? 60 : 5) * 60_000;

/** The service's prompt cache: exact prefixes, up to a marker, for five minutes or an hour from the last use. */
export class PromptCache {
  private readonly entries = new Map<string, { until: number; life: number }>();

  constructor(private readonly now: () => number) {}

  clear(): void {
    this.entries.clear();
  }

  /** Bills a prompt as it arrives. What it writes can be read only after `begun`, so earlier requests write it too. */
  account(boundaries: Boundary[], smallest: number) {
    const now = this.now();
    for (const [fingerprint, { until }] of this.entries) if (until <= now) this.entries.delete(fingerprint);

    const marked = boundaries.filter(({ marker, tokens }) => marker && tokens >= smallest);
    const reach = marked.at(-1)?.tokens ?? 0;
    const hits = boundaries.filter(({ fingerprint, tokens }) => tokens <= reach && this.entries.has(fingerprint));
    const cacheRead = hits.at(-1)?.tokens ?? 0;
    for (const { fingerprint } of hits) {
      const entry = this.entries.get(fingerprint)!;
      entry.until = now + entry.life;
    }

    const writes = marked.filter(({ tokens }) => tokens > cacheRead);
    const hourReach = writes.findLast(({ marker }) => marker?.ttl === '1h')?.tokens ?? cacheRead;
    return {
      usage: {
        input: (boundaries.at(-1)?.tokens ?? 0) - reach,
        cacheRead,
        cacheWrite: reach - cacheRead,
        cacheWriteBrief: reach - hourReach,
      },
      begun: () => {
        for (const write of writes) {
          this.entries.set(write.fingerprint, { until: now + lifeOf(write), life: lifeOf(write) });
        }
      },
    };
  }
}
