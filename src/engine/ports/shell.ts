import type { Ending } from '../../domain/deliberation/experiment';

export interface ShellOptions {
  readonly timeLimitMs: number;
  readonly outputLimitBytes: number;
  readonly signal: AbortSignal;
  /** Gets each piece of what it prints, from both streams. */
  readonly onOutput: (text: string) => void;
}

/** Runs a command as the user, in the workspace. A host has one only where a person is there to approve each command. */
export interface Shell {
  /** Resolves once the command and its children have ended. */
  run(command: string, options: ShellOptions): Promise<Ending>;
}
