/** Why coding agents may read a deliberation. */
export interface Share {
  /** Set if an agent asked the question: the files that it named. Otherwise the user shared it. */
  readonly asked?: { readonly files: readonly string[] };
}

/** The deliberations that coding agents may read. It is kept apart from the journals, which only one process may write. */
export interface Shares {
  get(id: string): Promise<Share | undefined>;
  set(id: string, share: Share): Promise<void>;
  remove(id: string): Promise<void>;
}
