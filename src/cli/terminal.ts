import { createInterface, type Interface } from 'node:readline';
import { withoutRunnerCommands } from '../render/findings';
import { withoutDirectionControls } from '../util/text';

/** Without control characters, which a terminal would obey. */
export const printable = (text: string): string => withoutDirectionControls(text).replace(/[^\P{Cc}\n]/gu, ' ');

export function say(...lines: readonly (string | false | undefined)[]): void {
  for (const line of lines.filter((each) => typeof each === 'string').map(printable)) {
    // Anything but a terminal may be a CI log. At a terminal, a script to approve must be shown as it is.
    process.stderr.write(`${process.stderr.isTTY ? line : withoutRunnerCommands(line)}\n`);
  }
}

/** Whether a person both types the input and sees the prompts. */
export const isInteractive = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** The end of the input is never a yes. */
export const isYes = (typed: string | undefined, byDefault: boolean): boolean =>
  typed === '' ? byDefault : /^y(es)?$/i.test(typed ?? '');

/** Reads the user's answers, typed or piped. */
export class Keyboard {
  private reader?: { readonly input: Interface; readonly lines: AsyncIterator<string, undefined> };
  private closed = false;

  /** Undefined once the input has ended. */
  async ask(prompt: string): Promise<string | undefined> {
    process.stderr.write(`${printable(prompt)} `);
    const line = await this.nextLine();
    if (line === undefined || !process.stdin.isTTY) say('');
    return line?.trim();
  }

  async confirm(question: string): Promise<boolean> {
    return isYes(await this.ask(`${question} [y/N]`), false);
  }

  /** Drops whatever was typed before the question was on show. */
  askFresh(prompt: string): Promise<string | undefined> {
    this.reader?.input.close();
    this.reader = undefined;
    return this.ask(prompt);
  }

  async askLines(what: string): Promise<string> {
    say(`${what}, ending with a line that holds only a full stop:`);
    const lines: string[] = [];
    for (let line = await this.nextLine(); line !== undefined && line.trim() !== '.'; line = await this.nextLine()) {
      lines.push(line);
    }
    return lines.join('\n');
  }

  close(): void {
    this.closed = true;
    this.reader?.input.close();
  }

  private async nextLine(): Promise<string | undefined> {
    if (this.closed) return undefined;
    if (!this.reader) {
      const input = createInterface({ input: process.stdin });
      this.reader = { input, lines: input[Symbol.asyncIterator]() };
    }
    const { value } = await this.reader.lines.next();
    this.closed = value === undefined;
    return value;
  }
}
