import {
  Ending,
  isSettled,
  OUTPUT_LIMIT_BYTES,
  timeLimitSeconds,
  withHiddenShown,
  type Experiment,
  type Trial,
} from '../domain/deliberation/experiment';
import { checkLength, InputError } from '../domain/fault';
import { perform } from '../engine/effects';
import type { EventLog } from '../engine/event-log';
import type { Shell } from '../engine/ports/shell';
import type { Gate } from '../privacy/gate';

/** Colours and cursor movements, and then any other control character. */
// oxlint-disable-next-line no-control-regex -- they are what is being removed
const TERMINAL_CODES = /\u001b\[[\d;?]*[A-Za-z]|[^\P{Cc}\n\t\r]|\p{Bidi_Control}/gu;

/**
 * Runs a deliberation's experiments. Only `run` starts a command, and only a person's click or key press calls it.
 * Output stays in memory until the user sends it.
 */
export class Experiments {
  trial?: Trial;
  private running?: { readonly abort: AbortController; readonly ended: Promise<unknown> };

  constructor(
    private readonly eventLog: EventLog,
    private readonly gate: () => Gate,
    private readonly shell: () => Shell | undefined,
  ) {}

  /**
   * Runs exactly the text that the user approved.
   * @param approvals The count that was on show, so that a double click approves one run and not two.
   */
  async run(id: string, command: string, approvals: number): Promise<void> {
    const experiment = this.open(id);
    if (approvals !== experiment.approvals) return;
    const shell = this.shell();
    if (!shell) {
      throw new InputError(
        'A command runs only in a trusted workspace or an interactive terminal. Paste a result instead.',
      );
    }
    if (this.running) throw new InputError('Another experiment is running. Wait for it, or stop it first.');
    checkCommand(command);

    const abort = new AbortController();
    const work = this.execute(experiment, command, shell, abort.signal).finally(() => (this.running = undefined));
    this.running = { abort, ended: Promise.allSettled([work]) };
    await work;
  }

  /** Resolves once the command and its children have ended. */
  async stop(): Promise<void> {
    this.running?.abort.abort();
    await this.running?.ended;
  }

  /** Forgets the output of the last run. */
  discard(): void {
    if (!this.running) this.show(undefined);
  }

  async skip(id: string): Promise<void> {
    if (this.trial?.id === id) await this.stop().then(() => this.discard());
    if (!isSettled(this.named(id))) await this.eventLog.append({ type: 'skipped', id });
  }

  /** Journals the output as the user has trimmed it, or else a result that they got elsewhere. */
  async record(id: string, text: string): Promise<void> {
    this.open(id);
    const trial = this.trial?.id === id ? this.trial : undefined;
    if (trial && !trial.ending) throw new InputError('It is still running. Wait for it, or stop it first.');
    if (!text.trim()) throw new InputError('There is nothing to send. Paste a result, or skip the experiment.');
    checkLength('The result', text, 'Trim it to the lines that matter.');
    const gate = this.gate();
    const passed = (await gate.output(text)).trimEnd();
    const run = trial?.ending && {
      command: gate.mask(trial.command),
      ending: trial.ending,
      edited: text.trim() !== trial.output.trim(),
    };
    // The gate took a moment, in which a second click may have recorded it.
    this.open(id);
    const source = { path: `Experiment ${id}`, origin: 'experiment' as const, firstLine: 1, text: passed };
    const stored = this.eventLog.append({ type: 'supplied', source, experiment: { id, run } });
    if (trial) this.show(undefined);
    await stored;
  }

  private async execute(experiment: Experiment, command: string, shell: Shell, signal: AbortSignal): Promise<void> {
    const { id, approvals } = experiment;
    let output = '';
    const onOutput = (text: string): void => {
      output += text.replace(TERMINAL_CODES, '');
      this.show({ id, command, output });
    };
    const options = {
      timeLimitMs: timeLimitSeconds(experiment) * 1000,
      outputLimitBytes: OUTPUT_LIMIT_BYTES,
      signal,
      onOutput,
    };
    let ending: Ending | undefined;
    try {
      this.show({ id, command, output });
      await this.eventLog.append({ type: 'approved', id, command: this.gate().mask(command) });
      await perform(
        this.eventLog,
        `experiment/${id}/${approvals}`,
        Ending,
        async () => (ending = await shell.run(command, options)),
      );
    } finally {
      // From here on the user sees what would be sent, even if the journal could not take the ending.
      this.show(ending && { id, command, ending, output: (await this.gate().output(output)).trimEnd() });
    }
  }

  private show(trial: Trial | undefined): void {
    this.trial = trial;
    for (const listener of this.eventLog.listeners) listener.trial?.(trial);
  }

  private named(id: string): Experiment {
    const experiment = this.eventLog.state.experiments.find((candidate) => candidate.id === id);
    if (!experiment) throw new InputError(`This deliberation has no experiment ${id}.`);
    return experiment;
  }

  private open(id: string): Experiment {
    const experiment = this.named(id);
    if (experiment.result) throw new InputError(`Experiment ${id} already has its result.`);
    return experiment;
  }
}

function checkCommand(command: string): void {
  if (!command.trim()) throw new InputError('There is no command to run.');
  checkLength('The command', command);
  const [hidden] = /⟨U\+\w+⟩/.exec(withHiddenShown(command)) ?? [];
  if (hidden) {
    throw new InputError(
      `The command has the hidden character ${hidden}, so it was not run. Take that out, or skip it.`,
    );
  }
}
