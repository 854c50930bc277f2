import * as vscode from 'vscode';
import type { Deliberation } from '../app/deliberate/deliberation';
import { InputError } from '../domain/fault';
import type { EditorFolder } from './folder';

/** A deliberation that is open in this window. It closes once nothing holds it: no panel, no run, no request. */
export class OpenDeliberation {
  private holds = 0;

  constructor(
    readonly deliberation: Deliberation,
    readonly folder: EditorFolder,
    readonly condition: {
      /** Why nothing can be changed, if so. */
      readonly readOnly?: string;
      /** The journal's lines that could not be read. */
      readonly damaged: readonly number[];
    },
    private readonly onIdle: () => void = () => {},
  ) {}

  get id(): string {
    return this.deliberation.state.id;
  }

  get held(): boolean {
    return this.holds > 0;
  }

  checkWritable(): void {
    if (this.condition.readOnly) throw new InputError(this.condition.readOnly);
  }

  hold(): Hold {
    this.holds++;
    const release = new vscode.Disposable(() => {
      if (--this.holds === 0) this.onIdle();
    });
    return { opened: this, release: () => void release.dispose() };
  }

  /** Keeps it open until the work is done. This is how a run outlives its panel. */
  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    const hold = this.hold();
    try {
      return await work();
    } finally {
      hold.release();
    }
  }
}

export interface Hold {
  readonly opened: OpenDeliberation;
  release(): void;
}
