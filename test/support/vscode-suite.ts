// Runs inside the extension host, bundled by test/editor/main.ts beside the tests.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import Mocha from 'mocha';

/** Only a file reaches the launcher from both kinds of editor. Its last line gives the number of failures. */
export async function run(): Promise<void> {
  const say = (...parts: unknown[]): void => appendFileSync(join(__dirname, 'report'), `${format(...parts)}\n`);
  Mocha.reporters.Base.consoleLog = say;
  const mocha = new Mocha({ timeout: 60_000, forbidOnly: true, forbidPending: true, failZero: true, color: false });
  mocha.addFile(join(__dirname, 'tests.js'));
  const failures = await new Promise<number>((resolve) => mocha.run(resolve)).catch((error: unknown) => {
    say(error);
    return 1;
  });
  say(`failures: ${failures}`);
}
