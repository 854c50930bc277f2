import { fstatSync, writeFileSync } from 'node:fs';
import { say } from './terminal';

/** Makes a result that could not be written a failure. A script would otherwise take an empty file for the answer. */
export function guardOutput(): void {
  const { stdout, stderr } = process;
  // Node writes to a file once, and does not notice when only a part fits on the disk.
  if (fstatSync(stdout.fd).isFile()) {
    stdout._write = (chunk: Buffer, _encoding, done) => {
      try {
        writeFileSync(stdout.fd, chunk);
        done();
      } catch (error) {
        done(error as Error);
      }
    };
  }

  let hasFailed = false;
  stderr.on('error', () => undefined);
  stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
    // A reader that has gone, such as `head`, is no reason to lose the run.
    if (code === 'EPIPE' || hasFailed) return;
    hasFailed = true;
    say(`The result could not be written${code === 'ENOSPC' ? ': the disk is full' : ` (${code})`}.`);
  });
  process.on('exit', (code) => {
    if (hasFailed && code === 0) process.exitCode = 2;
  });
}
