/** For a project with no ADRs and no template. The first is the default. */
export const STOCK_STYLES = ['nygard', 'madr'] as const;
export type StockStyle = (typeof STOCK_STYLES)[number];

/** One change to a draft, for the user to take or leave. */
export interface SectionChange {
  readonly id: string;
  readonly heading: string;
  readonly before: string;
  readonly after: string;
  readonly taken: boolean;
}

/** A record that the choice goes against, and whether the user has it superseded. */
export interface Supersession {
  readonly path: string;
  readonly title: string;
  readonly why: string;
  readonly taken: boolean;
}

/** All that saving an ADR would write. */
export interface PlannedAdr {
  readonly path: string;
  readonly status: 'proposed' | 'accepted';
  /** False where the team writes no status. The record then binds as soon as it is saved. */
  readonly hasStatus: boolean;
  readonly text: string;
  /** Set when a draft is completed in place. */
  readonly sections?: readonly SectionChange[];
  readonly supersedes: readonly Supersession[];
  /** Other files that change in the same edit, such as an index. */
  readonly alsoEdits: readonly { readonly path: string; readonly before: string; readonly after: string }[];
  /** What the user should know, or is left to do. */
  readonly notices: readonly string[];
}
